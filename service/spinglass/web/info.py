"""The routes that describe the service: its health and its rules."""

from flask import Blueprint, Response

from spinglass.version import __version__
from spinglass.web.bodies import json_reply
from spinglass.web.state import current_state

# Rises only with a change that an older extension could not follow.
API_VERSION = 1

blueprint = Blueprint("info", __name__, url_prefix="/v1")


@blueprint.get("/health")
def health() -> Response:
    pack = current_state().pack
    versions = {"version": pack.version, "hash": pack.hash}
    return json_reply({"status": "ok", "service": __version__, "api": API_VERSION, "pack": versions})


@blueprint.get("/rules")
def rules() -> Response:
    return json_reply(current_state().pack.to_dict())
