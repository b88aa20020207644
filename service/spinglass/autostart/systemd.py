"""Autostart on Linux: a systemd user unit."""

from collections.abc import Sequence

from platformdirs.unix import Unix

from spinglass.autostart.manager import AutostartError, call, succeeds

_NAME = "spinglass.service"
_SYSTEMCTL = ("systemctl", "--user")
_UNIT = """\
# Written by `spinglass autostart enable`, which will write it again.
[Unit]
Description=spinglass, the service behind the browser extension

[Service]
ExecStart={command}
Restart=on-failure
RestartSec=5
# A wrong setting or a port in use, which another try would not mend.
RestartPreventExitStatus=2
NoNewPrivileges=yes

[Install]
WantedBy=default.target
"""


class UserUnit:
    def __init__(self) -> None:
        self._file = Unix().user_config_path / "systemd" / "user" / _NAME
        self.place = f"the systemd user unit {self._file}"

    def is_enabled(self) -> bool:
        return self._file.exists() and succeeds(*_SYSTEMCTL, "is-enabled", _NAME)

    def enable(self, command: Sequence[str]) -> None:
        if not succeeds(*_SYSTEMCTL, "daemon-reload"):
            raise AutostartError("Autostart needs a systemd user session, and `systemctl --user` finds none.")
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text(_UNIT.format(command=_command_line(command)), encoding="utf-8")
        call(*_SYSTEMCTL, "enable", _NAME)
        call(*_SYSTEMCTL, "restart", _NAME)

    def disable(self) -> None:
        if self._file.exists():
            call(*_SYSTEMCTL, "disable", "--now", _NAME)
            self._file.unlink()
            call(*_SYSTEMCTL, "daemon-reload")


def _command_line(command: Sequence[str]) -> str:
    """The colon keeps `$` as it is. Without `env`, systemd refuses a program with a quote in its path."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n"})
    return " ".join([":env", *(f'"{word.translate(escapes)}"' for word in command)])
