"""A rule, compiled from its file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from spinglass.errors import PackError
from spinglass.model import Role, Tier
from spinglass.pack.nodes import BUILT_IN_CLASSES, Node
from spinglass.pack.phrases import ClassLookup, Phrase, compile_class, compile_phrases
from spinglass.pack.spec import Group, Guide, Phrases, RawPattern, RuleSpec, SenseSpec, Strength, Widen
from spinglass.pack.tables import Table
from spinglass.text.tokens import tokenize

if TYPE_CHECKING:
    import regex

T = TypeVar("T")


class Pattern(Struct, frozen=True):
    """A raw regular expression, tried on the sentences that hold one of its triggers."""

    regex: "regex.Pattern[str]"
    triggers: frozenset[str]


class Sense(Struct, frozen=True, eq=False):
    """Some of a rule's phrases, with the strength and guards that they share."""

    rule: str
    match: list[Phrase]
    patterns: list[Pattern]
    unless: list[Phrase]
    unless_near: list[Phrase]
    only_near: list[Phrase]
    strength: Strength
    widen: Widen
    quiet_when_negated: bool
    in_names: bool
    author_only: bool
    roles: tuple[Role, ...]
    label: str | None


class Rule(Struct, frozen=True, eq=False):
    id: str
    name: str
    category: str
    group: str
    tier: Tier
    domain: str
    guide: Guide
    path: str
    spec: RuleSpec
    senses: list[Sense]
    crowds: bool
    table: Table | None
    plain: dict[str | None, str]  # a cue's label: the plain word that its table gives


class Classes:
    """Word classes by name, compiled on first use. A rule's own classes hide the pack's."""

    def __init__(self, sources: Mapping[str, tuple[str, Phrases]], outer: ClassLookup | None = None) -> None:
        self.sources = sources  # name: (the place where it is written, its phrases)
        self._outer = outer
        self._compiled: dict[str, Node | None] = {}

    def __call__(self, name: str) -> Node:
        if name not in self.sources:
            if self._outer is not None:
                return self._outer(name)
            if name in BUILT_IN_CLASSES:
                return BUILT_IN_CLASSES[name]
            raise PackError(f"there is no word class <{name}>")
        if name not in self._compiled:
            place, phrases = self.sources[name]
            self._compiled[name] = None
            with placed(place):
                self._compiled[name] = compile_class(phrases, self)
        if (node := self._compiled[name]) is None:
            raise PackError(f"the word class <{name}> holds itself")
        return node

    def all_sources(self) -> Iterator[tuple[str, Phrases]]:
        """The place and phrases of each class, those of earlier folders first."""
        if isinstance(self._outer, Classes):
            yield from self._outer.all_sources()
        yield from self.sources.values()


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Puts the file and key before the message of any PackError."""
    try:
        yield
    except PackError as error:
        raise PackError(f"{place}: {error}") from None


def compile_rule(
    rule_id: str, path: str, spec: RuleSpec, group: Group, shared: ClassLookup, table: Table | None
) -> Rule:
    classes = Classes({name: (f"classes.{name}", phrases) for name, phrases in spec.classes.items()}, shared)
    with placed(path):
        if not (spec.match or spec.patterns or spec.also or spec.check or table):
            raise PackError("match: the rule has nothing to match")
        for name in spec.classes:
            classes(name)
        senses = [_compile_sense(rule_id, spec, "", classes, None)]
        for number, also in enumerate(spec.also):
            senses.append(_compile_sense(rule_id, also, f"also[{number}].", classes, senses[0]))
    plain = {}
    if table:
        for listed in table.listed():
            with placed(f"{table.path}: {listed.key}"):
                senses.append(_compile_sense(rule_id, listed.sense, "", classes, senses[0]))
            if listed.plain:
                plain[listed.sense.label] = listed.plain
    return Rule(
        rule_id, spec.name, spec.category, group.id, spec.tier, spec.domain, spec.guide, path, spec, senses,
        group.crowds, table, plain,
    )  # fmt: skip


def _compile_sense(
    rule_id: str, spec: SenseSpec, key: str, classes: ClassLookup, main: Sense | None
) -> Sense:
    def phrases(name: str) -> list[Phrase]:
        compiled = []
        for number, source in enumerate(getattr(spec, name)):
            with placed(f"{key}{name}[{number}]"):
                for phrase in compile_phrases(source, classes):
                    if name == "match" and not phrase.needs:
                        raise PackError(f"{phrase.source!r} needs a fixed word that is not optional")
                    compiled.append(phrase)
        return compiled

    def given(own: T | None, inherited: T) -> T:
        return inherited if own is None else own

    main = main or Sense(rule_id, [], [], [], [], [], "moderate", "none", False, False, False, (), None)
    with placed(f"{key}patterns"):
        patterns = [_compile_pattern(pattern) for pattern in spec.patterns]
    return Sense(
        rule=rule_id,
        match=phrases("match"),
        patterns=patterns,
        unless=main.unless + phrases("unless"),
        unless_near=main.unless_near + phrases("unless_near"),
        only_near=phrases("only_near") or main.only_near,
        strength=given(spec.severity, main.strength),
        widen=given(spec.widen, main.widen),
        quiet_when_negated=given(spec.quiet_when_negated, main.quiet_when_negated),
        in_names=given(spec.in_names, main.in_names),
        author_only=main.author_only if spec.voice is None else spec.voice == "author",
        roles=given(spec.roles, main.roles),
        label=spec.label,
    )


def _compile_pattern(pattern: RawPattern) -> Pattern:
    import regex  # few packs need it

    triggers = [tokenize(trigger).words for trigger in pattern.triggers]
    if any(len(words) != 1 for words in triggers):
        raise PackError("each trigger must be a single word")
    try:
        return Pattern(regex.compile(pattern.regex), frozenset(word for [word] in triggers))
    except regex.error as error:
        raise PackError(f"{pattern.regex!r} is no regular expression: {error}") from None
