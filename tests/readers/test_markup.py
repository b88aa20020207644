"""HTML and Markdown."""

import pytest

import spinglass
from spinglass.readers import read_bytes
from tests.readers import article
from tests.readers.article import HEADLINE, PARAGRAPHS

BODY = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)


def page(body, head=""):
    return read_bytes(f"<html><head>{head}</head><body>{body}</body></html>".encode())


def blocks(document):
    return [(block.role, document.text[block.start : block.end]) for block in document.blocks]


def linked(document):
    return [document.text[link.start : link.end] for link in document.links]


def test_a_page_gives_its_title_authors_outlet_and_date():
    document = read_bytes(article.html().encode())
    assert (document.title, document.authors) == (HEADLINE, ("Maren Holt", "Ivo Brandt"))
    assert (document.publication, document.published) == ("The Halden Courier", "2024-11-05")
    assert (document.section, document.page_type) == ("Local", "NewsArticle")


@pytest.mark.parametrize("data", ["{", "[1, null]", '{"@type": "NewsArticle", "author": 7, "headline": {}}'])
def test_malformed_structured_data_does_not_cost_the_article(data):
    assert PARAGRAPHS[0] in page(BODY, f'<script type="application/ld+json">{data}</script>').text


def test_each_part_of_an_article_has_its_role():
    document = page(
        f'<article><h1>{HEADLINE}</h1><p class="standfirst">Work starts in May</p><p>{PARAGRAPHS[0]}</p>'
        "<figure><img src=x><figcaption>The wall at low tide</figcaption></figure><h2>The crack</h2>"
        f"<blockquote><p>{PARAGRAPHS[1]}</p></blockquote><p>{PARAGRAPHS[2]}</p></article>"
    )
    roles = ["headline", "standfirst", "body", "caption", "heading", "quote", "body"]
    assert [role for role, _ in blocks(document)] == roles


def test_a_table_becomes_readable_rows():
    table = "<table><tr><th>Quay</th><th>Length</th></tr><tr><td>Eastern quay</td><td>120 m</td></tr></table>"
    found = blocks(page(f"<article><p>{PARAGRAPHS[0]}</p>{table}<p>{PARAGRAPHS[1]}</p></article>"))
    assert [text for _, text in found[1:3]] == ["Quay | Length", "Eastern quay | 120 m"]


def test_a_page_laid_out_with_a_table_and_line_breaks_keeps_its_paragraphs():
    document = page(
        f"<table><tr><td><a href=/>Home</a></td><td>{'<br><br>'.join(PARAGRAPHS)}</td></tr></table>"
    )
    assert [text for _, text in blocks(document)] == PARAGRAPHS


@pytest.mark.parametrize(
    "body",
    [
        "<p>{0}</p><p>{1}</p>",
        "<nav><a href=/>Home and news and sport</a></nav><article><p>{0}</p><p>{1}</p></article>",
        "<main><h1>The wall</h1><p>{0}</p><article><p>{1}</p></article></main>"
        "<footer>Printed on the quay daily</footer>",
        '<div class="cookie-notice">We use cookies to count our readers.</div><p>{0}</p><p>{1}</p>',
        "<article><p>{0}</p>"
        "<blockquote>The old wall cannot survive another winter</blockquote><p>{1}</p></article>",
    ],
)
def test_a_short_article_has_every_paragraph_once_and_nothing_else(body):
    found = blocks(page(body.format(*PARAGRAPHS)))
    assert [text for role, text in found if role != "headline"] == PARAGRAPHS[:2]


def test_a_fragment_of_two_words_is_read():
    assert read_bytes(b"<p>Experts agree.</p>").text == "Experts agree."


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.html", '<p>Now <a href="/s">studies show</a> that it holds.</p>', "studies show"),
        ("a.html", '<p>It holds, as studies show.<sup><a href="#n">[1]</a></sup></p>', "show."),
        ("a.md", "Now [studies show](https://example.org) that it holds.", "studies show"),
        ("a.md", "Now [studies show][s] that it holds.\n\n[s]: https://example.org", "studies show"),
        ("a.md", "It holds, as studies show.[^1]\n\n[^1]: Survey.", "show."),
    ],
)
def test_a_link_or_footnote_counts_as_a_citation(name, source, words):
    document = read_bytes(source.encode(), name)
    assert linked(document) == [words]
    assert len(spinglass.analyze(document).findings) < len(spinglass.analyze(document.text).findings)


def test_a_declared_encoding_is_followed():
    source = '<html><meta charset="iso-8859-2"><p>The ferry from Łeba is late again.</p>'
    assert "Łeba" in read_bytes(source.encode("iso-8859-2")).text


def test_a_teaser_before_a_paywall_is_read_with_a_notice():
    document = page(f"<article><p>{PARAGRAPHS[0]}</p></article><div>Subscribe to continue reading</div>")
    assert [notice.code for notice in spinglass.analyze(document).notices if notice.code == "paywall"]


def test_a_whole_article_has_no_paywall_notice():
    assert not page(f"<article>{BODY}</article><div>Subscribe to continue reading</div>").notices


@pytest.mark.parametrize(
    ("body", "head", "code"),
    [
        ("<p>Checking your browser before you go on.</p>", "<title>Just a moment...</title>", "blocked"),
        (
            '<h1>The wall</h1><div class="paywall"><a href=/s>Subscribe to continue reading</a></div>',
            "",
            "paywall",
        ),
        ('<div id="root"></div><script>start()</script>', "", "no-article"),
    ],
)
def test_a_page_with_no_article_says_why_and_what_to_do(body, head, code):
    with pytest.raises(spinglass.SpinglassError, match="paste its text") as raised:
        page(body, head)
    assert raised.value.code == code


def test_a_page_nested_too_deeply_is_refused_and_not_cut_short():
    with pytest.raises(spinglass.SpinglassError, match="nested too deeply"):
        page("<p>The first paragraph is here.</p>" + "<div>" * 5000 + "The last one is deep down.")


def test_markdown_is_read_as_it_would_be_shown():
    source = (
        "---\ntitle: The wall\nauthor: Maren Holt\ndate: 2024-11-05\n---\n\n## Costs\n\n"
        "Run `experts agree` and ~~not this~~ *that*.\n\n    experts agree\n\n> Quoted\n\n- One\n- Two\n\n"
        "| Quay | Length |\n|---|---|\n| East | 120 m |\n"
    )
    document = read_bytes(source.encode(), "a.md")
    assert (document.title, document.authors, document.published) == (
        "The wall",
        ("Maren Holt",),
        "2024-11-05",
    )
    assert blocks(document) == [
        ("heading", "Costs"),
        ("body", "Run […] and that."),
        ("quote", "Quoted"),
        *(("body", text) for text in ("One", "Two", "Quay | Length", "East | 120 m")),
    ]
