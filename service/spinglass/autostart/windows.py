"""Autostart on Windows: a value under the user's Run key, which needs no administrator."""

import subprocess
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "spinglass"


class RunKey:
    """Windows only starts the command. The service stops by itself when its saved settings change or go."""

    place = rf"the registry value HKEY_CURRENT_USER\{_KEY}\{_NAME}"

    def __init__(self) -> None:
        self._registry = import_module("winreg")

    def is_enabled(self) -> bool:
        with (
            suppress(FileNotFoundError),
            self._registry.OpenKey(self._registry.HKEY_CURRENT_USER, _KEY) as key,
        ):
            return bool(self._registry.QueryValueEx(key, _NAME)[0])
        return False

    def enable(self, command: Sequence[str]) -> None:
        windowless = Path(command[0]).with_name("pythonw.exe")
        command = [str(windowless) if windowless.exists() else command[0], *command[1:], "--watch"]
        with self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, _KEY) as key:
            self._registry.SetValueEx(key, _NAME, 0, self._registry.REG_SZ, subprocess.list2cmdline(command))
        subprocess.Popen(
            command,
            cwd=Path.home(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def disable(self) -> None:
        with (
            suppress(FileNotFoundError),
            self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, _KEY) as key,
        ):
            self._registry.DeleteValue(key, _NAME)
