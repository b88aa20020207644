"""Letting a check work on other rules' matches, since those rules know best which words are charged."""

from collections.abc import Mapping

from msgspec import structs

from spinglass.engine.cues import RANK, Cue
from spinglass.pack.check_spec import Borrowing
from spinglass.pack.rules import Rule


def borrowed_cues(rule: Rule, found: Mapping[str, list[Cue]], rules: Mapping[str, Rule]) -> list[Cue]:
    check = rule.spec.check
    if not isinstance(check, Borrowing):
        return []
    return [
        structs.replace(
            cue, rule=rule.id, strength=min(cue.strength, rule.spec.severity, key=RANK.__getitem__)
        )
        for other, cues in found.items()
        if rules[other].category in check.categories and not rules[other].spec.check
        for cue in cues
        if RANK[cue.strength] >= RANK[check.at_least]
    ]
