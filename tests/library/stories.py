"""Stories of our own to fill a library with, and the rankings that their JSON gives by plain arithmetic."""

import random
from collections import Counter, defaultdict

import pytest

PLAIN = (
    "The harbour board met on Tuesday and read the survey of the north wall. The survey lists the age of "
    "each section and the cost of its repair. Work on the first section is to begin in the spring."
)
CALM = "We will read the survey and then we will decide what to do about the wall."
FIERY = "Everyone agrees that we must act before it is too late, and any decent person would see that."
_SENTENCES = (
    "Experts agree that the wall will fall.",
    "Studies show that the tide is higher than it was.",
    "The ferry leaves the quay at nine and is back by noon.",
    "The board has a budget for two of the five sections.",
    "The trial proves beyond doubt that the coating works, and the result approached significance.",
    "A vote on the plan is set for the end of the month.",
)
AUTHORS = ("Ivo Brandt", "Lena Voss", "Omar Quill")
OUTLETS = ("Halden Courier", "Quay Post")
SPEAKERS = ("Maren Holt", "Tomas Reyl")


def story(number=0, quote=CALM, speaker=SPEAKERS[0], **fields):
    text = f"{PLAIN} The report has {number + 2} pages.\n\n“{quote}” said {speaker}."
    return {
        "text": text,
        "title": f"Story {number}",
        "author": AUTHORS[0],
        "publication": OUTLETS[0],
        **fields,
    }


def stories(count, seed=0):
    draw = random.Random(seed)
    rows = []
    for number in range(seed, seed + count):
        row = story(
            number,
            draw.choice([CALM, FIERY]),
            draw.choice(SPEAKERS),
            author=draw.sample(AUTHORS, draw.randint(1, 2)),
            publication=draw.choice(OUTLETS),
            date=f"2031-{draw.randint(1, 6):02}-{draw.randint(1, 28):02}",
        )
        row["text"] += "\n\n" + " ".join(draw.choices(_SENTENCES, k=draw.randint(2, 9)))
        rows.append(row)
    return rows


def pooled(tracks):
    counts, words = Counter(), Counter()
    for track in tracks:
        for category, share in track["categories"].items():
            counts[category] += share["count"]
            words[category] += track["words"]
    shares = [counts[category] / total for category, total in words.items() if total]
    return sum(shares) / len(shares)


def tracks_by_peer(type, analyses):
    """For topics and keywords, an analysis must have been given the key of that name."""
    tracks = defaultdict(list)
    for analysis in analyses:
        document, scores = analysis["document"], analysis["bs_score"]
        if type == "speakers":
            for track in scores["speakers"]:
                tracks[track["name"]].append(track)
            continue
        names = {
            "authors": document["authors"],
            "publications": [document["publication"]],
            "articles": [document["title"]],
        }.get(type, analysis.get(type))
        for name in names:
            tracks[name].append(scores["author" if type == "authors" else "full"])
    return {name: own for name, own in tracks.items() if name and sum(track["words"] for track in own)}


def recomputed(tracks):
    return {
        name: (pytest.approx(pooled(own), rel=1e-12), sum(track["words"] for track in own), len(own))
        for name, own in tracks.items()
    }


def figures(ranking):
    return {name: (peer["score"], peer["words"], peer["items"]) for name, peer in ranking.items()}
