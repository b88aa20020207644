"""The parts that a phrase compiles to. Each matches tokens of one sentence, in bounded steps."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from spinglass.text.capitals import name_ends, opens
from spinglass.text.grammar import COMMON_WORDS, FUNCTION_WORDS, is_content
from spinglass.text.sentences import Sentence
from spinglass.text.tokens import is_word

WordSet = frozenset[str]


class Node:
    """Matches nothing but the empty run. `first` and `needs` let the index skip what cannot match."""

    first: WordSet | None = None  # a match starts with one of these; None if that cannot be said
    needs: tuple[WordSet, ...] = ()  # a match holds a word of each; the rarest set stands first

    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        """Every token index at which a match that starts at `at` can end."""
        return (at,)

    def literals(self) -> Iterator[str]:
        """Every fixed word in it."""
        yield from ()


def commonness(words: WordSet) -> float:
    """Roughly how many sentences in a thousand hold one of these words."""
    grammar = len(words & FUNCTION_WORDS) + len(words & _COMMON_MARKS)
    return 150 * grammar + 15 * len(words & COMMON_WORDS) + 0.5 * len(words)


_COMMON_MARKS = frozenset([".", ",", '"', "'", "-", ":", "'s", "the", "a", "of", "to", "and", "in"])


class Words(Node):
    def __init__(self, words: Iterable[str]) -> None:
        self.words = self.first = frozenset(words)
        self.needs = (self.words,)

    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        return (at + 1,) if sentence.words[at] in self.words else ()

    def literals(self) -> Iterator[str]:
        return iter(self.words)


class Chain(Node):
    def __init__(self, parts: Sequence[Node]) -> None:
        self.parts = parts
        self.first = parts[0].first
        self.needs = tuple(sorted({need: None for part in parts for need in part.needs}, key=commonness))

    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        places: Collection[int] = (at,)
        for part in self.parts:
            if len(places) == 1:
                [place] = places
                places = part.ends(sentence, place)
            else:
                places = {end for place in places for end in part.ends(sentence, place)}
            if not places:
                break
        return places

    def literals(self) -> Iterator[str]:
        return (word for part in self.parts for word in part.literals())


class Choice(Node):
    """One of several options, looked up by their first word so that a long list costs no more."""

    def __init__(self, options: Sequence[Node]) -> None:
        self.options = options
        self._open = [option for option in options if option.first is None]
        self._by_word: dict[str, list[Node]] = {}
        for option in options:
            for word in option.first or ():
                self._by_word.setdefault(word, [*self._open]).append(option)
        if not self._open:
            self.first = frozenset(self._by_word)
        if all(option.needs for option in options):
            self.needs = (frozenset().union(*(option.needs[0] for option in options)),)

    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        options = self._by_word.get(sentence.words[at], self._open)
        if len(options) == 1:
            return options[0].ends(sentence, at)
        return {end for option in options for end in option.ends(sentence, at)}

    def literals(self) -> Iterator[str]:
        return (word for option in self.options for word in option.literals())


class Gap(Node):
    """Up to so many words, with or without punctuation among them."""

    def __init__(self, most: int, punctuation: bool) -> None:
        self.most = most
        self.punctuation = punctuation

    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        end, words = at, 0
        # The slice bounds the walk through a long run of punctuation.
        for token in sentence.words[at : min(at + 3 * self.most, len(sentence.raw))]:
            words += is_word(token)
            if words > self.most or not (self.punctuation or is_word(token) or token == "'s"):
                break
            end += 1
        return range(at, end + 1)


class Not(Node):
    def __init__(self, inner: Node) -> None:
        self.inner = inner

    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        return () if self.inner.ends(sentence, at) else (at,)

    def literals(self) -> Iterator[str]:
        return self.inner.literals()


class Token(Node):
    """Any one token that passes a test."""

    def __init__(self, test: Callable[[str], bool]) -> None:
        self.test = test

    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        return (at + 1,) if self.test(sentence.words[at]) else ()


class Name(Node):
    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        return name_ends(sentence, at)


class Start(Node):
    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        return (at,) if opens(sentence, at) else ()


class End(Node):
    def ends(self, sentence: Sentence, at: int) -> Collection[int]:
        word = sentence.words[at]
        return () if is_word(word) or word == "'s" else (at,)


EMPTY = Node()
ANY_WORD = Token(is_word)


def _ending(suffix: str) -> Token:
    return Token(lambda word: word.endswith(suffix) and len(word) > len(suffix) + 1 and is_content(word))


BUILT_IN_CLASSES: dict[str, Node] = {
    "Name": Name(),
    "content": Token(is_content),
    "digits": Token(lambda word: word[:1].isdigit()),
    "currency": Words("$£€¥₹"),
    "year": Token(lambda word: len(word) == 4 and word.isdigit() and word[:2] in ("18", "19", "20")),
    **{f"-{suffix}": _ending(suffix) for suffix in ("ing", "ed", "ly", "s", "est")},
}


def chain(parts: Sequence[Node]) -> Node:
    return Chain(parts) if len(parts) > 1 else parts[0] if parts else EMPTY


def choice(options: Sequence[Node]) -> Node:
    """The options as one node, with all the single words in one set."""
    singles = [option for option in options if isinstance(option, Words)]
    if len(singles) > 1:
        merged = Words(word for option in singles for word in option.words)
        options = [merged, *(option for option in options if not isinstance(option, Words))]
    return options[0] if len(options) == 1 else Choice(options)
