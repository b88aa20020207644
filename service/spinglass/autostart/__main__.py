"""What the system runs at login: `spinglass serve`, with the saved settings and a log file."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from spinglass.autostart.manager import AutostartError
from spinglass.autostart.saved import Saved
from spinglass.cli import main
from spinglass.cli.terminal import report_error

_WATCH_SECONDS = 0.5


def _stop_on_change(path: Path, content: bytes) -> None:
    with suppress(FileNotFoundError):
        while path.read_bytes() == content:
            time.sleep(_WATCH_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)


def _serve(saved: Saved, *, watch: bool) -> None:
    sys.stdout = sys.stderr = saved.log.open("w", buffering=1, encoding="utf-8")
    try:
        variables, folder = saved.read()
    except AutostartError as error:
        report_error(str(error))
        sys.exit(2)
    os.environ.update(variables)
    with suppress(OSError):
        os.chdir(folder)
    if watch:
        threading.Thread(
            target=_stop_on_change, args=(saved.path, saved.path.read_bytes()), daemon=True
        ).start()
    main(["serve"], prog_name="spinglass")


if __name__ == "__main__":
    _serve(Saved(Path(sys.argv[1])), watch="--watch" in sys.argv[2:])
