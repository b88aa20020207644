"""Format 1. It is released: never edit it, and import nothing that may change."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _keys(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name, kind in kinds.items()]


def _columns(kind: Any, names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def _serial() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _item(**options: Any) -> sa.Column[int]:
    return sa.Column("item_id", sa.Integer, sa.ForeignKey("items.id", ondelete="CASCADE"), **options)


def _clustered(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(name, *columns, sqlite_with_rowid=False)


def upgrade() -> None:
    number, big, text = sa.Integer, sa.BigInteger, sa.Text
    op.create_table(
        "items",
        _serial(),
        *_columns(text, "kind saved fingerprint search"),
        *_columns(number, "words"),
        *_columns(text, "address title publication published", nullable=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "contents",
        _item(primary_key=True, autoincrement=False),
        *_columns(text, "genre", nullable=True),
        *_columns(text, "labels document text"),
    )
    op.create_table(
        "runs",
        _serial(),
        _item(nullable=False),
        *_columns(text, "reader status created pack_version pack_hash engine"),
        *_columns(sa.Boolean, "standard"),
        *_columns(sa.LargeBinary, "analysis"),
    )
    op.create_table("aliases", *_keys(type=text, key=text), *_columns(text, "name"))
    op.create_table(
        "peers",
        _serial(),
        *_columns(text, "type key name"),
        *_columns(number, "item_id", nullable=True),
        sa.UniqueConstraint("type", "key", name="peers_by_key"),
        sqlite_autoincrement=True,
    )
    op.create_table("profiles", _serial(), *_columns(text, "reader pack_version pack_hash categories"))
    _clustered("shelves", *_keys(item_id=number, collection_id=number))
    _clustered(
        "credits",
        *_keys(type=text, peer_id=number, item_id=number, profile_id=number),
        *_columns(number, "voice"),
        *_columns(big, "words findings"),
        *_columns(text, "published", nullable=True),
    )
    _clustered(
        "moves",
        *_keys(item_id=number, profile_id=number, voice=number, category=text, rule=text),
        *_columns(big, "findings"),
    )
    _clustered(
        "tallies",
        *_keys(collection_id=number, type=text, peer_id=number, profile_id=number),
        *_columns(big, "texts words findings words_words words_findings findings_findings"),
    )
    _clustered(
        "category_tallies",
        *_keys(collection_id=number, type=text, category=text, peer_id=number, profile_id=number),
        *_columns(big, "findings"),
    )
    _clustered(
        "scores",
        *_keys(item_id=number, reader=text),
        *_columns(text, "kind pack_hash"),
        *_columns(sa.Double, "score"),
        *_columns(number, "words findings categories"),
    )
    for name, columns in {
        "items_by_fingerprint": "fingerprint",
        "items_by_address": "address",
        "items_by_date": "published",
        "runs_by_item": "item_id",
        "shelves_by_collection": "collection_id item_id",
        "credits_by_item": "item_id",
        "moves_by_category": "category",
        "scores_in_order": "kind reader pack_hash score item_id words",
    }.items():
        op.create_index(name, name.partition("_")[0], columns.split())
    for table, column in (("tallies", "texts"), ("category_tallies", "findings")):
        spent = sa.text(f"{column} = 0")
        op.create_index(f"{table}_spent", table, [column], sqlite_where=spent, postgresql_where=spent)
