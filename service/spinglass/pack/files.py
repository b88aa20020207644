"""Finding and decoding the files of a pack folder."""

import codecs
import os
import re
from pathlib import Path
from typing import TypeVar, get_args

import msgspec

from spinglass.errors import PackError
from spinglass.model import Genre, Role, Tier
from spinglass.pack.spec import Strength, Tone, Widen

T = TypeVar("T")

_KEY_PATH = re.compile(r"(?s)(.*) - at `\$\.?(.*)`")
_CHOICES: dict[str, object] = {
    "severity": Strength,
    "widen": Widen,
    "tone": Tone,
    "tier": Tier,
    **dict.fromkeys(("role", "roles"), Role),
    **dict.fromkeys(("genre", "genres", "not_in"), Genre),
}
_LOOKALIKES = (
    ("\u00a0\u202f", "That is a no-break space; type a plain one."),
    ("“”‘’", 'That is a curly quotation mark; type a straight one (").'),
)


class PackFile(msgspec.Struct, frozen=True):
    folder: Path
    name: str  # its path within the folder
    data: bytes

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def decode(self, shape: type[T]) -> T:
        import tomllib  # a pack from the cache needs none

        utf16 = self.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            return msgspec.convert(tomllib.loads(self.data.decode("utf-16" if utf16 else "utf-8-sig")), shape)
        except UnicodeDecodeError:
            raise PackError(f"{self.path}: the file is not in UTF-8; save it again as UTF-8") from None
        except tomllib.TOMLDecodeError as error:
            raise PackError(f"{self.path}: not valid TOML: {error}{self._hint(error)}") from None
        except RecursionError:
            raise PackError(f"{self.path}: lists or tables nest too deeply") from None
        except msgspec.ValidationError as error:
            located = _KEY_PATH.fullmatch(str(error))
            problem = f"{located[2]}: {located[1]}" if located else str(error)
            raise PackError(f"{self.path}: {problem}{_choices(problem)}") from None

    def _hint(self, error: ValueError) -> str:
        """Word processors put in characters that look like the right ones."""
        place = re.search(r"at line (\d+), column (\d+)", str(error))
        lines = self.data.decode("utf-8-sig", "replace").split("\n")
        found = "".join(lines[int(place[1]) - 1 :][:1])[int(place[2]) - 1 :][:1] if place else ""
        return next((f". {hint}" for characters, hint in _LOOKALIKES if found in set(characters)), "")


def _choices(problem: str) -> str:
    """What a key may be, where it was given something else."""
    wrong = re.match(r"(?:\S*\.)?(\w+)(?:\[\d+\])?: Invalid enum value", problem)
    choices = get_args(_CHOICES.get(wrong[1])) if wrong else ()
    return f". It may be: {', '.join(map(str, choices))}" if choices else ""


def read_folder(folder: Path) -> list[PackFile]:
    """Every TOML file below the folder, in a fixed order. Hidden files are an editor's own, and are left."""
    if not folder.is_dir():
        raise PackError(f"{folder}: there is no such folder of rules")
    files = []
    # Every command waits for this, and with pathlib it takes three times as long.
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        for name in names:
            if name.lower().endswith(".toml") and not name.startswith("."):
                try:
                    with open(f"{parent}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                        files.append(PackFile(folder, prefix + name, file.read()))
                except OSError as error:
                    raise PackError(f"{Path(parent, name)}: cannot be read: {error.strerror}") from None
    if not files:
        raise PackError(f"{folder}: the folder holds no .toml files")
    return sorted(files, key=lambda file: file.name)
