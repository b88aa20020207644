"""Chooses which paragraphs of an HTML page are its article."""

import re
from copy import deepcopy

import trafilatura

RUN_WORDS = 4
_WORD = re.compile(r"\w+")


def choose_article(visible, tree, title):
    text = trafilatura.extract(deepcopy(tree), favor_precision=True, include_comments=False) or ""
    kept = _runs(text)
    return [
        p for p, _ in visible if p.role == "headline" or 2 * len(_runs(p.text) & kept) > len(_runs(p.text))
    ]


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text)
    return {tuple(words[at : at + RUN_WORDS]) for at in range(len(words) - RUN_WORDS + 1)}
