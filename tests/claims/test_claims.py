"""A claim gets a kind, whether it can be checked and what would settle it. Model-labelled."""

import json

import pytest

import spinglass
from tests.doors import run

KINDS = {
    "fact": [
        "The mayor signed the harbour contract in 2019.",
        "The bridge opened on 4 March 1998.",
        "Maren Holt left her house to the town in her will.",
        "The tax cut passed last week.",
        "The clinic turned right-handed patients away.",
        "The increase in fares took effect on Monday.",
        "Will Harker won the race.",
    ],
    "figure": [
        "Rents in Orlen rose 9% last year.",
        "One in five pupils leaves school unable to swim.",
        "The tunnel cost $4.2 billion.",
        "Burglaries have doubled since 2020.",
        "Orlen spends more on roads than on schools.",
        "Crime has gone up.",
    ],
    "cause": [
        "Wind farms cause headaches.",
        "Rents rose 9% because the council stopped building.",
        "Coffee makes you live longer.",
        "Street lights reduce crime.",
        "The new toll led to the closure of the market.",
        "Smoking kills.",
        "Screen time is linked to poor sleep.",
    ],
    "prediction": [
        "House prices will double by 2030.",
        "The dam won’t survive another winter.",
        "The port is going to close.",
        "By 2050 the marsh may be under water.",
    ],
    "value": [
        "The council should abolish the toll.",
        "Zoos are immoral.",
        "She was the best mayor that Orlen ever had.",
        "It’s simply unfair to charge pensioners.",
    ],
}


def claim_of(text):
    return spinglass.analyze(text, genre="claim").claim


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in KINDS.items() for text in texts])
def test_a_claim_is_told_by_its_wording(kind, text):
    claim = claim_of(text)
    assert claim.kind == kind
    assert claim.evidence


@pytest.mark.parametrize(
    ("text", "checkable", "named"),
    [
        ("Rents in Orlen rose 9% last year.", "yes", "data"),
        ("Many people have left the town.", "in part", "“Many”"),
        ("The mayor secretly wants to close the library.", "in part", "minds"),
        ("House prices will double by 2030.", "not yet", "“2030”"),
        ("House prices will collapse.", "not yet", "no date"),
        ("Zoos are immoral.", "no", "disagree"),
        ("The toll is unfair because it costs drivers 900 a year.", "in part", "cause"),
    ],
)
def test_it_says_whether_a_claim_can_be_checked_and_why(text, checkable, named):
    claim = claim_of(text)
    assert claim.checkable == checkable
    assert named in claim.checkable_reason


def test_a_claim_and_its_denial_get_the_same_answer():
    assert claim_of("Wind farms cause headaches.") == claim_of("Wind farms do not cause headaches.")


def test_only_a_claim_that_could_be_read_is_examined():
    assert spinglass.analyze("Wind farms cause headaches.", genre="news").to_dict()["claim"] is None
    assert claim_of("…") is None


def test_the_command_line_shows_the_claim_to_people_and_to_programs():
    text = "Every new road leads to more traffic."
    data = json.loads(run("check", "-", "--claim", "--format", "json", input=text).stdout)["claim"]
    shown = " ".join(run("check", "-", "--claim", input=text).stdout.split())
    assert data["kind"] == "cause"
    for line in (data["kind_reason"], data["checkable_reason"], data["caveat"], *data["evidence"]):
        assert line in shown
