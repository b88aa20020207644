"""Chooses which blocks of a page are its article, and tells an article from other pages."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import trafilatura
from lxml.html import HtmlElement, document_fromstring
from msgspec.structs import replace

from spinglass.model import Document

if TYPE_CHECKING:
    from spinglass.readers.page import PageBlock

RUN_WORDS = 4
ARTICLE_WORDS = 80
_WORD = re.compile(r"\w+")


def parse_skeleton(skeleton: str) -> HtmlElement:
    return document_fromstring(f"<html>{skeleton}</html>")


def choose_article(blocks: Sequence["PageBlock"], tree: HtmlElement, about: Document) -> list["PageBlock"]:
    text = trafilatura.extract(tree, favor_precision=True, include_comments=False) or ""
    kept = _runs(text)
    chosen = []
    for block in blocks:
        runs = _runs(block.text)
        if block.role == "headline" or 2 * len(runs & kept) > len(runs):
            chosen.append(replace(block))
    return chosen


def is_article(chosen: Sequence["PageBlock"], about: Document) -> bool:
    words = sum(len(block.text.split()) for block in chosen)
    return words >= ARTICLE_WORDS and urlsplit(about.url or "").path.strip("/") != ""


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text)
    return {tuple(words[at : at + RUN_WORDS]) for at in range(len(words) - RUN_WORDS + 1)}
