"""Whole articles that we wrote, with their marks beside them, so a change to the pack shows as a diff."""

import os
from pathlib import Path

import pytest

import spinglass

ARTICLES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.txt"))}
PLAIN = ["court-report", "match-report", "recipe", "weather-warning"]


def snapshot(analysis):
    lines = [f"{analysis.genre}, {analysis.bias_score.score} ({analysis.bias_score.band})"]
    for finding in analysis.findings:
        voice = f" ({finding.speaker or 'quoted'})" if finding.quoted else ""
        lines.append(f"{finding.severity:9}{finding.rule:28}«{finding.text}»{voice}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", ARTICLES)
def test_an_article_keeps_its_marks(name):
    now, kept = (
        snapshot(spinglass.analyze(spinglass.read(ARTICLES[name]))),
        ARTICLES[name].with_suffix(".marks"),
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        kept.write_text(now, encoding="utf-8")
    assert now == kept.read_text(encoding="utf-8"), "If the change is meant, run `make snapshots`."


@pytest.mark.parametrize("name", PLAIN)
def test_plain_writing_in_vivid_words_gets_no_shown_mark(name):
    analysis = spinglass.analyze(spinglass.read(ARTICLES[name]))
    assert [finding.text for finding in analysis.findings if finding.shown] == []
    assert analysis.bias_score.band == "mild"
