"""Finding and decoding the files of a pack folder."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

from spinglass.errors import PackError

T = TypeVar("T")

_KEY_PATH = re.compile(r"(?s)(.*) - at `\$\.?(.*)`")


class PackFile(msgspec.Struct, frozen=True):
    path: Path
    name: str  # its path within the folder
    data: bytes

    def decode(self, shape: type[T]) -> T:
        utf16 = self.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            return msgspec.convert(tomllib.loads(self.data.decode("utf-16" if utf16 else "utf-8-sig")), shape)
        except UnicodeDecodeError:
            raise PackError(f"{self.path}: the file is not in UTF-8; save it again as UTF-8") from None
        except tomllib.TOMLDecodeError as error:
            raise PackError(f"{self.path}: not valid TOML: {error}") from None
        except RecursionError:
            raise PackError(f"{self.path}: lists or tables nest too deeply") from None
        except msgspec.ValidationError as error:
            located = _KEY_PATH.fullmatch(str(error))
            raise PackError(f"{self.path}: {f'{located[2]}: {located[1]}' if located else error}") from None


def read_folder(folder: Path) -> list[PackFile]:
    """Every TOML file below the folder, in a fixed order. Hidden files are an editor's own, and are left."""
    if not folder.is_dir():
        raise PackError(f"{folder}: there is no such folder of rules")
    files = []
    for path in folder.rglob("*.[tT][oO][mM][lL]"):
        parts = path.parts[len(folder.parts) :]
        if not any(part.startswith(".") for part in parts):
            try:
                files.append(PackFile(path, "/".join(parts), path.read_bytes()))
            except OSError as error:
                raise PackError(f"{path}: cannot be read: {error.strerror}") from None
    if not files:
        raise PackError(f"{folder}: the folder holds no .toml files")
    return sorted(files, key=lambda file: file.name)
