"""A batch of texts, and what one process makes of it."""

import json
from itertools import cycle, islice

import pytest

from tests.doors import run
from tests.strategies import EXAMPLES

TEXTS = 900  # well over the window of two workers


@pytest.fixture(scope="session")
def batch(tmp_path_factory):
    """Texts of uneven length, so that chunks end out of order, and among them a row that fails."""
    rows = [{"id": number, "text": text} for number, text in enumerate(islice(cycle(EXAMPLES), TEXTS))]
    rows[3]["text"] = " ".join(EXAMPLES[:300])
    del rows[700]["text"]
    path = tmp_path_factory.mktemp("batch") / "texts.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.fixture(scope="session")
def expected(batch):
    lines = run("check", batch, "--format", "jsonl").stdout.splitlines()
    assert len(lines) == TEXTS
    return lines
