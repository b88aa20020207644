"""What excuses a match: its block, a name, a negation, or the words around it."""

from spinglass.pack.phrase_list import PhraseList
from spinglass.pack.rules import Sense
from spinglass.text.capitals import is_name
from spinglass.text.grammar import NEGATIONS
from spinglass.text.sentences import Sentence
from spinglass.text.tokens import is_word

# Reaches from "not" over an article and an adverb: "not a particularly brazen".
_NEGATION_REACH = 3
_NOT_NEGATING = frozenset(["only", "just", "merely", "doubt", "wonder", "less", "more", "short"])


class Guards:
    """Judges the matches of one sentence, searching it once for each sense."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._present = set(sentence.words)
        self._excused: dict[Sense, set[int] | None] = {}

    def allow(self, sense: Sense, capitalised: bool, first: int, last: int) -> bool:
        sentence = self._sentence
        if sense.roles and sentence.block.role not in sense.roles:
            return False
        if not (sense.in_names or capitalised) and is_name(sentence, first, last):
            return False
        if sense.quiet_when_negated and _negated(sentence, first):
            return False
        if sense not in self._excused:
            self._excused[sense] = self._excused_tokens(sense)
        excused = self._excused[sense]
        return excused is not None and excused.isdisjoint(range(first, last))

    def _excused_tokens(self, sense: Sense) -> set[int] | None:
        """The tokens that an `unless` phrase covers, or None if the whole sentence is excused."""
        if self._spans(sense.unless_near) or (sense.only_near and not self._spans(sense.only_near)):
            return None
        return {at for first, last in self._spans(sense.unless) for at in range(first, last)}

    def _spans(self, guards: tuple[PhraseList, ...]) -> list[tuple[int, int]]:
        phrases = (phrase for guard in guards for phrase in guard.candidates(self._present))
        return [span for phrase in phrases for span in phrase.spans(self._sentence)]


def _negated(sentence: Sentence, first: int) -> bool:
    words = sentence.words
    for at in range(first - 1, max(first - 1 - _NEGATION_REACH, -1), -1):
        if not is_word(words[at]) or words[at] == "but":
            break
        if words[at] in NEGATIONS:
            return words[at + 1] not in _NOT_NEGATING
    return False
