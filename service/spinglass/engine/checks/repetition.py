"""The `repetition` check: one charged word or phrase, hammered through a text."""

import re
from collections import defaultdict

from msgspec import structs

from spinglass.engine.cues import Cue
from spinglass.pack.check_spec import Repetition
from spinglass.pack.rules import Rule
from spinglass.text.grammar import is_content
from spinglass.text.parse import Parsed
from spinglass.text.tokens import count_words, tokenize

# Enough to count "smear", "smears" and "smeared" as one word.
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")


def check_repetition(parsed: Parsed, rule: Rule, settings: Repetition, cues: list[Cue]) -> list[Cue]:
    text = parsed.document.text
    first_copy = {tuple(sentence.words): at for at, sentence in reversed(list(enumerate(parsed.sentences)))}
    originals = set(first_copy.values())  # a pull quote or a footer says nothing twice
    uses: dict[tuple[str, ...], list[Cue]] = defaultdict(list)
    for cue in cues:
        words = tokenize(text[cue.core_start : cue.core_end]).words
        stems = tuple(_ENDING.sub("", word) for word in words if is_content(word))
        same = uses[stems]
        # Two rules on the same words are one use.
        if stems and cue.sentence in originals and not (same and cue.core_start < same[-1].core_end):
            same.append(cue)
    needed = max(settings.times, count_words(text) // settings.once_in_words)
    return [
        structs.replace(cue, start=cue.core_start, end=cue.core_end)
        for same in uses.values()
        if len(same) >= needed
        for cue in same[1:]  # the first use repeats nothing
    ]
