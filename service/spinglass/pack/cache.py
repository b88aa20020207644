"""Keeping our decoded and indexed pack on disk, since doing that anew takes seconds."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from spinglass.pack.files import PackFile
from spinglass.pack.folder import FolderSpec
from spinglass.pack.index import Triggers

_PACKAGE = Path(__file__).resolve().parent.parent
# Enough for a few installs side by side.
_FILES_KEPT = 8

Compiled = tuple[str, FolderSpec, Triggers]  # the first is the folder's hash


def cache_file(files: Iterable[PackFile]) -> Path:
    """Named for the pack's files and for the code that compiles them, so that it is never stale."""
    of_files = of_code = 0
    for file in files:
        of_files = crc32(file.data, crc32(os.fsencode(file.name), of_files))
    for package in ("pack", "text"):
        for name in sorted(os.listdir(_PACKAGE / package)):  # noqa: PTH208
            if name.endswith(".py"):
                with open(f"{_PACKAGE}/{package}/{name}", "rb", buffering=0) as source:  # noqa: PTH123
                    of_code = crc32(source.read(), of_code)
    return _cache_folder() / f"pack-{of_files:08x}{of_code:08x}.msgpack"


def _cache_folder() -> Path:
    # Importing platformdirs takes a twentieth of a short command, and here its answer is simple.
    if sys.platform == "linux":
        return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "spinglass")  # noqa: PTH111
    from platformdirs import user_cache_path

    return user_cache_path("spinglass", appauthor=False)


def read_cache(path: Path) -> Compiled | None:
    try:
        data = memoryview(path.read_bytes())
        if _checksum(data[4:]) == data[:4]:
            return msgspec.msgpack.decode(data[4:], type=tuple[str, FolderSpec, Triggers])
    except (OSError, msgspec.MsgspecError):
        pass
    return None


def write_cache(path: Path, compiled: Compiled) -> None:
    """A cache that cannot be written costs only time, so a failure passes in silence."""
    data = msgspec.msgpack.encode(compiled)
    partial = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(_checksum(data) + data)
        partial.replace(path)
        for old in sorted(path.parent.glob("pack-*"), key=os.path.getmtime)[:-_FILES_KEPT]:
            old.unlink()


def _checksum(data: bytes | memoryview) -> bytes:
    return crc32(data).to_bytes(4)
