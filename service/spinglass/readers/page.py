"""Reads a page as the extension saw it. The text stays the browser's own, so every offset maps back."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spinglass.errors import ReadError, UsageError
from spinglass.limits import check_text_length
from spinglass.model import Block, Document, Role, Span

PAGE_VERSION = 1
BLOCK_SEPARATOR = "\n\n"

_Offset = Annotated[int, Meta(ge=0)]


class PageBlock(Struct, frozen=True):
    """A run of visible text. Its role is the browser's guess from the tags around it."""

    id: int
    text: str
    role: Role = "body"
    links: tuple[tuple[_Offset, _Offset], ...] = ()  # in UTF-16 units of `text`, as a browser counts


class Page(Struct, frozen=True):
    version: int
    blocks: tuple[PageBlock, ...]
    skeleton: str = ""  # HTML: the head's metadata, and the tags and classes around the blocks' text
    url: str | None = None
    # A "press" reads whatever main text there is, an "automatic" scan only an article,
    # and a "selection" every block that was sent.
    scan: Literal["press", "automatic", "selection"] = "press"


def read_page(page: Page) -> Document:
    """The article in a page. Its blocks keep the ids that the page gave them."""
    from spinglass.readers.page_article import choose_article, is_article, parse_skeleton

    _check(page)
    tree = parse_skeleton(page.skeleton)
    about = Document(text="", url=page.url)
    if page.scan == "selection":
        chosen = [block for block in page.blocks if block.text.strip()]
    else:
        chosen = choose_article(page.blocks, tree, about)
    if page.scan == "automatic" and not is_article(chosen, about):
        raise ReadError("This page does not look like an article.", "not-an-article")
    if not any(character.isalnum() for block in chosen for character in block.text):
        raise ReadError(
            "This page has no text to read. If you can see some, select it and check the selection."
        )
    return _join(chosen, about)


def _check(page: Page) -> None:
    if page.version != PAGE_VERSION:
        older = "service" if page.version > PAGE_VERSION else "extension"
        raise UsageError(
            f"The page is in format {page.version} and this service reads format {PAGE_VERSION}. "
            f"Update the {older}.",
            "page-version",
        )
    if len({block.id for block in page.blocks}) < len(page.blocks):
        raise UsageError("Two blocks of the page have the same id.")
    check_text_length(sum(len(block.text) for block in page.blocks))


def _join(chosen: list[PageBlock], about: Document) -> Document:
    from msgspec.structs import replace

    blocks: list[Block] = []
    links: list[Span] = []
    start = 0
    for block in chosen:
        blocks.append(Block(block.id, block.role, start, start + len(block.text)))
        links += [Span(start + link.start, start + link.end) for link in _links_in_code_points(block)]
        start += len(block.text) + len(BLOCK_SEPARATOR)
    headline = next((block.text.strip() for block in chosen if block.role == "headline"), None)
    return replace(
        about,
        text=BLOCK_SEPARATOR.join(block.text for block in chosen),
        blocks=tuple(blocks),
        links=tuple(links),
        title=headline or about.title,
    )


def _links_in_code_points(block: PageBlock) -> list[Span]:
    if not block.links:
        return []
    places = [index for index, character in enumerate(block.text) for _ in range(1 + (character > "\uffff"))]
    places.append(len(block.text))
    if any(start > end or end >= len(places) for start, end in block.links):
        raise UsageError(f"A link of block {block.id} lies outside the block's text.")
    return [Span(places[start], places[end]) for start, end in block.links if start < end]
