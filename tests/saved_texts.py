"""A small library's worth of made-up stories, as bodies for `/v1/library/save`."""

from typing import get_args

from spinglass.library.values import PeerType

TYPES = get_args(PeerType)
MARKUP = '"><img src=x onerror=alert(1)></script>'

_EXPERTS = "Experts agree that the wall will not last."
_QUOTE = "“We must act before it is too late,” Maren Holt said."
_SOURCES = "One firm has bid, according to people familiar with the matter."


def _story(title, marked, author, outlet, date, topic, *collections):
    plain = (f"On day {day} the crew at Halden laid {day + 11} metres of stone." for day in range(1, 22))
    return {
        "text": "\n\n".join((title, *marked, *plain)),
        "title": title,
        "authors": [author],
        "publication": outlet,
        "published": date,
        "topics": [topic],
        "collections": collections,
    }


_STUDY = "Harbour study"
STORIES = [
    _story("Sea wall", [_EXPERTS, _SOURCES, _QUOTE], "Ivo Brandt", "Courier", "2031-01-10", "Floods", _STUDY),
    _story("Toll plan", [_EXPERTS], "Ivo Brandt", "Courier", "2031-03-05", "Transport", _STUDY),
    _story("Ferry fares", [], "I. Brandt", "Quay Post", "2031-02-14", "Transport"),
    _story(MARKUP, [], MARKUP, MARKUP, None, MARKUP, MARKUP) | {"text": f"{_EXPERTS} {MARKUP}"},
]
