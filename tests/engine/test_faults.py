"""Faults that similar tools have had, tried on our own pack."""

import pytest

import spinglass
from tests.rule_folders import marked

CLEAN = (
    "Experts agree that the office's first plan won't work, and we must act before it is too late. "
    "People familiar with the matter said the so-called fix was a shameful fiasco."
)


def findings_of(text):
    return [(finding.rule, finding.severity) for finding in spinglass.analyze(text).findings]


@pytest.mark.parametrize(
    "written",
    [
        CLEAN.replace("er", "e\u00adr"),
        CLEAN.replace("e", "e\u200b"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "  "),
        CLEAN.replace("ffi", "ﬃ").replace("fi", "ﬁ"),
        CLEAN.replace("'", "’"),
        CLEAN.replace("-", "\u2011"),
        CLEAN.replace("Experts ", "Experts\n").replace("too ", "too\n").replace("with ", "with\n"),
        CLEAN.replace("Experts ", "Experts\r\n").replace("so-", "so-\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.upper(),
        CLEAN.lower(),
    ],
    ids=range(12),
)
def test_the_way_a_text_was_typed_changes_no_finding(written):
    assert len(findings_of(CLEAN)) >= 4
    assert findings_of(written) == findings_of(CLEAN)


@pytest.mark.parametrize("prefix", ["😀👩‍👩‍👧 ", "İİİ and ", "Cafe\u0301 cre\u0300me: ", "ß ﬃ ", "\ud83d "])
def test_odd_characters_before_a_match_do_not_shift_it(prefix):
    assert marked(f"{prefix}experts agree that it is so.", rule="unnamed-experts") == ["experts agree"]


@pytest.mark.parametrize(
    "text",
    [
        "A fire destroyed a home on Elm Road on Monday.",
        "The blaze gutted the warehouse and ravaged two sheds.",
        "He slammed the door and walked to the car.",
        "The lorry slammed into a wall.",
        "She had radical surgery on her knee in March.",
        "Crews blasted the rock to widen the tunnel.",
        "The river flooded the lower fields, and a swarm of bees left the hive.",
        "Whip the cream, crush the garlic and grill the trout.",
        "The toxic waste was moved to a sealed site.",
    ],
)
def test_a_literal_sense_gets_no_shown_mark(text):
    assert [finding.text for finding in spinglass.analyze(text).findings if finding.shown] == []


@pytest.mark.parametrize(
    "run", ["a", " ", '"', "“", "'", "(", "[", ".", "-", "\u00ad", "\u0301", "1,", "\n", "A. "]
)
def test_a_long_run_of_one_thing_leaves_the_rest_readable(run):
    text = f"The {run * 100_000} is over.\n\nExperts agree that it is so, and that is all there is to it."
    assert marked(text, rule="unnamed-experts") == ["Experts agree"]
