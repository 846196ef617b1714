"""Search: keywords and meaning together."""

from dataclasses import dataclass, replace
from datetime import datetime

from third_brain.search.index import Index
from third_brain.search.keywords import terms
from third_brain.settings import Settings
from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.thought import CURRENT, EVERYTHING, Filter, Thought


@dataclass(frozen=True)
class Hit:
    thought: Thought
    score: float  # orders hits; not comparable between searches
    similarity: float  # cosine, 0 without vectors
    is_relevant: bool  # good enough to be shown as an answer
    passage: str  # the part of a long thought that matched; all of a short one


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    caveat: str | None = None  # for the owner, when only keywords could be searched


class Finder:
    def __init__(self, settings: Settings, database: Database, index: Index) -> None:
        self._database = database
        self._index = index

    def search(self, query: str, where: Filter = EVERYTHING, *, limit: int = 10, now: datetime) -> Results:
        """The nearest thoughts, best first. Retired and Cancelled ones only when `where` names them."""
        self._index.catch_up()
        rows = self._database.read(
            "search_candidates",
            terms=terms(query),
            model=self._index.embeddings.name,
            embedding=self._index.embeddings.one(query),
            filter=replace(where, statuses=where.statuses or CURRENT),
            limit=limit,
        )
        hits = [
            Hit(
                thought,
                row["similarity"] + 0.1 * row["terms"],
                row["similarity"],
                bool(row["terms"]) or row["similarity"] > 0.3,
                thought.content,
            )
            for row in rows
            for thought in [thoughts.from_row(row["thought"])]
        ]
        return Results(sorted(hits, key=lambda hit: -hit.score)[:limit])

    def related(self, thought: Thought, where: Filter = EVERYTHING, *, limit: int = 5) -> list[Hit]:
        """The thoughts nearest in meaning to this one, itself left out."""
        hits = self.search(thought.content, where, limit=limit + 1, now=thought.created_at).hits
        return [hit for hit in hits if hit.thought.seq_id != thought.seq_id][:limit]
