"""Finds the peer that a name stands for, after the user's merges."""

from sqlalchemy import Connection, bindparam, insert, select

from spinglass.library.names import is_surname_only, key_of, tidy
from spinglass.library.schema import aliases, peers

COLLECTIONS = "collections"

_ALIAS = select(aliases.c.name).where(aliases.c.type == bindparam("type"), aliases.c.key == bindparam("key"))
_PEER = select(peers.c.id).where(peers.c.type == bindparam("type"), peers.c.key == bindparam("key"))
_NEW_PEER = insert(peers).returning(peers.c.id)


class Directory:
    """It remembers its answers, so it must not outlive a merge or a transaction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: dict[tuple[str, str], int] = {}

    def spelling(self, type: str, name: str) -> str:
        merged: str | None = self._connection.scalar(_ALIAS, {"type": type, "key": key_of(name)})
        return merged or tidy(name) or ""

    def find(self, type: str, name: str) -> int | None:
        return self._id(type, key_of(self.spelling(type, name)))

    def enter(self, type: str, name: str) -> int:
        if (type, name) not in self._known:
            spelling = self.spelling(type, name)
            self._known[type, name] = self._enter(type, key_of(spelling), spelling)
        return self._known[type, name]

    def speaker(self, name: str, told: dict[str, str]) -> str:
        """The name that a text's speaker goes by. `told` is who the user says that its speakers are."""
        meant = _told(name, told)
        if meant is None and is_surname_only(name):
            return tidy(name) or ""
        return self.spelling("speakers", meant or name)

    def enter_speaker(self, name: str, item_id: int, told: dict[str, str]) -> int:
        meant = _told(name, told)
        if meant is None and is_surname_only(name):
            return self._enter("speakers", f"{key_of(name)}\n{item_id}", tidy(name) or "", item_id)
        return self.enter("speakers", meant or name)

    def _id(self, type: str, key: str) -> int | None:
        found: int | None = self._connection.scalar(_PEER, {"type": type, "key": key})
        return found

    def _enter(self, type: str, key: str, name: str, item_id: int | None = None) -> int:
        row = {"type": type, "key": key, "name": name, "item_id": item_id}
        return self._id(type, key) or self._connection.execute(_NEW_PEER, row).scalar_one()


def _told(name: str, told: dict[str, str]) -> str | None:
    return next((meant for said, meant in told.items() if key_of(said) == key_of(name)), None)
