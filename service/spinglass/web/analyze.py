"""`POST /v1/analyze`, and `POST /v1/comments`, which gives a Word file back with its findings."""

import io
from collections.abc import Iterator
from itertools import chain

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct

from spinglass.analysis import Analysis, Offsets
from spinglass.analysis_json import AnalysisJson
from spinglass.batch import Failure, Job, analyze_item
from spinglass.errors import SpinglassError, UsageError
from spinglass.fetch import FetchPolicy
from spinglass.model import Document
from spinglass.pipeline import analyze
from spinglass.readers.formats import read_bytes
from spinglass.readers.html import read_html
from spinglass.readers.items import items_of_stream
from spinglass.readers.page import Page, read_page
from spinglass.readers.record_fields import parse_columns
from spinglass.readers.sniffing import Format, sniff
from spinglass.readers.streams import Stream, open_stream, read_whole
from spinglass.readers.url import read_url
from spinglass.web.bodies import form_body, json_body, json_reply, uploaded_file
from spinglass.web.openapi import JSON, described
from spinglass.web.state import current_state

blueprint = Blueprint("analyze", __name__, url_prefix="/v1")

_SOURCES = ("text", "html", "url", "page")
_DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    domains: tuple[str, ...] | None = None
    genre: str | None = None
    disabled_rules: tuple[str, ...] = ()
    offsets: Offsets = "codepoint"


class AnalyzeRequest(Options, frozen=True):
    text: str | None = None
    html: str | None = None
    url: str | None = None
    page: Page | None = None


class UploadForm(Options, frozen=True):
    format: Format | None = None
    columns: tuple[str, ...] = ()


class CommentsForm(Options, frozen=True):
    mild: bool = False


@blueprint.post("/analyze")
@described(
    "The analysis of exactly one of `text`, `html`, `url`, `page` or `file`; for many texts, one a line",
    {JSON: AnalysisJson, "application/x-ndjson": bytes},
    body=AnalyzeRequest,
    form=UploadForm,
    errors=(422,),
)
def analyze_route() -> Response:
    if request.mimetype == "multipart/form-data":
        return _analyze_upload(form_body(UploadForm))
    asked = json_body(AnalyzeRequest)
    return json_reply(_analysis(document_of(asked), asked).to_dict(asked.offsets))


@blueprint.post("/comments")
@described(
    "A Word file, with its findings as comments", {_DOCX_TYPE: bytes}, form=CommentsForm, errors=(422,)
)
def comments_route() -> Response:
    from spinglass.exports.word import with_comments

    form = form_body(CommentsForm)
    stream, _, format = open_upload()
    if format != "docx":
        raise UsageError("Findings can be written as Word comments only in a DOCX file.")
    data = read_whole(stream)
    analysis = _analysis(read_bytes(data, format=format), form)
    reply = Response(with_comments(data, analysis, current_state().pack, mild=form.mild), mimetype=_DOCX_TYPE)
    reply.headers["Content-Disposition"] = 'attachment; filename="commented.docx"'
    return reply


def document_of(asked: AnalyzeRequest) -> Document:
    given = [name for name in _SOURCES if getattr(asked, name) is not None]
    if len(given) != 1:
        had = " and ".join(given) or "none"
        raise UsageError(f"Give exactly one of {', '.join(_SOURCES)}; the request has {had}.")
    if asked.page is not None:
        return read_page(asked.page)
    if asked.html is not None:
        return read_html(asked.html)
    if asked.url is not None:
        return read_url(asked.url, FetchPolicy.of(current_state().settings))
    return Document(asked.text or "")


def _analyze_upload(form: UploadForm) -> Response:
    """A file of many texts gets JSON Lines, sent as they are made."""
    stream, name, format = open_upload(form.format)
    if format not in ("csv", "jsonl"):
        document = read_bytes(read_whole(stream), format=format)
        return json_reply(_analysis(document, form).to_dict(form.offsets))
    job = Job(form.domains, form.genre, form.disabled_rules, current_state().settings.rules)
    job.check()
    items = items_of_stream(stream, name, parse_columns(form.columns), format)
    first = next(items)
    if first.label == name and isinstance(first.content, SpinglassError):  # the file's fault, not a row's
        raise first.content

    def lines() -> Iterator[bytes]:
        for item in chain([first], items):
            result = analyze_item(job, item)
            data = result.to_dict() if isinstance(result, Failure) else result.to_dict(form.offsets)
            yield msgspec.json.encode(data) + b"\n"

    return Response(lines(), mimetype="application/x-ndjson")


def open_upload(format: Format | None = None) -> tuple[Stream, str, Format]:
    name, data = uploaded_file()
    stream = open_stream(io.BytesIO(data))
    return stream, name, format or sniff(stream.head, name)


def _analysis(document: Document, options: Options) -> Analysis:
    return analyze(document, options.domains, options.genre, options.disabled_rules, current_state().pack)
