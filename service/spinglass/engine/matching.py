"""Trying the pack's phrases on each sentence: only those whose trigger word occurs in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate, chain

from spinglass.errors import PatternTimeoutError
from spinglass.pack.pack import Pack
from spinglass.pack.rules import Pattern, Sense
from spinglass.text.sentences import Sentence

# A sound pattern takes microseconds on a sentence; one that takes this long is backtracking.
PATTERN_SECONDS = 1.0

Match = tuple[Sense, bool, int, int]  # the sense, whether its phrase expects capitals, and the token range


def indexed_matches(sentence: Sentence, pack: Pack, rules: Container[str]) -> Iterator[Match]:
    present = set(sentence.words)
    index = pack.index
    # Sorted, because the order of a set of strings differs from one process to the next.
    for sense, matcher in dict.fromkeys(
        chain.from_iterable(map(index.__getitem__, sorted(present & index.triggers)))
    ):
        if sense.rule not in rules:
            continue
        if isinstance(matcher, Pattern):
            yield from pattern_matches(sentence, sense, matcher)
        elif matcher.could_match(present):
            for first, last in matcher.spans(sentence):
                yield sense, matcher.capitalised, first, last


def pattern_matches(sentence: Sentence, sense: Sense, pattern: Pattern) -> Iterator[Match]:
    """A raw pattern reads the normalised tokens with one space between each two."""
    starts = list(accumulate((len(word) + 1 for word in sentence.words[:-1]), initial=0))
    try:
        found = [m.span() for m in pattern.regex.finditer(" ".join(sentence.words), timeout=PATTERN_SECONDS)]
    except TimeoutError:
        raise PatternTimeoutError(f"A pattern of the rule {sense.rule!r} ran out of time.") from None
    for start, end in found:
        first, last = bisect_right(starts, start) - 1, bisect_left(starts, end)
        if start < end:
            yield sense, False, first, last
