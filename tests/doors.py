"""The ways in that a user has: the command, and a small website for it to fetch from."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from click.testing import CliRunner

from spinglass.cli import main


def run(*arguments, input=None, **environment):
    """`spinglass ARGUMENTS`, in this process."""
    return CliRunner().invoke(main, list(map(str, arguments)), input, environment, catch_exceptions=False)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@contextmanager
def website(routes):
    """Serve on loopback. A route is (status, headers, body), or a function that answers by itself.

    Gives the server, with its `url` and the `requests` that it got.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self)
            route = routes.get(self.path, (404, {}, b""))
            with suppress(ConnectionError):
                if callable(route):
                    route(self)
                    return
                status, headers, body = route
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
