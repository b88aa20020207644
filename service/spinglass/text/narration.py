"""The narrator's words around quotations: who is the subject of a verb, and whom a pronoun means."""

from bisect import bisect_right

from msgspec import Struct

from spinglass.text.grammar import (
    AUXILIARIES,
    COMMON_VERBS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    is_content,
    word_set,
)
from spinglass.text.name_runs import Run
from spinglass.text.name_words import GENDERS, NOT_NAMES, ORGANISATION_WORDS, PERSON_NOUNS, Gender
from spinglass.text.names import Bearer, Names
from spinglass.text.sentences import Sentence
from spinglass.text.speech_verbs import REPORTING, REPORTING_BESIDE_NAME
from spinglass.text.tokens import Tokens

# In tokens. A subject with a long description fits the first, and two or three paragraphs the second.
REACH = 60
_MEMORY = 400

_BEFORE_VERB = AUXILIARIES | NOT_NAMES | word_set("""
    also later then once again still even now first just earlier often not never further instead already
    today yesterday last week month year night morning afternoon evening himself herself went goes on to
    long quoted as""")  # fmt: skip
_GOVERNING = PREPOSITIONS - {"as", "after", "before", "since", "until"}
_CLAUSE_OPENERS = word_set("but while when although though because whereas ; : after before")
_OWNED = PERSON_NOUNS | ORGANISATION_WORDS | word_set("""
    's ' team camp aides supporters officials allies advisers backers staff family press senior""")  # fmt: skip
_INDEFINITE = word_set("a an one another")
_HE_SHE: dict[str, Gender] = {"he": "he", "she": "she"}


class Source(Struct, frozen=True):
    """Who is said to speak: the bearer of a name, or else a noun such as "critics", or neither."""

    bearer: Bearer | None = None
    noun: str | None = None


UNKNOWN = Source()


class Narration:
    def __init__(self, tokens: Tokens, sentences: list[Sentence], names: Names, quoted: bytearray) -> None:
        """`quoted` has a non-zero byte for each token that is not the narrator's."""
        self.words, self.names, self.quoted = tokens.words, names, quoted
        self._raw = tokens.raw
        self._firsts = [sentence.first for sentence in sentences]
        self._sentences = sentences
        self._heard_at: list[int] = []
        self._heard: list[Source] = []

    def sentence(self, token: int) -> tuple[int, int]:
        """The token range of the sentence that holds a token."""
        sentence = self._sentences[max(bisect_right(self._firsts, token) - 1, 0)]
        return sentence.first, sentence.first + len(sentence.raw)

    def same_block(self, token: int, other: int) -> bool:
        first, second = (self._sentences[max(bisect_right(self._firsts, at) - 1, 0)] for at in (token, other))
        return first.block is second.block

    def subject_of_sentence(self, token: int) -> Source:
        """The person who is the subject of a token's sentence, if one stands before it."""
        source = self._clause_subject(max(self.sentence(token)[0], token - REACH), token)
        return source if source and source.bearer and source.bearer.person else UNKNOWN

    def hear(self, token: int, source: Source) -> None:
        """Notes who spoke up to this token, for the pronouns after it. Call it in the order of the text."""
        self._heard_at.append(token)
        self._heard.append(source)

    def reports(self, at: int) -> bool:
        """Whether the narrator has a verb of speech here."""
        word = self.words[at]
        if word in REPORTING:
            return not self.quoted[at] and (
                at == 0 or self.words[at - 1] not in ("the", "a", "an", "his", "their")
            )
        if word not in REPORTING_BESIDE_NAME or self.quoted[at] or at == 0:
            return False
        return self.words[at - 1] in _HE_SHE or self._raw[at - 1].istitle() or self.words[at - 1] == '"'

    def subject(self, verb: int) -> Source:
        """The subject that stands before a verb."""
        words = self.words
        if words[verb] == "according":
            return self.noun_phrase(verb + 2)
        low = max(self.sentence(verb)[0], verb - REACH)
        at = self._before_verb(low, verb)
        if at < low or self.quoted[at]:
            return self._clause_subject(low, verb) or self._subject_after(verb)
        word = words[at]
        if word in _HE_SHE:
            return self._antecedent(at, _HE_SHE[word])
        if word in ("i", "we", "you", "they", "it", "which"):
            return UNKNOWN
        if word == "who":
            at -= 1 + (words[at - 1] == ",")
            mention = self.names.at(at)
            if mention and mention[1].person:
                return Source(mention[1])
            return (self._clause_subject(low, verb) if words[at + 1] == "," else None) or UNKNOWN
        participle = words[verb].endswith("ing") and words[verb - 1] not in AUXILIARIES
        if participle or word in ("and", "but", "or") or words[verb - 1] == "to":
            return self._clause_subject(low, verb) or self._subject_after(verb)
        if mention := self.names.at(at):
            if not self._is_object(mention[0]):
                return Source(mention[1])
        elif is_content(word) and not word.endswith("ed") and not self._in_phrase(low, at):
            return self._described(at)
        return self._clause_subject(low, verb) or UNKNOWN

    def noun_phrase(self, first: int) -> Source:
        """Who is named or described from this token on, as after "said" or "accused"."""
        words = self.words
        if first >= len(words):
            return UNKNOWN
        if words[first] in _HE_SHE:
            return self._antecedent(first, _HE_SHE[words[first]])
        high = min(self.sentence(first)[1], first + 20)
        found, at = UNKNOWN, first
        while at < high and not self.quoted[at]:
            word = words[at]
            if mention := self.names.at(at):
                at = mention[0].last
                if at >= high or words[at] not in _OWNED:
                    found = Source(mention[1])
                    if mention[1].person or at >= high or not is_content(words[at]):
                        break
                continue
            if word == "," and found.noun:
                mention = self.names.at(at + 1)
                return Source(mention[1]) if mention and mention[1].person else found
            if is_content(word) and not (found.noun and (word.endswith("ed") or word in COMMON_VERBS)):
                found = self._described(at)
            elif word not in ("'s", "'", ".") and not (at == first and word in DETERMINERS):
                break
            at += 1
        return found

    def _before_verb(self, low: int, verb: int) -> int:
        words, at = self.words, verb - 1
        while at >= low:
            word = words[at]
            if word == ")" and "(" in words[max(low, at - 12) : at]:
                while words[at] != "(":
                    at -= 1
            elif (
                word == ","
                and at - 2 >= low
                and words[at - 2] == ","
                and words[at - 1] in ("however", "meanwhile", "too")
            ):
                at -= 2
            elif not (word in _BEFORE_VERB or word.endswith("ly") or word == ".") or self.names.at(at):
                break
            at -= 1
        return at

    def _in_phrase(self, low: int, noun: int) -> bool:
        """Whether a noun ends a phrase such as "of the board", and so is not the subject."""
        at = noun - 1
        while at >= low and noun - at < 6 and (is_content(self.words[at]) or self.words[at] == "'s"):
            at -= 1
        at -= at >= low and self.words[at] in DETERMINERS
        return at >= low and self.words[at] in _GOVERNING and self.words[noun] not in PERSON_NOUNS

    def _is_object(self, run: Run) -> bool:
        words, at = self.words, run.first - 1
        low = max(self.sentence(run.first)[0], run.first - 5)
        while at >= low and (
            words[at] in PERSON_NOUNS
            or words[at] in ("the", "former", "rival", "presidential")
            or self.names.at(at)
        ):
            if (
                (mention := self.names.at(at))
                and words[at + 1] not in PERSON_NOUNS
                and words[at + 1] != "presidential"
            ):
                return False
            at = mention[0].first - 1 if mention else at - 1
        if at < low or self.quoted[at]:
            return False
        word = words[at]
        if word in ("said", "says", "say", "added", "retired"):
            return False
        return (
            word in _GOVERNING
            or word in COMMON_VERBS
            or (len(word) > 4 and word.endswith(("ed", "ing")) and word not in ("morning", "evening"))
        )

    def _is_subject(self, run: Run) -> bool:
        owns = run.last < len(self.words) and self.words[run.last] in _OWNED and not self.quoted[run.last]
        return not self.quoted[run.first] and not owns and not self._is_object(run)

    def _clause_subject(self, low: int, verb: int) -> Source | None:
        """The first subject of the clause that holds a verb, or else of its sentence."""
        words = self.words
        openers = [
            at + 1
            for at in range(low, verb - 2)
            if (words[at] in _CLAUSE_OPENERS and not self.quoted[at])
            or (words[at] == "and" and words[at - 1] == ",")
        ]
        # "When Holt rose, Varga spoke": a clause that opens the sentence ends at its comma.
        if openers == [low + 1] and words[low] != "but" and "," in words[low : verb - 2]:
            openers.append(words.index(",", low) + 1)
        for start in (*openers[-1:], low):
            if source := self._first_subject(start, verb):
                return source
        return None

    def _first_subject(self, low: int, high: int) -> Source | None:
        words, at = self.words, low
        described = None
        while at < high:
            word = words[at]
            if self.quoted[at]:
                pass
            elif word in _HE_SHE:
                return described or self._antecedent(at, _HE_SHE[word])
            elif self._raw[at][0].isupper() and (mention := self.names.at(at)):
                run, bearer = mention
                if self._is_subject(run) and (bearer.person or (at - low < 2 and not described)):
                    in_apposition = words[at - 1] == "," or words[at - 1] in PERSON_NOUNS
                    if described and not in_apposition:
                        return described
                    if bearer.person or run.last >= high or not self._names_person(run.last, high):
                        return Source(bearer)
                at = run.last - 1
            elif described and (word in AUXILIARIES or word in COMMON_VERBS or word.endswith("ed")):
                return described
            elif not described and self._is_speaker_noun(low, at):
                described = self._described(at)
            at += 1
        return described

    def _names_person(self, low: int, high: int) -> bool:
        return any(
            bearer.person and self._is_subject(run)
            for run, bearer in self.names.between(low, min(high, low + 6))
        )

    def _is_speaker_noun(self, low: int, at: int) -> bool:
        word = self.words[at]
        if word in ("they", "i", "we"):
            return True
        if word.removesuffix("s") not in PERSON_NOUNS and word not in ORGANISATION_WORDS:
            return False
        if self._raw[at][0].isupper() and at > low:
            return False
        return _GOVERNING.isdisjoint(self.words[max(low, at - 4) : at])

    def _subject_after(self, verb: int) -> Source:
        """For "Calling it a farce, Holt left"."""
        if not self.words[verb].endswith("ing"):
            return UNKNOWN
        high = min(self.sentence(verb)[1], verb + REACH)
        comma = next((at for at in range(verb, high - 1) if self.words[at] == ","), None)
        return UNKNOWN if comma is None else self._first_subject(comma + 1, min(high, comma + 8)) or UNKNOWN

    def _described(self, noun: int) -> Source:
        """A noun as a source. "The senator" is the one person lately introduced by that title."""
        word = self.words[noun]
        if word in FUNCTION_WORDS:
            return UNKNOWN
        if word in PERSON_NOUNS and noun and self.words[noun - 1] == "the":
            holders = {b for _, b in self.names.between(max(noun - _MEMORY, 0), noun) if word in b.titles}
            if len(holders) == 1:
                return Source(holders.pop())
        return Source(noun=word)

    def _antecedent(self, pronoun: int, gender: Gender) -> Source:
        """Whom "he" or "she" means: the last speaker, unless someone else has since been a subject."""
        index = bisect_right(self._heard_at, pronoun) - 1
        low, heard = max(pronoun - _MEMORY, 0), None
        if index >= 0 and self._heard_at[index] >= low:
            source = self._heard[index]
            if _could_be(source, gender):
                low, heard = self._heard_at[index], source
        people = [
            m for m in self.names.between(low, pronoun) if m[1].person and m[1].gender in (None, gender)
        ]
        subjects = [mention for mention in people if self._is_subject(mention[0])]
        if subjects:
            # Of several in one sentence, the first is its subject.
            opening = self.sentence(subjects[-1][0].first)[0]
            run, bearer = next(mention for mention in subjects if mention[0].first >= opening)
            low, heard = run.last, Source(bearer)
        elif not heard and len({bearer for run, bearer in people if not self.quoted[run.first]}) == 1:
            run, bearer = next(mention for mention in reversed(people) if not self.quoted[mention[0].first])
            if bearer.gender == gender or self.words[run.last] == "'s":
                low, heard = run.last, Source(bearer)
        if not heard or self._stranger_enters(low, pronoun, gender):
            return UNKNOWN
        if heard.bearer and heard.bearer.gender is None:
            heard.bearer.gender = gender
        return heard

    def _stranger_enters(self, low: int, high: int, gender: Gender) -> bool:
        """Whether a sentence in between opens with someone unnamed, such as "A neighbour"."""
        for sentence in self._sentences[
            bisect_right(self._firsts, low - 1) : bisect_right(self._firsts, high)
        ]:
            opening = sentence.words[:5]
            if not self.quoted[sentence.first] and (
                opening[0] in _INDEFINITE or opening[0] in ("his", "her")
            ):
                nouns = [word for word in opening if word in PERSON_NOUNS]
                if nouns and GENDERS.get(nouns[0], gender) == gender:
                    return True
        return False


def _could_be(source: Source, gender: Gender) -> bool:
    if source.bearer:
        return source.bearer.person and source.bearer.gender in (None, gender)
    return source.noun is None or source.noun in PERSON_NOUNS
