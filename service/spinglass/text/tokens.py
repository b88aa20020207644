"""Normalising: the text as plain lower-case tokens, each with its offsets in the original."""

import re
import unicodedata
from itertools import accumulate

from msgspec import Struct

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_ACCENTS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
_HYPHENS = "\\-\u2010\u2011"
_APOSTROPHES = "'’ʼ"
_LETTER = r"[^\W_ʼ]"
_RUN = rf"{_LETTER}++(?:[{_ACCENTS}]++{_LETTER}*+|[{_INVISIBLE}]++{_LETTER}++)*+"

# A hyphen after a letter is no token, so "far-fetched" and "far fetched" read alike.
_TOKEN = re.compile(
    rf"""(
        [cC](?i:an(?=not\b))
      | \d++(?:[.,]\d++)++
      | {_RUN}
      | [{_APOSTROPHES}](?<=[\w.].)(?i:s|t|d|m|re|ve|ll)\b
      | [{_HYPHENS}]{{2,}}+
      | [{_HYPHENS}](?<![\w{_ACCENTS}{_INVISIBLE}].)
      | \.{{2,}}+
      | ''(?!') | ``
      | [^\s{_HYPHENS}{_ACCENTS}{_INVISIBLE}_]
    )""",
    re.VERBOSE,
)
_WORD = re.compile(rf"{_RUN}(?:[{_APOSTROPHES}{_HYPHENS}]{_RUN})*+")
_UNSEEN = re.compile(f"[{_ACCENTS}{_INVISIBLE}]+")
_PLAIN_MARKS = (("’", "'"), ("‘", "'"), ("ʼ", "'"), ("“", '"'), ("”", '"'), ("„", '"'), ("«", '"'),
                ("»", '"'), ("—", "-"), ("–", "-"), ("―", "-"), ("\n--\n", "\n-\n"))  # fmt: skip
# Each keeps the number of tokens, so the offsets still hold.
_CONTRACTIONS = (
    ("\ncan\n't\n", "\ncan\nnot\n"),
    ("\nwon\n't\n", "\nwill\nnot\n"),
    ("\nshan\n't\n", "\nshall\nnot\n"),
    ("\nain\n't\n", "\nis\nnot\n"),
    ("n\n't\n", "\nnot\n"),
    ("\n're\n", "\nare\n"),
    ("\n've\n", "\nhave\n"),
    ("\n'll\n", "\nwill\n"),
    ("\n'd\n", "\nwould\n"),
    ("\n'm\n", "\nam\n"),
    ("\nlet\n's\n", "\nlet\nus\n"),
    ("\n's\nbeen\n", "\nhas\nbeen\n"),
    ("\n's\ngot\n", "\nhas\ngot\n"),
    *((f"\n{w}\n's\n", f"\n{w}\nis\n") for w in ("it", "that", "there", "here", "he", "she", "what", "who")),
)


class Tokens(Struct, frozen=True):
    """Words and punctuation, as four parallel lists."""

    words: list[str]  # normalised: what phrases match
    raw: list[str]  # as written
    starts: list[int]
    ends: list[int]


def tokenize(text: str) -> Tokens:
    parts = _TOKEN.split(text)
    offsets = list(accumulate(map(len, parts)))
    raw = parts[1::2]
    return Tokens(_normalise(raw), raw, offsets[0:-1:2], offsets[1::2])


def _normalise(raw: list[str]) -> list[str]:
    """Works on all tokens as one string, a token to a line: far quicker than one by one."""
    if not raw:
        return []
    lines = "\n" + "\n".join(raw) + "\n"
    for mark, plain in (("''", '"'), ("``", '"'), *_PLAIN_MARKS):
        lines = lines.replace(mark, plain)
    if not lines.isascii():
        lines = _UNSEEN.sub("", unicodedata.normalize("NFKD", lines))
    lines = lines.lower()
    if "'" in lines:
        for short, full in _CONTRACTIONS:
            lines = lines.replace(short, full)
    return lines[1:-1].split("\n")


def count_words(text: str) -> int:
    """A word is a run of letters or digits, with any inner apostrophes and hyphens."""
    return len(_WORD.findall(text))


def word_starts(text: str) -> list[int]:
    return [match.start() for match in _WORD.finditer(text)]


def visible_length(text: str) -> int:
    """The length that a reader sees: no invisible characters or loose accents, and one space for a run."""
    return len(re.sub(r"\s+", " ", _UNSEEN.sub("", unicodedata.normalize("NFKD", text))))


def is_word(token: str) -> bool:
    return token[:1].isalnum()
