"""The routes under `/v1/rankings`."""

from typing import get_args

from flask import Blueprint, Response

from spinglass.library.peers import PassageQuery, Passages, Peer, PeerQuery, describe_peer, passages_of
from spinglass.library.rankings import Ranking, RankQuery, rank
from spinglass.library.values import PeerType
from spinglass.web.bodies import json_reply, query_of
from spinglass.web.openapi import described
from spinglass.web.state import current_state

blueprint = Blueprint("rankings", __name__, url_prefix="/v1/rankings")

TYPE = f"<any({', '.join(get_args(PeerType))}):type>"
_PATH = {"type": PeerType}


@blueprint.get(f"/{TYPE}")
@described("A page of one peer type's ranking", Ranking, query=RankQuery, path=_PATH, errors=(503,))
def ranking_route(type: PeerType) -> Response:
    state = current_state()
    return json_reply(rank(state.library, type, query_of(RankQuery), state.pack.hash))


@blueprint.get(f"/{TYPE}/<int:id>")
@described("A peer's standing, usual moves and trend", Peer, query=PeerQuery, path=_PATH, errors=(503,))
def peer_route(type: PeerType, id: int) -> Response:
    state = current_state()
    return json_reply(describe_peer(state.library, type, id, query_of(PeerQuery), state.pack.hash))


@blueprint.get(f"/{TYPE}/<int:id>/passages")
@described(
    "The marked passages behind a peer's figure", Passages, query=PassageQuery, path=_PATH, errors=(503,)
)
def passages_route(type: PeerType, id: int) -> Response:
    state = current_state()
    return json_reply(passages_of(state.library, type, id, query_of(PassageQuery), state.pack.hash))
