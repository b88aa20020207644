"""What the routes share: the settings and the pack, both fixed when the app is made."""

from typing import NamedTuple

from flask import current_app

from spinglass.pack.pack import Pack
from spinglass.settings import Settings


class State(NamedTuple):
    settings: Settings
    pack: Pack


def current_state() -> State:
    state: State = current_app.extensions["spinglass"]
    return state
