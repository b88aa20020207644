"""A cue's severity: its own strength, lifted where other cues crowd around it."""

from collections.abc import Mapping, Sequence

from spinglass.engine.cues import Cue
from spinglass.model import Severity
from spinglass.pack.rules import Rule
from spinglass.pack.spec import Strength

_HEAT: dict[Strength, float] = {"faint": 0.5, "mild": 1.0, "moderate": 2.0, "strong": 3.0}
_FAINT_SHOWS_AT = 0.5
_MILD_RISES_AT = 3.0


def severities(cues: Sequence[Cue], rules: Mapping[str, Rule]) -> list[Severity | None]:
    """A severity for each cue, or None for a faint one that stands alone."""
    # Several rules on the same words are one cue to the reader, so they count once.
    spots: list[list[int]] = []
    reach = -1
    for at in sorted(range(len(cues)), key=lambda at: cues[at].core_start):
        cue = cues[at]
        if rules[cue.rule].crowds:
            if cue.core_start >= reach:
                spots.append([])
            spots[-1].append(at)
            reach = max(reach, cue.core_end)
    heats = [max(_HEAT[cues[at].strength] for at in spot) for spot in spots]
    in_sentence: dict[int, float] = {}
    for spot, heat in zip(spots, heats, strict=True):
        sentence = cues[spot[0]].sentence
        in_sentence[sentence] = in_sentence.get(sentence, 0.0) + heat
    company = [0.0] * len(cues)
    for spot, heat in zip(spots, heats, strict=True):
        for at in spot:
            company[at] = in_sentence[cues[spot[0]].sentence] - heat
    return [_severity(cue, others, rules[cue.rule]) for cue, others in zip(cues, company, strict=True)]


def _severity(cue: Cue, company: float, rule: Rule) -> Severity | None:
    if cue.strength == "faint":
        return "mild" if company >= _FAINT_SHOWS_AT else None
    if cue.strength == "mild" and rule.spec.rises and company >= _MILD_RISES_AT:
        return "moderate"
    return cue.strength
