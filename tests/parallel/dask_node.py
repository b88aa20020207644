"""Dask's own `dask scheduler` and `dask worker`, in a process that can reach nothing but loopback."""

import sys

from dask.__main__ import main


def refuse_other_hosts(event, arguments):
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise RuntimeError(f"Dask tried to reach {arguments[1]}")


if __name__ == "__main__":
    sys.addaudithook(refuse_other_hosts)
    main()
