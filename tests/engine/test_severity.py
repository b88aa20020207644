import pytest

import spinglass
from tests.rule_folders import pack_of

CALM = " The bus left the depot and went along the coast road to the pier." * 30


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return pack_of(
        tmp_path_factory.mktemp("rules"),
        faint='match = ["scheme"]\nseverity = "faint"',
        mild='match = ["murky"]\nseverity = "mild"',
        fixed='match = ["regime"]\nseverity = "mild"\nrises = false',
        shown='match = ["vile"]',
        twin='match = ["murky"]\nseverity = "mild"',
    )


@pytest.mark.parametrize(
    ("text", "rule", "expected"),
    [
        ("The scheme is new." + CALM, "faint", []),
        ("The scheme, which came up in the spring, is murky." + CALM, "faint", ["mild"]),
        ("The deal is murky." + CALM, "mild", ["mild"]),
        ("The deal is murky. The terms are vile." + CALM, "mild", ["mild"]),
        ("The deal is murky, and the terms that came with it are vile." + CALM, "mild", ["moderate"]),
        ("The deal is murky, Holt said, and the terms that came with it are vile." + CALM, "mild", ["mild"]),
        ('"The deal, which came up in the spring, is murky," Holt said.' + CALM, "mild", ["mild"]),
        ('"The regime that came in with the spring tides is murky," Holt said.' + CALM, "mild", ["moderate"]),
        ("The regime is murky." + CALM, "mild", ["moderate"]),
        ("The regime is vile." + CALM, "fixed", ["mild"]),
        ("The deal is murky." + " The terms are vile." * 5, "mild", ["moderate"]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_weak_cue_rises_only_among_others(pack, text, rule, expected):
    assert [f.severity for f in spinglass.analyze(text, pack=pack).findings if f.rule == rule] == expected
