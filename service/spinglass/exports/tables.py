"""Analyses as CSV, with a row for each text or for each finding."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Literal

from spinglass.analysis import Analysis
from spinglass.batch import Failure

Rows = Literal["texts", "findings"]

_COLUMNS: dict[Rows, list[str]] = {
    "texts": (
        "id title author publication date url words genre bias_score band bs_score author_bs_score findings "
        "per_thousand shown tier_1 tier_2 tier_3 favours economic social notices error"
    ).split(),
    "findings": "id rule category group tier severity start end text quoted speaker page time error".split(),
}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def csv_header(rows: Rows) -> str:
    return csv_lines([_COLUMNS[rows]])


def csv_rows(result: Analysis | Failure, rows: Rows) -> str:
    return csv_lines([record.get(name) for name in _COLUMNS[rows]] for record in _records(result, rows))


def _records(result: Analysis | Failure, rows: Rows) -> Iterator[dict[str, object]]:
    if isinstance(result, Failure):
        yield {"id": result.id, "error": str(result.error)}
        return
    data, document = result.to_dict(), result.document
    if rows == "findings":
        yield from ({"id": document.id, **finding} for finding in data["findings"])
        return
    yield {
        **data["document"],
        "author": "; ".join(document.authors),
        "date": document.published,
        "findings": len(result.findings),
        "shown": sum(finding.shown for finding in result.findings),
        **{f"tier_{tier}": count for tier, count in data["tiers"].items()},
        **_scores(result),
        "notices": " ".join(notice.message for notice in result.notices),
    }


def _scores(analysis: Analysis) -> dict[str, object]:
    bias, tracks, leaning = analysis.bias_score, analysis.bs_score, analysis.leaning
    if not (bias and tracks and leaning):
        return {}
    return {
        "bias_score": bias.score,
        "band": bias.band,
        "bs_score": tracks.full.score,
        "author_bs_score": tracks.author.score,
        "per_thousand": tracks.full.per_thousand,
        "favours": leaning.dispute.side,
        "economic": leaning.economic.side,
        "social": leaning.social.side,
    }


def _cell(value: object) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    if isinstance(value, bool):
        return str(value).lower()
    text = "" if value is None else _CONTROL.sub("\ufffd", str(value))
    text = f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
    return re.sub(r"\r\n?", "\n", text)


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(map(_cell, row) for row in rows)
    return lines.getvalue()
