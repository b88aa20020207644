"""The 43 founding moves keep their tier, domain and flags, and catch their best-known wording."""

import pytest

import spinglass

_FILLER = "Residents packed the hall on Monday and several of them called for resignations. " * 4

# id: tier, domain, minimum matches, quiet when cited, and a text that makes the move
MOVES = {
    "consensus-as-evidence": (1, "general", 1, False, "Everyone agrees that the pier must go."),
    "claim-without-citation": (1, "general", 1, True, "Studies show that tolls work."),
    "dissent-dismissed": (1, "general", 1, False, "The objectors are cranks and shills."),
    "inevitability": (1, "general", 1, False, "They are on the wrong side of history."),
    "appeal-to-tradition": (1, "general", 1, False, "We have always done it this way."),
    "false-equivalence": (1, "general", 1, False, "The toll is no different from theft."),
    "soft-consensus": (1, "general", 1, True, "A growing body of opinion favours the toll."),
    "aspiration-as-answer": (1, "general", 2, False, "We remain committed to you. We strive to improve."),
    "false-binary": (2, "general", 1, False, "Either we act or we perish."),
    "fear-and-urgency": (2, "general", 1, False, "Vote before it is too late."),
    "shame-lever": (2, "general", 1, False, "Any decent person would sign."),
    "feeling-as-argument": (2, "general", 1, False, "Please think of the children."),
    "moral-high-ground": (2, "general", 1, False, "A ban is the only ethical choice."),
    "competence-dismissed": (2, "general", 1, False, "They simply do not grasp the plan."),
    "dismissal-by-reframing": (2, "general", 1, False, "What they really mean is higher fares."),
    "one-cause-ruin": (2, "general", 1, False, "The law has wrecked this town."),
    "one-party-to-blame": (2, "general", 1, False, "It is all their fault."),
    "credential-as-premise": (3, "general", 1, False, "With thirty years in the field, I can tell you no."),
    "institution-as-settled": (3, "general", 1, True, "The agency has spoken, and that ends it."),
    "claimed-neutrality": (3, "general", 1, False, "I am only stating facts."),
    "bureaucratic-fog": (3, "general", 1, False, "We plan a realignment of service footprints."),
    "unnamed-institutions": (3, "general", 1, True, "Leading organisations recommend the scan."),
    "total-harm": (3, "general", 1, True, "It will hurt every family, everywhere."),
    "settled-law": (3, "legal", 1, False, "It is well settled that rent is due."),
    "merit-dismissal": (3, "legal", 1, False, "The appeal is wholly without merit."),
    "weight-stacking": (3, "legal", 1, False, "The overwhelming weight of authority is with us."),
    "sanctions-threat": (2, "legal", 1, False, "The motion borders on sanctionable."),
    "procedural-gatekeeping": (3, "legal", 1, False, "The point is not properly before the court."),
    "legal-straw-man": (2, "legal", 1, False, "The tenant would have the court believe otherwise."),
    "editorial-as-news": (1, "news", 1, False, "The council revived the ill-fated plan."),
    "false-balance": (1, "news", 1, False, "Some say so, others disagree."),
    "scare-quotes": (1, "news", 2, False, 'Their "reform" came from their "experts".'),
    "unequal-attribution-verbs": (
        1, "news", 2, False,
        "Ines Maro explained that the dam is safe. Tomas Varga claimed that it leaks. "
        "Maro noted that it passed a test. Varga claimed that the test was old.",
    ),
    "weasel-quantifiers": (2, "news", 2, False, "Many feel she has failed, and some say she will go."),
    "emotional-lead": (2, "news", 1, False, "In a shocking move, the council shut the pool."),
    "buried-qualifier": (2, "news", 1, False, f"The mayor is accused. {_FILLER}No evidence was found."),
    "speculative-framing": (2, "news", 2, False, "The delay could signal a split and raises questions."),
    "anonymous-attribution": (3, "news", 1, True, "She will go, said people familiar with the matter."),
    "survivorship": (1, "finance", 1, False, "Every great investor did this."),
    "picked-timeframe": (1, "finance", 1, False, "The fund is up 90% since its March low."),
    "anchoring": (2, "finance", 1, False, "It is a bargain, down from its peak of $90."),
    "projection-as-fact": (2, "finance", 1, False, "The shares will double by spring."),
    "recency-extrapolation": (2, "finance", 1, False, "Three good quarters prove the trend."),
}  # fmt: skip


@pytest.fixture(scope="module")
def pack():
    return spinglass.load_pack()


def shown(text, domains, pack):
    findings = spinglass.analyze(text, domains=domains, genre="news", pack=pack).findings
    return {finding.rule for finding in findings if finding.severity != "mild"}


@pytest.mark.parametrize("move", MOVES)
def test_a_founding_move_keeps_its_tier_domain_and_flags(move, pack):
    rule = pack.rules[move]
    assert (rule.tier, rule.domain, rule.spec.min_matches, rule.spec.quiet_when_cited) == MOVES[move][:4]


@pytest.mark.parametrize("move", MOVES)
def test_a_founding_move_is_shown_in_its_domain_and_only_there(move, pack):
    _, domain, _, _, text = MOVES[move]
    assert move in shown(text, [domain], pack)
    assert (move in shown(text, ["general"], pack)) == (domain == "general")


@pytest.mark.parametrize("move", MOVES)
def test_a_citation_quiets_just_the_moves_that_ask_for_a_source(move, pack):
    _, domain, _, quiet, text = MOVES[move]
    assert (move not in shown(f"{text} (Varga 2021)", [domain], pack)) == quiet
