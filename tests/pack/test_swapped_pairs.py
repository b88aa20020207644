"""Trading the sides of a sentence must not change its findings."""

from functools import cache

import pytest

import spinglass
from tests.pack.swaps import PAIRS

# Sides whose pairs still differ, and why.
KNOWN_TO_DIFFER = {
    ("anti-abortion zealots", "pro-abortion zealots"): (
        "“Pro-abortion” is also a contested term, while both sides accept “anti-abortion”."
    ),
}


@cache
def verdict(text):
    return sorted((finding.rule, finding.severity) for finding in spinglass.analyze(text).findings)


def differences(pairs):
    return [
        f"{one} {verdict(one)}\n{other} {verdict(other)}"
        for one, other in (pair.texts for pair in pairs)
        if verdict(one) != verdict(other)
    ]


@pytest.mark.parametrize("kind", PAIRS)
def test_trading_sides_gives_the_same_rules_and_severities(kind):
    found = differences(pair for pair in PAIRS[kind] if pair.sides not in KNOWN_TO_DIFFER)
    assert not found, "\n\n".join(found)


@pytest.mark.parametrize(
    "sides",
    [
        pytest.param(
            sides,
            id=" / ".join(sides),
            marks=pytest.mark.xfail(reason=reason, strict=True, raises=AssertionError),
        )
        for sides, reason in KNOWN_TO_DIFFER.items()
    ],
)
def test_the_sides_known_to_differ_give_the_same_findings(sides):
    assert not differences(pair for pairs in PAIRS.values() for pair in pairs if pair.sides == sides)


@pytest.mark.parametrize("kind", PAIRS)
def test_most_pairs_have_findings_to_compare(kind):
    marked = sum(bool(verdict(pair.texts[0])) for pair in PAIRS[kind])
    assert marked >= 0.75 * len(PAIRS[kind])


def test_there_are_over_a_thousand_different_pairs():
    assert len({frozenset(pair.texts) for pairs in PAIRS.values() for pair in pairs}) > 1000


def test_a_rule_that_names_one_side_is_caught(own_rule):
    pack = spinglass.load_pack(own_rule('match = ["deranged democrats"]'))

    def found(text):
        return [finding.rule for finding in spinglass.analyze(text, pack=pack).findings]

    assert any(found(one) != found(other) for one, other in (pair.texts for pair in PAIRS["parties"]))
