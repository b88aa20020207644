"""The index: from a word, or a word and the next, to the few phrases that could match there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, repeat
from sys import intern

from msgspec import Struct

from spinglass.pack.anchors import Anchor, Anchoring
from spinglass.pack.phrases import Phrase
from spinglass.pack.rules import Pattern, Rule, Sense, check_phrases

# A phrase's number, and how many tokens before the anchor its match starts, at least and at most.
Lead = tuple[int, int, int]


class Triggers(Struct, frozen=True):
    """One folder's index as plain data, which can be kept on disk. A list of words is one string."""

    # A rule, the number of one of its senses, and a phrase's source or a raw pattern's number.
    entries: list[tuple[str, int, str | int]]
    anchors: list[tuple[Lead, str | None]]  # each with the words that may follow, if not all may
    words: dict[str, tuple[int, ...]]  # a word: its anchors


def find_triggers(rules: Iterable[Rule]) -> Triggers:
    """Compiles every phrase of the rules, so this is where a mistake in one is found."""
    entries: list[tuple[str, int, str | int]] = []
    anchors: list[tuple[Lead, str | None]] = []
    words: dict[str, list[int]] = {}
    anchoring = Anchoring()
    for rule in rules:
        check_phrases(rule)
        for number, sense in enumerate(rule.senses):
            for matcher, its_anchors in _anchored(sense, anchoring):
                for anchor in its_anchors:
                    for word in anchor.words:
                        words.setdefault(word, []).append(len(anchors))
                    following = None if anchor.following is None else "\n".join(anchor.following)
                    anchors.append(((len(entries), anchor.nearest, anchor.farthest), following))
                entries.append((rule.id, number, matcher))
    return Triggers(entries, anchors, {word: tuple(numbers) for word, numbers in words.items()})


def _anchored(sense: Sense, anchoring: Anchoring) -> Iterator[tuple[str | int, tuple[Anchor, ...]]]:
    for phrase in sense.match:
        yield phrase.source, anchoring.anchors(phrase.whole)
    for number, pattern in enumerate(sense.patterns):
        yield number, (Anchor(pattern.triggers, None, 0, 0),)


class Index:
    """Unpacks a word's leads when a text first holds it, and compiles a phrase when it is first tried."""

    def __init__(self, folders: Sequence[tuple[Triggers, Mapping[str, Rule]]]) -> None:
        self._folders = folders  # each with those of its rules that are switched on
        self._packed = set().union(*(triggers.words for triggers, _ in folders))
        self._alone: dict[str, tuple[Lead, ...]] = {}
        self._pairs: dict[str, dict[str, tuple[Lead, ...]]] = {}  # they hold the leads of the word alone too
        self.matchers = _Matchers(folders)

    def leads(self, words: list[str]) -> Iterator[tuple[int, tuple[Lead, ...]]]:
        """Each place in a sentence's words that has leads, with them."""
        if self._packed and not self._packed.isdisjoint(words):
            self._unpack(self._packed.intersection(words))
        # This runs for every word of every text, so the whole loop is left to C.
        after_each = map(self._pairs.get, words, repeat(_NO_PAIRS))
        found = list(map(dict.get, after_each, words[1:], map(self._alone.get, words)))
        return zip(compress(count(), found), filter(None, found), strict=True)

    def compile_all(self) -> None:
        self._unpack(list(self._packed))
        for number in self.matchers.numbers():
            self.matchers[number]

    def _unpack(self, words: Iterable[str]) -> None:
        for word in words:
            anchors = list(self._anchors(word))
            alone = tuple(lead for lead, following in anchors if following is None)
            pairs: dict[str, tuple[Lead, ...]] = {}
            for lead, following in anchors:
                if following is not None:
                    only = (*alone, lead)
                    for second in map(intern, following.split("\n")):
                        pairs[second] = (*pairs[second], lead) if second in pairs else only
            if alone:
                self._alone[word] = alone
            if pairs:
                self._pairs[word] = pairs
            # Last, so that another thread never takes the word for ready too soon.
            self._packed.discard(word)

    def _anchors(self, word: str) -> Iterator[tuple[Lead, str | None]]:
        base = 0
        for triggers, rules in self._folders:
            for anchor in triggers.words.get(word, ()):
                lead, following = triggers.anchors[anchor]
                if triggers.entries[lead[0]][0] in rules:
                    yield (base + lead[0], *lead[1:]) if base else lead, following
            base += len(triggers.entries)


_NO_PAIRS: dict[str, tuple[Lead, ...]] = {}


class _Matchers(dict[int, tuple[Sense, Phrase | Pattern]]):
    """The phrases and patterns by their number, which runs on from one folder to the next."""

    def __init__(self, folders: Sequence[tuple[Triggers, Mapping[str, Rule]]]) -> None:
        self._entries = [entry for triggers, _ in folders for entry in triggers.entries]
        self._rules = [rules for triggers, rules in folders for _ in triggers.entries]

    def numbers(self) -> list[int]:
        return [number for number, entry in enumerate(self._entries) if entry[0] in self._rules[number]]

    def __missing__(self, number: int) -> tuple[Sense, Phrase | Pattern]:
        rule_id, sense_number, matcher = self._entries[number]
        sense = self._rules[number][rule_id].senses[sense_number]
        self[number] = (
            sense,
            sense.patterns[matcher] if isinstance(matcher, int) else sense.match.one(matcher),
        )
        return self[number]
