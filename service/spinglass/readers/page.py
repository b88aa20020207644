"""Reads a page as the extension saw it. The text stays the browser's own, so every offset maps back."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from spinglass.errors import ReadError, UsageError
from spinglass.limits import MAX_HTML_ELEMENTS, check_count, check_text_length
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
    skeleton: str = ""  # HTML: metadata, and the tags around each block's `data-block="ID"` element
    url: str | None = None
    # A "press" reads whatever main text there is, an "automatic" scan only an article,
    # and a "selection" every block that was sent.
    scan: Literal["press", "automatic", "selection"] = "press"


def read_page(page: Page) -> Document:
    """The article in a page. Its blocks keep the ids that the page gave them."""
    _check(page)
    if page.scan == "selection":
        about, chosen = Document(text="", url=page.url), list(page.blocks)
    else:
        about, chosen = _article(page)
    if not any(character.isalnum() for block in chosen for character in block.text):
        raise ReadError(
            "No article was found on this page. To check a passage, select it and use the context menu."
        )
    return _join(chosen, about)


def _article(page: Page) -> tuple[Document, list[PageBlock]]:
    # These bring in trafilatura, which is slow to import and not needed to decode a request.
    from spinglass.readers.html_blocks import parse_html
    from spinglass.readers.metadata import read_metadata
    from spinglass.readers.page_article import choose_blocks, is_article

    tree = parse_html(page.skeleton)
    check_text_length(len(tree.xpath("string(body)")))
    about = read_metadata(tree, page.url).onto(Document(text=""))
    chosen = choose_blocks(page.blocks, tree, about.title)
    if page.scan == "automatic" and not is_article(page.blocks, chosen, about):
        raise ReadError("This page does not look like an article.", "not-an-article")
    return about, chosen


def _check(page: Page) -> None:
    if page.version != PAGE_VERSION:
        older = "service" if page.version > PAGE_VERSION else "extension"
        raise UsageError(
            f"The page is in format {page.version} and this service reads format {PAGE_VERSION}. "
            f"Update the {older}.",
            "page-version",
        )
    check_count("page", len(page.blocks), "blocks", MAX_HTML_ELEMENTS)
    if len({block.id for block in page.blocks}) < len(page.blocks):
        raise UsageError("Two blocks of the page have the same id.")
    check_text_length(sum(len(block.text) for block in page.blocks))


def _join(chosen: list[PageBlock], about: Document) -> Document:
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
