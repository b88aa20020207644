"""The people and organisations that a text names, each under its fullest name."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct, structs

from spinglass.model import Span
from spinglass.text.grammar import COMMON_WORDS, SPEECH_VERBS
from spinglass.text.name_runs import Run, in_headline_style, name_runs
from spinglass.text.name_words import (
    FULL_TITLES,
    GENDERS,
    ORGANISATION_WORDS,
    PERSON_NOUNS,
    SUFFIXES,
    TITLE_WORDS,
    Gender,
)
from spinglass.text.sentences import Sentence
from spinglass.text.tokens import Tokens

Key = tuple[str, ...]
_OF_PLACE = frozenset(["in", "near", "across", "outside", "throughout"])
_NOT_BEFORE_PERSON = _OF_PLACE | {"the"}
_LONGEST_PERSON = 5
# A surname belongs to the latest bearer who was named in full within this many tokens: a paragraph or two.
_FRESH = 80
_MOST_BEARERS = 8
_ANONYMOUS = (
    PERSON_NOUNS | COMMON_WORDS | ORGANISATION_WORDS | {"others", "authorities", "staff", "management"}
)


class Name(Struct, frozen=True):
    name: str
    mentions: tuple[Span, ...]
    person: bool


@dataclass(eq=False, slots=True)
class Bearer:
    """Whoever or whatever one name stands for, as it is pieced together."""

    name: str
    key: Key
    person: bool = False
    gender: Gender | None = None
    titles: set[str] = field(default_factory=set)
    runs: list[Run] = field(default_factory=list)
    by_surname: bool = False  # whether the text has called it by its last word alone


class Names:
    """A text's names. They are worked out when first asked for."""

    def __init__(self, text: str, tokens: Tokens, sentences: list[Sentence]) -> None:
        self._text, self._tokens, self._sentences = text, tokens, sentences

    def listed(self) -> list[Name]:
        """In order of first mention. A name that only ever follows "in" or the like is a place, and left out."""
        words, starts, ends = self._tokens.words, self._tokens.starts, self._tokens.ends
        found: dict[Bearer, list[Run]] = {}
        for run, bearer in self.mentions:
            found.setdefault(bearer, []).append(run)
        return [
            Name(
                bearer.name, tuple(Span(starts[run.core], ends[run.last - 1]) for run in runs), bearer.person
            )
            for bearer, runs in found.items()
            if bearer.person or not all(run.first and words[run.first - 1] in _OF_PLACE for run in runs)
        ]

    def at(self, token: int) -> tuple[Run, Bearer] | None:
        """The mention that holds this token, titles included."""
        index = bisect_left(self._firsts, token + 1) - 1
        return self.mentions[index] if index >= 0 and token < self.mentions[index][0].last else None

    def between(self, first: int, last: int) -> list[tuple[Run, Bearer]]:
        """The mentions that start in a range of tokens."""
        return self.mentions[bisect_left(self._firsts, first) : bisect_left(self._firsts, last)]

    @cached_property
    def _firsts(self) -> list[int]:
        return [run.first for run, _ in self.mentions]

    @cached_property
    def mentions(self) -> list[tuple[Run, Bearer]]:
        """Every mention, in order."""
        runs: list[Run] = []
        styled = []
        for sentence in self._sentences:
            if in_headline_style(sentence):
                styled.append(sentence)
            else:
                runs += name_runs(self._tokens, sentence)
        runs = self._without_opening_words(runs)
        in_full = self._in_full(runs)
        mentions = self._resolve(runs, in_full)
        known = {
            bearer.key[-1]: bearer
            for _, bearer in reversed(mentions)
            if bearer.person or len(bearer.key) == 1
        }
        for sentence in styled:
            mentions += _known_in(sentence, known, in_full)
        return sorted(mentions, key=lambda mention: mention[0].first) if styled else mentions

    def _without_opening_words(self, runs: list[Run]) -> list[Run]:
        """Drops a word whose capital only opens a sentence."""
        words = self._tokens.words
        sure = {word for run in runs for word in run.key[run.opening :]}
        sure.update(run.key[0] for run in runs if len(run.key) > 1 and run.key[0] in GENDERS)
        lower = set(self._tokens.raw)
        kept = []
        for run in runs:
            head = run.key[0]
            if not run.opening or head in sure or head in GENDERS:
                kept.append(run)
            elif len(run.key) == 1:
                speaks = not SPEECH_VERBS.isdisjoint(words[run.last : run.last + 1])
                if speaks and head not in lower and head not in _ANONYMOUS and not _is_plural(head):
                    kept.append(run)
            elif (head in lower or head.endswith("ing")) and run.key[-1] not in ORGANISATION_WORDS:
                if words[run.core + 1] == run.key[1]:
                    kept.append(structs.replace(run, first=run.core + 1, core=run.core + 1, key=run.key[1:]))
            else:
                kept.append(run)
        return kept

    def _in_full(self, runs: list[Run]) -> dict[Key, Bearer]:
        """A bearer for each name of several words. Variants of one name share theirs."""
        firsts = {run.key: run for run in reversed(runs) if len(run.key) > 1}
        bearers: dict[Key, Bearer] = {}
        by_ends: dict[Key, Bearer] = {}
        for key in sorted(firsts, key=len):
            run = firsts[key]
            personal = len(key) <= _LONGEST_PERSON and ORGANISATION_WORDS.isdisjoint(key[-2:])
            # "Harbour Trustee Maren Holt" is "Maren Holt" with a title that we do not know.
            shorter = next((bearers[key[n:]] for n in range(1, len(key) - 1) if key[n:] in bearers), None)
            if shorter and key[0] not in GENDERS and key[-1] not in ORGANISATION_WORDS:
                bearers[key] = shorter
                continue
            if personal and key[0] not in GENDERS and len(key) > 2 and key[-2] in GENDERS:
                run = structs.replace(run, core=self._tokens.words.index(key[-2], run.core), key=key[-2:])
            ends = (run.key[0], key[-1]) if personal else key
            bearer = bearers[key] = by_ends.setdefault(ends, Bearer("", key))
            bearer.name, bearer.key = self._written(run), run.key
        return bearers

    def _resolve(self, runs: list[Run], in_full: dict[Key, Bearer]) -> list[tuple[Run, Bearer]]:
        words = self._tokens.words
        called: dict[str, list[Bearer]] = {}
        for run in runs:
            if len(run.key) > 1:
                bearer = in_full[run.key]
                self._note(run, bearer)
                for short in _short_forms(bearer, words[run.first - 1]):
                    bearers = called.setdefault(short, [])
                    if bearer not in bearers and len(bearers) < _MOST_BEARERS:
                        bearers.append(bearer)
        for bearer in in_full.values():
            bearer.runs.clear()
        alone: dict[tuple[str, Gender | None], Bearer] = {}
        genders = Counter(
            k
            for k, _ in {
                (r.key, GENDERS.get(words[r.first]))
                for r in runs
                if r.first < r.core and words[r.first] in GENDERS
            }
        )
        mentions = []
        for run in runs:
            if len(run.key) > 1:
                bearer = in_full[run.key]
                bearer.runs.append(run)
            else:
                gender = GENDERS.get(words[run.first]) if run.first < run.core else None
                found = _bearer_of(run, gender, called.get(run.key[0], []), genders[run.key] > 1)
                if found:
                    bearer, found.by_surname = found, True
                    found.person |= (
                        run.key[0] not in ORGANISATION_WORDS
                        and run.key[0] == found.key[-1]
                        and words[run.first - 1] not in _NOT_BEFORE_PERSON
                    )
                else:
                    apart = gender if genders[run.key] > 1 else None
                    written = self._written(structs.replace(run, core=run.first) if apart else run)
                    bearer = alone.setdefault((run.key[0], apart), Bearer(written, run.key))
                    bearer.person |= run.key[0] in GENDERS or any(
                        b.person for b in called.get(run.key[0], [])
                    )
                self._note(run, bearer)
            mentions.append((run, bearer))
        return mentions

    def _note(self, run: Run, bearer: Bearer) -> None:
        """Learns what a mention tells of its bearer."""
        words = self._tokens.words
        if bearer.key[-1] in ORGANISATION_WORDS and bearer.key[0] not in GENDERS:
            return
        before = words[max(run.first - 1, 0) : run.core]
        for word in before:
            if word in PERSON_NOUNS:
                bearer.person = True
                bearer.titles.add(FULL_TITLES.get(word, word))
                bearer.gender = GENDERS.get(word, bearer.gender)
        if bearer.key[0] in GENDERS and len(bearer.key) > 1:
            bearer.person = True
            bearer.gender = bearer.gender or GENDERS[bearer.key[0]]
        elif (
            not bearer.person and _NOT_BEFORE_PERSON.isdisjoint(before) and len(bearer.key) <= _LONGEST_PERSON
        ):
            after = words[run.last : run.last + 2]
            described = after[:1] == [","] and (after[-1] in ("who", "a", "an", "the") or after[-1].isdigit())
            speaks = not SPEECH_VERBS.isdisjoint(after[:1]) or (
                before[:1] == ["said"] and after[:1] in ([","], ["."], ["of"])
            )
            bearer.person = (speaks or (described and len(bearer.key) > 1)) and not self._tokens.raw[
                run.last - 1
            ].isupper()

    def _written(self, run: Run) -> str:
        written = " ".join(
            self._text[self._tokens.starts[run.core] : self._tokens.ends[run.last - 1]].split()
        )
        return "".join(filter(str.isprintable, written))


def _is_plural(word: str) -> bool:
    return word.endswith("s") and (
        word[:-1] in _ANONYMOUS or word.endswith(("ists", "ors", "ents", "ants", "ians", "sses"))
    )


def _short_forms(bearer: Bearer, before: str) -> list[str]:
    """The single words that may stand for a name."""
    key = bearer.key
    if key[-1] in ORGANISATION_WORDS or "of" in key or "for" in key:
        initials = "".join(word[0] for word in key if word not in ("of", "for"))
        return [initials] if len(initials) > 2 else []
    if not bearer.person and before in _NOT_BEFORE_PERSON:
        return []
    return [key[-2] if key[-1] in SUFFIXES else key[-1]]


def _bearer_of(run: Run, gender: Gender | None, bearers: list[Bearer], couple: bool) -> Bearer | None:
    """Whom a lone surname means. None where it could be either of two."""
    if gender:
        bearers = [b for b in bearers if b.gender == gender or (b.gender is None and not couple)]
    if len(bearers) > 1:
        bearers = [b for b in bearers if b.person] or bearers
    met = [bearer for bearer in bearers if bearer.runs]
    if len(met) < 2:
        return (met or bearers or [None])[0]
    latest = max(met, key=lambda bearer: bearer.runs[-1].last)
    usual = [bearer for bearer in met if bearer.by_surname]
    if run.first - latest.runs[-1].last <= _FRESH:
        rivals = [
            b for b in met if b is not latest and (b in usual or b.runs[-1].block == latest.runs[-1].block)
        ]
        return None if rivals else latest
    return usual[0] if len(usual) == 1 else None


def _known_in(
    sentence: Sentence, known: dict[str, Bearer], in_full: dict[Key, Bearer]
) -> list[tuple[Run, Bearer]]:
    """In Title Case or capitals, only a name that the rest of the text gives can be told."""
    found = []
    at, words = 0, sentence.words
    while at < len(sentence.raw):
        size = 1
        if sentence.raw[at][0].isupper():
            size = next((n for n in (4, 3, 2) if tuple(words[at : at + n]) in in_full), 1)
            key = tuple(words[at : at + size])
            bearer = in_full[key] if size > 1 else known.get(words[at])
            if bearer and (size > 1 or (words[at] not in COMMON_WORDS and words[at] not in TITLE_WORDS)):
                first = sentence.first + at
                found.append((Run(first, first, first + size, key, False, sentence.block.start), bearer))
        at += size
    return found
