"""Stands in for `systemctl` and `launchctl`, which would change the login of whoever runs the tests.

It starts what the unit or agent says, with as bare an environment as a login gives.
"""

import os
import plistlib
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

HOME = Path.home()
UNIT = HOME / ".config/systemd/user/spinglass.service"
ENABLED = HOME / "enabled"
PID = HOME / "pid"


def start(command):
    bare = {name: os.environ[name] for name in ("HOME", "PATH", "XDG_CACHE_HOME")}
    quiet = subprocess.DEVNULL
    PID.write_text(str(subprocess.Popen(command, env=bare, cwd=HOME, stdout=quiet, stderr=quiet).pid))


def stop(pid_file=PID):
    if not pid_file.exists():
        return
    pid = pid_file.read_text()
    pid_file.unlink()
    if _is_ours(pid):
        os.kill(int(pid), signal.SIGTERM)
    while _is_ours(pid):
        time.sleep(0.05)


def _is_ours(pid):
    try:
        return "spinglass.autostart" in psutil.Process(int(pid)).cmdline()
    except psutil.Error:
        return False


def main(arguments):
    match arguments:
        case ["--user", "daemon-reload"] | ["enable", _]:
            pass
        case ["--user", "enable", UNIT.name]:
            ENABLED.touch()
        case ["--user", "is-enabled", UNIT.name]:
            return not ENABLED.exists()
        case ["--user", "restart", UNIT.name]:
            stop()
            start(shlex.split(re.search("ExecStart=:(.*)", UNIT.read_text())[1].replace("%%", "%")))
        case ["--user", "disable", "--now", UNIT.name]:
            stop()
            ENABLED.unlink()
        case ["bootstrap", _, agent]:
            start(plistlib.loads(Path(agent).read_bytes())["ProgramArguments"])
        case ["bootout", _]:
            stop()
        case ["print", _]:
            return not PID.exists()
        case _:
            return f"Unknown command {arguments}"
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
