"""What the checks on voices share: the narration, and who is heard in it."""

from bisect import bisect_left
from collections.abc import Container
from itertools import compress, count

from spinglass.engine.cues import Cue
from spinglass.text.narration import Narration
from spinglass.text.parse import Parsed
from spinglass.text.prose import UNKNOWN, Source
from spinglass.text.quotes import quoted_tokens


def narration_of(parsed: Parsed) -> Narration:
    return Narration(
        parsed.tokens, parsed.sentences, parsed.names, quoted_tokens(parsed.tokens, parsed.quotes)
    )


def token_range(parsed: Parsed, cue: Cue) -> tuple[int, int]:
    starts = parsed.tokens.starts
    return bisect_left(starts, cue.core_start), bisect_left(starts, cue.core_end)


def source_of(narration: Narration, verb: int) -> Source:
    """Who speaks through a verb, whether they stand before it or, after a quotation, behind it."""
    if verb and narration.quoted[verb - 1] and not narration.words[verb].endswith("ing"):
        return narration.noun_phrase(verb + 1)
    return narration.subject(verb)


def heard_through(narration: Narration, verbs: Container[str]) -> list[tuple[int, Source]]:
    """Each place where the narrator uses one of these verbs for a known source."""
    places = compress(count(), map(verbs.__contains__, narration.words))
    found = ((at, source_of(narration, at)) for at in places if not narration.quoted[at])
    return [(at, source) for at, source in found if source != UNKNOWN]
