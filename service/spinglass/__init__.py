"""See how a text works on its reader."""

from importlib import import_module
from typing import TYPE_CHECKING

from spinglass.errors import SpinglassError
from spinglass.version import __version__

if TYPE_CHECKING:
    from spinglass.analysis import Analysis
    from spinglass.model import Block, Document, Finding, Notice, Quote, Span
    from spinglass.pack.load import load_pack
    from spinglass.pack.pack import Pack
    from spinglass.pipeline import analyze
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
    """Imports on first use, so that a command starts sooner and analysing a string waits for no reader.

    The engine comes whole, so that with the pack loaded `analyze` opens no file.
    """
    if name not in __all__:
        raise AttributeError(f"module 'spinglass' has no attribute {name!r}")
    if name in ("read", "read_many"):
        modules = ["readers"]
    else:
        modules = ["analysis", "model", "pack.load", "pack.pack", "pipeline"]
    for module in [import_module(f"spinglass.{module}") for module in modules]:
        globals().update({public: value for public, value in vars(module).items() if public in __all__})
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
