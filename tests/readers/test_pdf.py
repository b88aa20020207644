import ctypes
import io

import pypdfium2 as pdfium
import pytest

import spinglass
from spinglass.readers import read_bytes
from tests.readers.article import HEADLINE, SAMPLES, TEXT


def drawn(lines, turned=False):
    """A one-page PDF with each (x, y, text) drawn in that order."""
    pdf = pdfium.PdfDocument.new()
    page = pdf.new_page(800, 800)
    for x, y, text in lines:
        line = pdfium.raw.FPDFPageObj_NewTextObj(pdf, b"Times-Roman", 10)
        pdfium.raw.FPDFText_SetText(line, (ctypes.c_ushort * (len(text) + 1))(*map(ord, text)))
        pdfium.raw.FPDFPageObj_Transform(
            line, *((0, 1, -1, 0, 200 + y, x) if turned else (1, 0, 0, 1, x, 600 - y))
        )
        pdfium.raw.FPDFPage_InsertObject(page, line)
    page.gen_content()
    return saved(pdf)


def saved(pdf):
    data = io.BytesIO()
    pdf.save(data)
    return data.getvalue()


def test_two_columns_are_read_in_order_with_whole_words_and_no_running_header():
    document = spinglass.read(SAMPLES / "writer.pdf")
    assert document.text == TEXT.strip()
    assert (document.title, document.blocks[0].role) == (HEADLINE, "headline")


@pytest.mark.parametrize("name", ["writer.pdf", "browser.pdf"])
def test_each_finding_has_its_page(name):
    analysis = spinglass.analyze(spinglass.read(SAMPLES / name))
    pages = {finding.text[:12]: finding.page for finding in analysis.findings}
    assert (pages["Experts agre"], pages["Studies show"]) == (1, 2)


@pytest.mark.parametrize("turned", [False, True])
def test_columns_drawn_row_by_row_are_still_read_column_by_column(turned):
    left = [
        "The council met on Tuesday and",
        "voted to rebuild the harbour wall",
        "before the winter storms come and",
    ]
    right = [
        "close the eastern quay for a year",
        "while the boats use the western one",
        "as they did in the great flood.",
    ]
    rows = [(x, 12 * row, side[row]) for row in range(3) for x, side in ((60, left), (260, right))]
    assert read_bytes(drawn(rows, turned)).text == " ".join(left + right)


@pytest.mark.parametrize(
    ("end", "start", "word"),
    [
        ("agree-", "ment", "agreement"),
        ("so-", "called", "so-called"),
        ("so-", "cial", "social"),
        ("well-", "meant", "well-meant"),
        ("anti-", "Halden", "anti-Halden"),
        ("1911-", "1914", "1911-1914"),
        ("sea-", "front", "sea-front"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_where_it_belongs(end, start, word):
    data = drawn([(60, 0, f"On the sea-front they spoke of the {end}"), (60, 12, f"{start} plan.")])
    assert read_bytes(data).text.endswith(f"the {word} plan.")


@pytest.mark.parametrize("name", ["cited.pdf", "cited.docx"])
def test_links_and_footnotes_count_as_citations(name):
    document = spinglass.read(SAMPLES / name)
    assert "as studies show. It was" in document.text
    assert [document.text[link.start : link.end] for link in document.links][:2] == ["show.", "two surveys"]


def test_a_scanned_page_among_others_is_named():
    pdf = pdfium.PdfDocument(SAMPLES / "writer.pdf")
    pdf.import_pages(pdfium.PdfDocument(SAMPLES / "scanned.pdf"))
    [notice] = read_bytes(saved(pdf)).notices
    assert notice.message.endswith("were not read: 3.")
