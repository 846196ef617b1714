"""Reading the search index."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from third_brain.store import inbox, index
from third_brain.store.database import Database
from third_brain.thought import Filter

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Survey:
    embedder: Mapping[str, str]
    dimensions: int | None  # of the vectors stored for it
    size: int  # thoughts that have keywords; an estimate in a large brain
    counts: Mapping[str, int]  # how many of them hold each term that was asked about, if any do
    lacking_keywords: int
    lacking_vectors: int


class Candidate(NamedTuple):
    seq_id: int
    cosine: float
    position: int | None  # of the nearest passage; None without vectors
    weights: Sequence[int]  # in hundredths, for each term asked about
    traits: Sequence[Any] | None
    thread: str | None
    status: str
    created_at: float  # seconds since 1970
    stated_date: str | None


def survey(database: Database, terms: Sequence[str], backlog_cap: int) -> Survey:
    return Survey(**database.read("survey_index", terms=terms, backlog_cap=backlog_cap))


def terms_like(database: Database, terms: Collection[str], prefix: str | None) -> dict[str, int]:
    """How many thoughts hold each of these terms, and the first term that starts with the prefix."""
    return dict(database.read("terms_like", terms=list(terms), prefix=prefix))


def best_worded(database: Database, where: Filter, plan: Sequence[Mapping[str, object]], limit: int) -> list[int]:
    return list(database.read("best_worded_thoughts", terms=plan, filter=where, limit=limit)) if plan else []


def candidates(
    database: Database,
    where: Filter,
    model: str,
    vector: "NDArray[np.float32] | None",
    limit: int,
    *,
    terms: Sequence[str] = (),
    by_words: Sequence[int] = (),
    lenders: int = 0,
) -> list[Candidate]:
    """Up to `limit` by meaning, those in `by_words`, and the neighbours of the first `lenders` of each."""
    rows = database.read(
        "search_candidates",
        terms=terms,
        by_words=by_words,
        model=model,
        vector=None if vector is None else index.written(vector),
        filter=where,
        limit=limit,
        lenders=lenders,
    )
    return [Candidate(*row) for row in rows]


def exchanges_mentioning(
    database: Database, fragments: Sequence[str], since: datetime | None, until: datetime, limit: int
) -> list[inbox.Entry]:
    rows = database.read("exchanges_mentioning", fragments=fragments, since=since, until=until, limit=limit)
    return [inbox.from_row(row) for row in rows]
