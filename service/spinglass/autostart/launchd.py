"""Autostart on macOS: a launchd agent."""

import os
import plistlib
import time
from collections.abc import Sequence
from pathlib import Path

from spinglass.autostart.manager import call, succeeds

_LABEL = "local.spinglass"
_STOP_SECONDS = 25  # launchd kills a job that has not stopped after 20


class LaunchAgent:
    def __init__(self) -> None:
        self._file = Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
        self._domain = f"gui/{os.getuid()}"
        self._job = f"{self._domain}/{_LABEL}"
        self.place = f"the launchd agent {self._file}"

    def is_enabled(self) -> bool:
        return self._file.exists()

    def enable(self, command: Sequence[str]) -> None:
        self._stop()
        agent = {
            "Label": _LABEL,
            "ProgramArguments": list(command),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": 30,
            "ProcessType": "Interactive",  # a reader waits for each answer, so it must not be throttled
        }
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_bytes(plistlib.dumps(agent))
        call("launchctl", "enable", self._job)
        call("launchctl", "bootstrap", self._domain, str(self._file))

    def disable(self) -> None:
        self._stop()
        self._file.unlink(missing_ok=True)

    def _stop(self) -> None:
        """`bootout` may return before the job is gone, and until then it cannot be loaded again."""
        succeeds("launchctl", "bootout", self._job)
        deadline = time.monotonic() + _STOP_SECONDS
        while succeeds("launchctl", "print", self._job) and time.monotonic() < deadline:
            time.sleep(0.2)
