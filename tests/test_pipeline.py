import gc
import json

import pytest

import spinglass

LEGAL = "Experts agree that the motion is wholly without merit."


def domains_of(analysis):
    return {spinglass.load_pack().rule(finding.rule).domain for finding in analysis.findings}


def test_general_always_runs_and_other_domains_when_asked():
    assert spinglass.analyze(LEGAL).domains == ("general", "news")
    assert "legal" not in domains_of(spinglass.analyze(LEGAL))
    asked = spinglass.analyze(LEGAL, domains=["legal"])
    assert asked.domains == ("general", "legal")
    assert domains_of(asked) == {"general", "legal"}


def test_a_paper_brings_in_the_academic_domain():
    assert "academic" in spinglass.analyze(LEGAL, genre="paper").domains


def test_a_disabled_rule_finds_nothing():
    assert "unnamed-experts" in {finding.rule for finding in spinglass.analyze(LEGAL).findings}
    analysis = spinglass.analyze(LEGAL, disabled_rules=["unnamed-experts", "one-since-removed"])
    assert "unnamed-experts" not in {finding.rule for finding in analysis.findings}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": b"bytes"}, "not bytes"),
        ({"text": "x", "domains": ["sport"]}, "Unknown domain 'sport'"),
        ({"text": "x", "domains": [1]}, "domains takes a list of names"),
        ({"text": "x", "genre": "poem"}, "Unknown genre 'poem'"),
        ({"text": "x" * 2_000_001}, "the limit is 2,000,000"),
        ({"text": spinglass.Document("x", (spinglass.Block(0, "body", 0, 9),))}, "Block 0"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(arguments, message):
    with pytest.raises(spinglass.SpinglassError, match=message):
        spinglass.analyze(**arguments)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "no-words"),
        (" \n…!", "no-words"),
        ("Der Rat hat am Montag über die Brücke abgestimmt.", "not-english"),
    ],
)
def test_a_text_that_cannot_be_judged_has_a_notice_and_no_score(text, code):
    result = spinglass.analyze(text).to_dict()
    assert [notice["code"] for notice in result["notices"]] == [code]
    assert (result["bs_score"], result["bias_score"]) == (None, None)


def test_the_result_is_plain_json_and_keeps_the_text_unchanged():
    text = "\ufeff  Experts agree.\r\n"
    result = spinglass.analyze(text).to_dict()
    assert result == json.loads(json.dumps(result))
    assert result["document"]["text"] == text
    assert sum(result["tiers"].values()) == len(result["findings"]) > 0


def test_a_word_is_a_run_of_letters_or_digits_with_inner_apostrophes_and_hyphens():
    assert spinglass.analyze("It's a well-run 'town' of 3,000 — rock’n’roll").words == 8


@pytest.mark.parametrize("collecting", [True, False])
def test_a_long_text_leaves_the_garbage_collector_as_it_was_even_on_an_error(collecting):
    text = "The council met on Monday and heard a report on the bridge. " * 2000
    (gc.enable if collecting else gc.disable)()
    try:
        with pytest.raises(spinglass.SpinglassError):
            spinglass.analyze(text, domains=["legl"])
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
