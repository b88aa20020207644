"""A stand-in for SearXNG on loopback, after docs.searxng.org/dev/search_api, and a story to search for."""

import json
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from tests.doors import website

RATINGS = """source,bias,factual_reporting
courier.example,left-center,high
beacon.example,left,high
lantern.example,left-center,mixed
ledger.example,right-center,high
sentinel.example,right,mixed
bugle.example,right,low
rumour.example,neutral,low
wire.example,neutral,high
"""
HEADLINE = "Halden council votes for harbour toll"
BODY = """Halden council voted on Tuesday for a harbour toll on every lorry that uses the north quay.

The toll will pay for dredging the harbour, said Maren Holt, who chairs the council's transport committee.
Hauliers told the council that the toll would send freight to other ports, and that dredging could wait.

The harbour has not been dredged for twelve years. The council will review the toll after its first winter,
and lorries that carry fish from the quay will pay half."""
RETOLD = """Lorries using the north quay at Halden face a toll from spring, after a council vote.

Maren Holt told the council that the harbour needs dredging and that the toll is the only way to pay for it.
Hauliers fear that freight will leave the harbour, said Ida Brandt of their union."""


def story(outlet="courier.example", body=BODY, headline=HEADLINE):
    """A line of JSON Lines."""
    url = f"https://www.{outlet}/toll"
    return json.dumps({"title": headline, "text": f"{headline}\n\n{body}", "url": url, "date": "2031-03-04"})


def result(host, title="Harbour toll agreed in Halden", content="The council voted on Tuesday.", **more):
    url = f"https://{host}/harbour-toll"
    return {"url": url, "title": title, "content": content, "engine": "one", "publishedDate": None, **more}


class _AnySearch(dict):
    def get(self, path, default):
        return self["search"] if urlsplit(path).path == "/search" else default


@contextmanager
def searxng(*answers, formats=("html", "json"), silent=()):
    """Each search takes the next answer: a list of results, (status, headers, body), or a function to wait
    on. After the last, results are empty. Gives the server, with the parameters that it was `asked`.
    """
    left = list(answers)

    def search(handler):
        asked = {name: values[-1] for name, values in parse_qs(urlsplit(handler.path).query).items()}
        server.asked.append(asked)
        answer = left.pop(0) if left else []
        if callable(answer):
            answer()
            return
        if asked.get("format", "html") not in formats:
            answer = (403, {"Content-Type": "text/html"}, b"<h1>Forbidden</h1>")
        # The limiter takes a request without these for a bot's.
        elif not (
            "text/html" in handler.headers["Accept"]
            and "gzip" in handler.headers["Accept-Encoding"]
            and handler.headers["Accept-Language"]
        ):
            answer = (429, {}, b"Too Many Requests")
        elif isinstance(answer, list):
            reply = {"query": asked["q"], "results": answer, "answers": [], "unresponsive_engines": silent}
            answer = (200, {"Content-Type": "application/json"}, json.dumps(reply).encode())
        status, headers, body = answer
        handler.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(body)

    with website(_AnySearch(search=search)) as server:
        server.asked = []
        yield server
