"""Turning code point offsets into the UTF-16 units that JavaScript counts."""

import re
from bisect import bisect_left
from typing import Any

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def convert_to_utf16(tree: Any, text: str) -> None:
    """Rewrites every `start` and `end` in a tree of dicts and lists."""
    doubles = [match.start() for match in _ASTRAL.finditer(text)]
    pending = [tree] if doubles else []
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            for key in node.keys() & {"start", "end"}:
                node[key] += bisect_left(doubles, node[key])
            pending += node.values()
        elif isinstance(node, list):
            pending += node
