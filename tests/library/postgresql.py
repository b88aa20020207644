"""Starts a real PostgreSQL for the tests, on a socket in a folder of its own."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH; or None."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    return Path(found[0]).resolve().parent if found else None


@contextmanager
def running_postgresql():
    """Gives the URL of its first database."""
    with TemporaryDirectory(prefix="spinglass-pg-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # the server refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        data = ["-D", f"{folder}/data"]
        setup = ["--username=spinglass", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs() / "initdb", *data, *setup], check=True, capture_output=True, **options)
        log = Path(folder, "log")
        command = [programs() / "postgres", *data, "-k", folder, "-h", "", "-p", "5432", "-F"]
        with log.open("w") as errors, subprocess.Popen(command, stderr=errors, **options) as server:
            try:
                while subprocess.run(
                    [programs() / "pg_isready", "-q", "-h", folder, "-p", "5432"]
                ).returncode:
                    with suppress(subprocess.TimeoutExpired):
                        raise AssertionError(f"PostgreSQL ended with {server.wait(0.1)}: {log.read_text()}")
                yield f"postgresql://spinglass@/postgres?host={folder}&port=5432"
            finally:
                server.send_signal(signal.SIGQUIT)  # at once: its data is about to be deleted
