"""A cue's severity: its own strength, lifted where other cues crowd around it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from spinglass.engine.cues import Cue
from spinglass.model import Severity
from spinglass.pack.rules import Rule
from spinglass.pack.spec import Strength

_HEAT: dict[Strength, float] = {"faint": 0.5, "mild": 1.0, "moderate": 2.0, "strong": 3.0}
# The rest were chosen on the `study` parts of `babe` and `ptc`. With less company than this, a faint cue
# is more often in a plain sentence than a slanted one.
_FAINT_SHOWS_AT = 1.0
# With this much, a mild cue is on target about half the time, against a third when alone.
_MILD_RISES_AT = 2.0
# A cue within about three words tells more than one elsewhere in the sentence, so it counts again.
_CLOSE_CHARACTERS = 25


class _Spot(Struct):
    """Words that one or more rules matched: one cue, to the reader."""

    start: int
    end: int
    sentence: int
    heat: float
    cues: list[int]


def severities(cues: Sequence[Cue], rules: Mapping[str, Rule]) -> list[Severity | None]:
    """A severity for each cue, or None for a faint one that stands alone."""
    result: list[Severity | None] = [None if cue.strength == "faint" else cue.strength for cue in cues]
    spots = _spots(cues, rules)
    in_sentence: defaultdict[int, float] = defaultdict(float)
    for spot in spots:
        in_sentence[spot.sentence] += spot.heat
    for number, spot in enumerate(spots):
        company = in_sentence[spot.sentence] - spot.heat
        if not company:
            continue
        close = sum(other.heat for other in spots[max(number - 1, 0) : number + 2] if _is_close(spot, other))
        for at in spot.cues:
            cue = cues[at]
            if cue.strength == "faint" and company >= _FAINT_SHOWS_AT:
                result[at] = "mild"
            elif cue.strength == "mild" and company + close >= _MILD_RISES_AT and rules[cue.rule].spec.rises:
                result[at] = "moderate"
    return result


def _spots(cues: Sequence[Cue], rules: Mapping[str, Rule]) -> list[_Spot]:
    spots: list[_Spot] = []
    for at, cue in sorted(enumerate(cues), key=lambda numbered: numbered[1].core_start):
        if not rules[cue.rule].crowds:
            continue
        if not spots or cue.core_start >= spots[-1].end:
            spots.append(_Spot(cue.core_start, cue.core_end, cue.sentence, 0.0, []))
        spot = spots[-1]
        spot.end, spot.heat = max(spot.end, cue.core_end), max(spot.heat, _HEAT[cue.strength])
        spot.cues.append(at)
    return spots


def _is_close(spot: _Spot, other: _Spot) -> bool:
    gap = max(other.start - spot.end, spot.start - other.end)
    return other is not spot and other.sentence == spot.sentence and gap < _CLOSE_CHARACTERS
