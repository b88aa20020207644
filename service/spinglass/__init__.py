"""See how a text works on its reader."""

from typing import TYPE_CHECKING

from spinglass.analysis import Analysis
from spinglass.errors import SpinglassError
from spinglass.model import Block, Document, Finding, Notice, Quote, Span
from spinglass.pack.load import load_pack
from spinglass.pack.pack import Pack
from spinglass.pipeline import analyze
from spinglass.version import __version__

if TYPE_CHECKING:
    from spinglass.readers import read, read_many

__all__ = [
    "Analysis",
    "Block",
    "Document",
    "Finding",
    "Notice",
    "Pack",
    "Quote",
    "Span",
    "SpinglassError",
    "__version__",
    "analyze",
    "load_pack",
    "read",
    "read_many",
]


def __getattr__(name: str) -> object:
    """The readers are imported on first use, so that analysing a string does not wait for them."""
    if name not in ("read", "read_many"):
        raise AttributeError(f"module 'spinglass' has no attribute {name!r}")
    from spinglass import readers

    return getattr(readers, name)
