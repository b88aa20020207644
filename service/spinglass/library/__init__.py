"""Saved analyses, and rankings of the articles, people and outlets in them."""

from spinglass.library.comparing import compare
from spinglass.library.database import Library
from spinglass.library.editing import Correction, correct, merge, remove
from spinglass.library.filters import Filter
from spinglass.library.listing import ItemQuery, describe_item, list_collections, list_items
from spinglass.library.peers import PassageQuery, PeerQuery, describe_peer, passages_of
from spinglass.library.preparing import Filing, prepare
from spinglass.library.rankings import RankQuery, rank
from spinglass.library.saving import add_runs, save

__all__ = [
    "Correction",
    "Filing",
    "Filter",
    "ItemQuery",
    "Library",
    "PassageQuery",
    "PeerQuery",
    "RankQuery",
    "add_runs",
    "compare",
    "correct",
    "describe_item",
    "describe_peer",
    "list_collections",
    "list_items",
    "merge",
    "passages_of",
    "prepare",
    "rank",
    "remove",
    "save",
]
