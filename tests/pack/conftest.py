"""A folder of the user's own, for the tests of packs."""

import pytest

RULE = """name = "Mine"
category = "name-calling"
tier = 2
{body}

[guide]
what = "A label."
why = "It judges."
ask = "Is it earned?"
fine_when = "It is shown."
plainer = "Drop it."

[examples]
{examples}
"""
BOTH_WAYS = 'marks = ["A «grobbler» spoke."]\nleaves = ["A neighbour spoke."]'


@pytest.fixture
def own_rule(tmp_path):
    """`own_rule(keys, {"tables/t.toml": …})` writes the rule `mine` and more, and gives the folder."""

    def write(body, files=None, examples=BOTH_WAYS):
        for name, text in {"mine.toml": RULE.format(body=body, examples=examples), **(files or {})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path

    return write
