"""Finding and reading the public corpora. docs/accuracy.md credits the people who labelled them."""

import csv
import hashlib
import json
import os
from collections import defaultdict
from pathlib import Path

from msgspec import Struct

_PROJECT = Path(__file__).resolve().parents[2]
OWN_COPY = _PROJECT / "corpora"


class Sample(Struct, frozen=True):
    key: str
    part: str
    text: str
    spans: tuple[tuple[int, int, str], ...] = ()  # start, end and label
    biased: bool | None = None
    side: str | None = None
    outlet: str | None = None


def corpora_dir():
    """The folder that holds the corpora, or None."""
    if named := os.environ.get("SPINGLASS_CORPORA"):
        if not Path(named).is_dir():
            raise SystemExit(f"SPINGLASS_CORPORA names {named}, which is no folder.")
        return Path(named)
    return next((path for path in (_PROJECT.parent / "shared" / "corpora", OWN_COPY) if path.is_dir()), None)


def require():
    if corpora_dir() is None:
        raise SystemExit("The corpora are not here. Run `make corpora`, or set SPINGLASS_CORPORA.")


def part_of(key):
    byte = hashlib.sha256(f"spinglass:{key}".encode()).digest()[0]
    return "study" if byte <= 102 else "check" if byte <= 153 else "reserved"


def _sample(key, text, **fields):
    return Sample(key, part_of(key), text, **fields)


def ptc():
    folder = corpora_dir() / "ptc" / "datasets"
    spans = defaultdict(list)
    for line in (folder / "train-task2-TC.labels").read_text(encoding="utf-8").splitlines():
        key, label, start, end = line.split("\t")
        spans[key].append((int(start), int(end), label))
    for path in sorted((folder / "train-articles").glob("article*.txt")):
        key = path.stem.removeprefix("article")
        yield _sample(key, path.read_bytes().decode(), spans=tuple(spans[key]))


def babe():
    path = corpora_dir() / "babe" / "data" / "final_labels_SG2.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, delimiter=";"):
            if row["label_bias"] in ("Biased", "Non-biased"):
                key = row["news_link"] or row["text"]
                yield _sample(
                    key, row["text"], biased=row["label_bias"] == "Biased", side=row["type"] or None
                )


def basil():
    folder = corpora_dir() / "basil"
    for path in sorted((folder / "articles").rglob("*.json")):
        article = json.loads(path.read_bytes())
        notes = json.loads((folder / "annotations" / path.parent.name / f"{path.stem}_ann.json").read_bytes())
        stance = notes["article-level-annotations"]["relative_stance"].lower()
        yield _sample(
            article["triplet-uuid"],
            "\n\n".join([article["title"], *map(" ".join, article["body-paragraphs"])]),
            side={"liberal": "left", "conservative": "right"}.get(stance, stance),
            outlet=article["source"].lower(),
        )


def mafalda():
    path = corpora_dir() / "mafalda" / "datasets" / "gold_standard_dataset.jsonl"
    for row in map(json.loads, path.read_bytes().splitlines()):
        spans = tuple(
            tuple(label) for label in row["labels"] if label[2].lower() not in ("nothing", "to clean")
        )
        yield _sample(row["text"], row["text"], spans=spans)


class Attribution(Struct, frozen=True):
    """Who said what: the ranges of each, which may be broken."""

    source: tuple[tuple[int, int], ...]
    content: tuple[tuple[int, int], ...]


class Report(Struct, frozen=True):
    key: str
    part: str
    text: str
    outlet: str
    author: str | None
    date: str
    title: str
    attributions: tuple[Attribution, ...]


def polnear():
    folder = corpora_dir() / "polnear" / "data"
    notes = {
        path.stem.rpartition("_")[0]: path
        for path in sorted(folder.glob("*/attributions/*.ann"), reverse=True)
    }
    with (folder / "metadata.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            key = row["filename"]
            yield Report(
                key,
                part_of(key),
                (folder / row["compartment"] / "text" / f"{key}.txt").read_bytes().decode(),
                outlet=row["publisher"],
                author=None if row["author"] in ("", "None") else row["author"],
                date=row["publication_date"],
                title=row["title"],
                attributions=tuple(_attributions(notes[key])),
            )


def _attributions(path):
    """Reads brat's standoff format: a T line is a labelled range, and an E line ties some together."""
    rows = [line.split("\t") for line in path.read_bytes().decode().split("\n")]
    ranges = {
        row[0]: [tuple(map(int, part.split())) for part in row[1].partition(" ")[2].split(";")]
        for row in rows
        if row[0].startswith("T") and len(row) > 2
    }
    for row in rows:
        if row[0].startswith("E") and len(row) > 1:
            roles = defaultdict(list)
            for role, _, target in (part.partition(":") for part in row[1].split()):
                roles[role.rstrip("0123456789")] += ranges.get(target, [])
            yield Attribution(tuple(sorted(roles["Source"])), tuple(sorted(roles["Content"])))
