"""Keeping our decoded and indexed pack on disk, since doing that anew takes seconds."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from spinglass.pack.folder import FolderSpec
from spinglass.pack.index import Triggers

_PACKAGE = Path(__file__).resolve().parent.parent
# Enough for a few installs side by side.
_FILES_KEPT = 8

Compiled = tuple[FolderSpec, Triggers]


def cache_file(digest: str) -> Path:
    """Named for the pack's files and for the code that compiles them, so that it is never stale."""
    key = hashlib.sha256(digest.encode())
    for source in (*sorted(_PACKAGE.glob("pack/*.py")), *sorted(_PACKAGE.glob("text/*.py"))):
        key.update(source.read_bytes())
    return user_cache_path("spinglass", appauthor=False) / f"pack-{key.hexdigest()[:24]}.msgpack"


def read_cache(path: Path) -> Compiled | None:
    try:
        data = path.read_bytes()
        if hashlib.sha256(data[32:]).digest() == data[:32]:
            return msgspec.msgpack.decode(data[32:], type=tuple[FolderSpec, Triggers])
    except (OSError, msgspec.MsgspecError):
        pass
    return None


def write_cache(path: Path, compiled: Compiled) -> None:
    """A cache that cannot be written costs only time, so a failure passes in silence."""
    data = msgspec.msgpack.encode(compiled)
    partial = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(hashlib.sha256(data).digest() + data)
        partial.replace(path)
        for old in sorted(path.parent.glob("pack-*"), key=os.path.getmtime)[:-_FILES_KEPT]:
            old.unlink()
