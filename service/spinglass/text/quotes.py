"""Finding the ranges that are a speaker's words."""

import re

from spinglass.model import Document, Quote
from spinglass.text.sentences import Sentence
from spinglass.text.tokens import Tokens

_QUOTED = re.compile(r"[\"“][^\"“”]*+[\"”]")


def find_quotes(document: Document, tokens: Tokens, sentences: list[Sentence]) -> tuple[Quote, ...]:
    quotes = []
    for block in document.blocks:
        if block.role == "quote":
            quotes.append(Quote(block.start, block.end, block.speaker))
        else:
            quotes += [Quote(*m.span()) for m in _QUOTED.finditer(document.text, block.start, block.end)]
    return tuple(quotes)
