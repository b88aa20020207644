"""Puts a PDF's lines in reading order, without running headers, footers and page numbers."""

import re
from collections import defaultdict
from statistics import fmean, median

from spinglass.readers.pdf_lines import Line

Column = list[Line]

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(page )?(\d{1,4}|[ivx]{1,6})( ?(/|of) ?\d{1,4})?[-–—\]) ]*", re.I)
_PRINT_STAMP = re.compile(r"(https?|file)://\S+|\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? \d\d?:\d\d.{0,6}")
_SAME_PLACE_POINTS = 4
# Columns of prose have longer lines than the cells of a table, which are read row by row.
_COLUMN_LINE_CHARACTERS = 18
_GUTTERS_TRIED = 12
_MOST_SPLITS = 4


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """A running line is in the margin, and stands in the same place on another page but for its numbers."""
    seen: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for line in (line for page in pages for line in page if line.in_margin):
        wording, place = _signature(line)
        for near in (place - 1, place, place + 1):
            seen[wording, near].add(line.page)

    return [
        [line for line in page if not (line.in_margin and len(seen[_signature(line)]) > 1)]
        for page in map(_without_numbered_rows, pages)
    ]


def _without_numbered_rows(page: list[Line]) -> list[Line]:
    """An outermost row with a page number or a browser's stamp goes whole: the rest is a title."""
    tops = [line.top for line in page]
    for edge in (min(tops), max(tops)) if page else ():
        row = [line for line in page if line.in_margin and abs(line.top - edge) < _SAME_PLACE_POINTS]
        if any(_PAGE_NUMBER.fullmatch(line.text) or _PRINT_STAMP.fullmatch(line.text) for line in row):
            page = [
                line for line in page if not (line.in_margin and abs(line.top - edge) < _SAME_PLACE_POINTS)
            ]
    return page


def _signature(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.top / _SAME_PLACE_POINTS)


def columns_of(lines: list[Line], splits: int = _MOST_SPLITS) -> list[Column]:
    """A page's runs of lines, in reading order. Lines that cross the gutter divide the page into bands."""
    lines = _in_rows(lines)
    gutter = _gutter(lines) if splits else None
    if gutter is None:
        return [lines] if lines else []
    columns: list[Column] = []
    band: list[Line] = []
    across: list[Line] = []
    for line in lines:
        if line.left < gutter < line.right:
            columns += _sides(band, gutter, splits)
            band = []
            across.append(line)
        else:
            columns += columns_of(across, 0)
            across = []
            band.append(line)
    return columns + columns_of(across, 0) + _sides(band, gutter, splits)


def _sides(band: list[Line], gutter: float, splits: int) -> list[Column]:
    left = [line for line in band if line.left < gutter]
    right = [line for line in band if line.left >= gutter]
    return columns_of(left, splits - 1) + columns_of(right, splits - 1)


def _gutter(lines: list[Line]) -> float | None:
    """The x that has the most prose wholly on each side of it, side by side."""
    starts: defaultdict[int, int] = defaultdict(int)
    for line in lines:
        starts[int(line.left)] += 1
    best, most = None, 0
    for start in sorted(starts, key=lambda start: -starts[start])[:_GUTTERS_TRIED]:
        x = start - 1.5
        left = [line for line in lines if line.right <= x]
        right = [line for line in lines if line.left >= x]
        if not left or not right or right[0].top > left[-1].bottom or left[0].top > right[-1].bottom:
            continue
        prose = all(
            fmean(len(line.characters) for line in side) >= _COLUMN_LINE_CHARACTERS for side in (left, right)
        )
        if prose and len(left) > 2 and len(left) + len(right) > most:
            best, most = x, len(left) + len(right)
    return best


def _in_rows(lines: list[Line]) -> list[Line]:
    """From top to bottom, and from left to right among lines that are level."""
    if not lines:
        return []
    level = median(line.height for line in lines) / 3
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.top):
        if rows and line.top - rows[-1][0].top < level:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.left)]
