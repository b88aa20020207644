"""The servers of the browser tests: a website, and a relay that shows what the extension sends."""

import json
import threading
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import urlsplit

# As strict as a site can be while it keeps its own styles, scripts and frames.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; frame-src 'self'; img-src data:"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not (answer := self.server.answer(self, body)):
            return
        status, headers, content = answer
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_OPTIONS = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        with self:
            yield self
            self.shutdown()


class Site(_Server):
    """Serves as `localhost`: our permission for 127.0.0.1 would hide a missing `activeTab`."""

    def __init__(self):
        super().__init__()
        self._files = {}
        self._numbers = count(1)

    def publish(self, content, path=None, *, host="localhost", policy=POLICY):
        """The URL at which `content` is now served."""
        path = path or f"/news/story-{next(self._numbers)}"
        kind = "text/javascript" if path.endswith(".js") else "text/html"
        headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Security-Policy": policy}
        if content[:5] == b"%PDF-":
            headers = {"Content-Type": "application/pdf"}
        self._files[path] = (200, headers, content.encode() if isinstance(content, str) else content)
        return f"http://{host}:{self.server_port}{path}"

    def answer(self, request, _body):
        return self._files.get(request.path, (204, {}, b""))


class Relay(_Server):
    """Passes requests on to the real service, and keeps each analysis with the request for it."""

    def __init__(self, service):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self._service = urlsplit(service).netloc
        self.gate = threading.Event()  # cleared, it holds analyses back
        self.reset()

    def reset(self):
        self.requests = []
        self.answers = []
        self.posted = {}  # the bodies sent to other routes, by path
        self.models = []  # to claim in the answer of /v1/second-reader
        self.is_down = False
        self.cuts = 0  # how many of the next analyses get no answer
        self.health = {}  # fields to change in the answer of /v1/health
        self.gate.set()

    def answer(self, request, body):
        if self.is_down:
            return None
        if self.cuts and request.path == "/v1/analyze" and request.command == "POST":
            self.cuts -= 1
            return None
        # A request that is under way at a reset belongs to the test before.
        requests, answers, posted = self.requests, self.answers, self.posted
        connection = HTTPConnection(self._service)
        connection.request(request.command, request.path, body, {**request.headers, "Host": self._service})
        response = connection.getresponse()
        content = response.read()
        connection.close()
        if request.path == "/v1/health" and self.health:
            content = json.dumps(json.loads(content) | self.health).encode()
        if (request.command, request.path) == ("GET", "/v1/second-reader") and self.models:
            content = json.dumps({"models": self.models}).encode()
        if (request.command, request.path) == ("POST", "/v1/analyze"):
            requests.append(json.loads(body))
            self.gate.wait()
            answers.append(json.loads(content))
        elif request.command == "POST":
            posted.setdefault(request.path, []).append(json.loads(body))
        headers = {name: value for name, value in response.getheaders() if name.lower() != "content-length"}
        return response.status, headers, content
