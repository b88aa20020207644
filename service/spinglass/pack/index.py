"""The trigger index: from a word to the few phrases that cannot match without it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from spinglass.pack.phrases import Phrase
from spinglass.pack.rules import Pattern, Rule, Sense, check_phrases

Entry = tuple[Sense, Phrase | Pattern]


class Triggers(Struct, frozen=True):
    """One folder's index as plain data, which can be kept on disk."""

    # A rule, the number of one of its senses, and a phrase's source or a raw pattern's number.
    entries: list[tuple[str, int, str | int]]
    words: dict[str, tuple[int, ...]]  # a trigger: its entries


def find_triggers(rules: Iterable[Rule]) -> Triggers:
    """Compiles every phrase of the rules, so this is where a mistake in one is found."""
    entries: list[tuple[str, int, str | int]] = []
    words: dict[str, list[int]] = {}
    for rule in rules:
        check_phrases(rule)
        for number, sense in enumerate(rule.senses):
            triggers: dict[str | int, frozenset[str]] = {
                phrase.source: phrase.needs[0] for phrase in sense.match
            }
            triggers.update(enumerate(pattern.triggers for pattern in sense.patterns))
            for matcher, its_words in triggers.items():
                for word in its_words:
                    words.setdefault(word, []).append(len(entries))
                entries.append((rule.id, number, matcher))
    return Triggers(entries, {word: tuple(numbers) for word, numbers in words.items()})


class Index(dict[str, list[Entry]]):
    """Compiles a trigger's phrases when it is first looked up: a short text needs few of them."""

    def __init__(self, folders: Sequence[tuple[Triggers, Mapping[str, Rule]]]) -> None:
        self._folders = folders  # each with those of its rules that are switched on
        self.triggers = frozenset().union(*(triggers.words for triggers, _ in folders))

    def __missing__(self, word: str) -> list[Entry]:
        found: list[Entry] = []
        for triggers, rules in self._folders:
            for entry in triggers.words.get(word, ()):
                rule_id, number, matcher = triggers.entries[entry]
                if rule_id in rules:
                    sense = rules[rule_id].senses[number]
                    found.append(
                        (
                            sense,
                            sense.patterns[matcher] if isinstance(matcher, int) else sense.match.one(matcher),
                        )
                    )
        self[word] = found
        return found
