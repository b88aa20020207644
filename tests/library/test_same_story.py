"""`spinglass balance` finds a story's other coverage in the library."""

import json

from tests.balance.stand_in import HEADLINE, RETOLD, story

REGATTA = """Halden held its regatta in the harbour. Crews rowed past cheering families, and the crews
from the rowing club won the regatta cup. The council lent flags for the rowing."""


def test_the_library_gives_the_same_story_from_other_outlets(cli, tmp_path):
    saved = [
        story("ledger.example", RETOLD, "Hauliers face toll"),
        story("courier.example", RETOLD, "The same outlet again"),
        story("wire.example"),
        story("blog.example", REGATTA, "Regatta day"),
        story("old.example", RETOLD, "An earlier toll").replace("2031", "2027"),
    ]
    (_, wanted), *_ = cli.add(map(json.loads, saved))
    (tmp_path / "story.jsonl").write_text(story())
    found = cli.json("balance", tmp_path / "story.jsonl")
    assert [(link["title"], link["item"]) for link in found["coverage"]] == [("Hauliers face toll", wanted)]
    assert "no-search" in [notice["code"] for notice in found["notices"]]

    (tmp_path / "claim.txt").write_text("The harbour toll will pay for dredging.")
    titles = {link["title"] for link in cli.json("balance", tmp_path / "claim.txt", "--claim")["coverage"]}
    # A claim has no outlet and no date, so four items fit it. The three saved last are shown.
    assert titles == {"An earlier toll", HEADLINE, "The same outlet again"}
