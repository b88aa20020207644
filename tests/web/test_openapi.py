"""`/v1/openapi.json` describes the routes that there are, and the replies that they give."""

import re
from pathlib import Path

import httpx
import jsonschema_rs
import pytest

from spinglass.web import create_app

ARTICLE = (Path(__file__).parents[1] / "readers" / "samples" / "article.docx").read_bytes()
TEXT = "🌊 Experts agree that the wall will fall. “It is a reckless plan,” Maren Holt said."


@pytest.fixture(scope="module")
def api(service):
    with httpx.Client(base_url=service, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def spec(api):
    return api.get("/v1/openapi.json").json()


def operations(spec):
    return {(method, path): one for path, listed in spec["paths"].items() for method, one in listed.items()}


def faults(spec, schema, value):
    """Judged with every object closed, so that a key which the description lacks is a fault too."""
    named = {
        name: {"additionalProperties": False, **one} if "properties" in one else one
        for name, one in spec["components"]["schemas"].items()
    }
    validator = jsonschema_rs.Draft202012Validator({**schema, "components": {"schemas": named}})
    return [error.message for error in validator.iter_errors(value)]


def test_it_lists_every_real_route_and_no_other(spec):
    real = {
        (method.lower(), re.sub(r"<(?:[^<>]*:)?(\w+)>", r"{\1}", rule.rule))
        for rule in create_app().url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert set(operations(spec)) == real
    assert {("post", "/v1/analyze"), ("get", "/guide/{rule}")} <= real


def test_every_route_says_what_it_does_and_every_api_route_describes_itself(spec):
    listed = operations(spec)
    assert [key for key, one in listed.items() if not one["summary"]] == []
    assert len({one["operationId"] for one in listed.values()}) == len(listed)
    app = create_app()
    api_views = {rule.rule: app.view_functions[rule.endpoint] for rule in app.url_map.iter_rules()}
    assert [
        path for path, view in api_views.items() if "/v1/" in path and not hasattr(view, "description")
    ] == []


def test_its_schemas_are_valid_and_every_reference_resolves(spec, api):
    schemas = spec["components"]["schemas"]
    assert [name for name, schema in schemas.items() if not jsonschema_rs.meta.is_valid(schema)] == []
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', api.get("/v1/openapi.json").text)) <= set(
        schemas
    )


@pytest.mark.parametrize(
    ("method", "path", "sent", "status"),
    [
        ("get", "/v1/health", {}, 200),
        ("get", "/v1/rules", {}, 200),
        ("get", "/v1/rules", {"headers": {"Origin": "https://site.example"}}, 403),
        ("post", "/v1/analyze", {"json": {"text": TEXT, "offsets": "utf16"}}, 200),
        ("post", "/v1/analyze", {"json": {"text": "Tolls cause traffic.", "genre": "claim"}}, 200),
        ("post", "/v1/analyze", {"json": {"text": ""}}, 200),
        ("post", "/v1/analyze", {"files": {"file": ("a.docx", ARTICLE)}}, 200),
        ("post", "/v1/analyze", {"files": {"file": ("a.csv", b"text\nOne.\n")}}, 200),
        ("post", "/v1/analyze", {"files": {"file": ("a.docx", ARTICLE[:200])}}, 422),
        ("post", "/v1/analyze", {"json": {}}, 400),
        ("post", "/v1/analyze", {"content": "text"}, 415),
        ("post", "/v1/comments", {"files": {"file": ("a.docx", ARTICLE)}}, 200),
        ("post", "/v1/report", {"json": {"texts": [{"id": 1, "error": {"code": "a", "message": "b"}}]}}, 200),
        ("get", "/guide", {}, 200),
    ],
)
def test_real_requests_and_replies_are_as_described(api, spec, method, path, sent, status):
    operation = spec["paths"][path][method]
    reply = api.request(method, path, **sent)
    assert reply.status_code == status
    content = operation["responses"][str(status)]["content"][reply.headers["Content-Type"].partition(";")[0]]
    if reply.headers["Content-Type"] == "application/json":
        assert faults(spec, content["schema"], reply.json()) == []
    if "json" in sent:
        assert (
            faults(spec, operation["requestBody"]["content"]["application/json"]["schema"], sent["json"])
            == []
        )


def test_a_reply_with_an_undescribed_key_would_be_noticed(api, spec):
    schema = spec["paths"]["/v1/health"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    assert faults(spec, schema, {**api.get("/v1/health").json(), "uptime": 1})
