"""See how a text works on its reader."""

from spinglass.analysis import Analysis
from spinglass.errors import SpinglassError
from spinglass.model import Block, Document, Finding, Notice, Quote, Span
from spinglass.pack.load import load_pack
from spinglass.pack.pack import Pack
from spinglass.pipeline import analyze
from spinglass.version import __version__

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
]
