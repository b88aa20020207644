"""gunicorn's threaded worker, mended so that a client which is slow to hang up stalls no other."""

import socket
from contextlib import suppress
from typing import Any

from gunicorn import util
from gunicorn.workers.gthread import ThreadWorker


class Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> Any:
        """gunicorn waits up to 2 s for each client to close, on the one thread that accepts connections.

        Here the request's own thread does the waiting, and leaves a socket that reads as ended.
        """
        outcome = super().handle(conn)
        if outcome is False and hasattr(util, "close_graceful"):  # an older gunicorn does not wait
            with suppress(OSError):
                util.close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return outcome
