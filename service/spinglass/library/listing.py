"""Lists and searches the items and collections, and gives one item whole."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, func, select

from spinglass.library import records
from spinglass.library.database import Library
from spinglass.library.filters import PAGE_SIZE, Count, Filter, Limit, chosen_items
from spinglass.library.names import fold, tidy
from spinglass.library.rankings import AnySelect, Order
from spinglass.library.schema import ALL_READERS, contents, credits, items, peers, scores, shelves
from spinglass.library.values import RULES, KeptRun, Labels

ItemSort = Literal["saved", "date", "title", "score", "words"]

_SCORED = items.outerjoin(scores, (scores.c.item_id == items.c.id) & (scores.c.reader == ALL_READERS))


class ItemQuery(Filter, frozen=True, kw_only=True):
    search: str | None = None  # each word must be in the title, outlet, URL, authors, topics or text
    sort: ItemSort = "saved"
    order: Order | None = None  # by default titles rise and the rest fall
    limit: Limit = PAGE_SIZE
    offset: Count = 0


class Summary(Labels, frozen=True, kw_only=True):
    id: int
    name: str  # the title, or what stands in for one
    kind: str
    saved: str
    words: int
    score: float | None  # the ranked score; None for a text that could not be judged
    pack_hash: str | None


class Listing(Struct, frozen=True):
    total: int
    offset: int
    limit: int
    items: list[Summary]


class Credit(Struct, frozen=True):
    type: str
    id: int
    name: str


class ListedRun(KeptRun, frozen=True, kw_only=True):
    counted: bool  # whether it is part of the ranked score


class Details(Summary, frozen=True, kw_only=True):
    peers: list[Credit]
    analysis: dict[str, Any]  # of the runs that count, whole, with the corrected metadata
    runs: list[ListedRun]


class Collection(Struct, frozen=True):
    name: str
    items: int


def list_items(library: Library, query: ItemQuery) -> Listing:
    by = {
        "saved": items.c.id,
        "date": items.c.published,
        "title": items.c.search,
        "score": scores.c.score,
        "words": items.c.words,
    }[query.sort]
    falling = (query.order or ("asc" if query.sort == "title" else "desc")) == "desc"
    order = (by.desc().nulls_last(), items.c.id.desc()) if falling else (by.asc().nulls_last(), items.c.id)
    with library.reading() as connection:
        chosen = chosen_items(connection, query, items.c.id, items.c.published)
        for word in (tidy(query.search) or "").split():
            in_text = select(contents.c.item_id).where(contents.c.text.icontains(word, autoescape=True))
            chosen.append(items.c.search.contains(fold(word), autoescape=True) | items.c.id.in_(in_text))
        total = connection.execute(select(func.count()).select_from(items).where(*chosen)).scalar_one()
        page = select(items.c.id).select_from(_SCORED).where(*chosen).order_by(*order)
        ids = connection.scalars(page.limit(query.limit).offset(query.offset)).all()
        rows = connection.execute(_summaries().where(items.c.id.in_(ids)).order_by(*order))
        return Listing(total, query.offset, query.limit, [_summary(row) for row in rows])


def item_ids(library: Library, within: Filter) -> list[int]:
    with library.reading() as connection:
        chosen = chosen_items(connection, within, items.c.id, items.c.published)
        return list(connection.scalars(select(items.c.id).where(*chosen).order_by(items.c.id)))


def describe_item(library: Library, item_id: int) -> Details:
    with library.reading() as connection:
        record = records.load(connection, item_id)
        summary = _summary(connection.execute(_summaries().where(items.c.id == item_id)).one())
        credited = _credited(connection, item_id)
    latest = record.latest_runs()
    counted = [run for run in latest.values() if run.analysis["pack"]["hash"] == summary.pack_hash]
    analysis = latest[RULES].analysis
    stated = {name: getattr(summary, name) for name in ("title", "publication", "published", "url")}
    document = {**stated, "authors": list(summary.authors), "text": record.document.text}
    return Details(
        **asdict(summary),
        peers=credited,
        analysis={
            **analysis,
            "document": {**analysis.get("document", {}), **document},
            "runs": [run.analysis for run in counted if run.reader != RULES],
            "ranked_score": summary.score,
        },
        runs=[ListedRun(**asdict(run), counted=any(run is one for one in counted)) for run in record.runs],
    )


def list_collections(library: Library) -> list[Collection]:
    query = select(peers.c.name, func.count()).join(shelves, shelves.c.collection_id == peers.c.id)
    with library.reading() as connection:
        rows = connection.execute(query.group_by(peers.c.id, peers.c.name))
        return sorted((Collection(*row) for row in rows), key=lambda one: fold(one.name))


def _summaries() -> AnySelect:
    columns = (*items.c["id", "title", "kind", "saved", "words"], scores.c.score, scores.c.pack_hash)
    return select(*columns, contents.c.labels).select_from(_SCORED.join(contents))


def _summary(row: Any) -> Summary:
    own = {name: getattr(row, name) for name in ("id", "kind", "saved", "words", "score", "pack_hash")}
    return Summary(**asdict(records.labels_of(row.labels)), **own, name=row.title)


def _credited(connection: Connection, item_id: int) -> list[Credit]:
    query = select(peers.c.type, peers.c.id, peers.c.name).join(credits, credits.c.peer_id == peers.c.id)
    rows = connection.execute(query.where(credits.c.item_id == item_id).distinct())
    return sorted((Credit(*row) for row in rows), key=lambda credit: (credit.type, credit.name))
