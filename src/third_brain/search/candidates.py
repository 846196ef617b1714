"""Gathering the thoughts worth ranking: the best by words, the nearest by meaning, and their neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from third_brain.models.embeddings import Vectors
from third_brain.search.query import Query, Term
from third_brain.search.ranking import TOLD_WITHIN
from third_brain.store import search as stored
from third_brain.store.database import Database
from third_brain.store.search import Candidate
from third_brain.thought import CURRENT, Filter

_FEWEST = 20
_POSTINGS_READ = 2000
_LENDERS = 15


@dataclass(frozen=True)
class Gathered:
    candidates: list[Candidate]
    is_all: bool  # that the filter allows


class Gatherer:
    """Finds those best by words on being made, as that can be done while the query is being embedded."""

    def __init__(self, database: Database, query: Query, terms: Sequence[Term], where: Filter, limit: int) -> None:
        self._database = database
        self._query = query
        self._terms = terms
        self._where = current(where)
        self._wanted = max(_FEWEST, 2 * limit)
        self._by_words = self._best_worded(self._where)

    def gather(self, model: str, vector: "Vectors | None") -> Gathered:
        def within(where: Filter, by_words: Sequence[int]) -> list[Candidate]:
            terms = [term.term for term in self._terms]
            return stored.candidates(
                self._database, where, model, vector, self._wanted, terms=terms, by_words=by_words, lenders=_LENDERS
            )

        anywhere = within(self._where, self._by_words)
        timely = [it for days in self._days_named(anywhere) for it in within(days, self._best_worded(days))]
        distinct = {it.seq_id: it for it in anywhere + timely}
        return Gathered(list(distinct.values()), is_all=len(distinct) < self._wanted)

    def _best_worded(self, where: Filter) -> list[int]:
        return stored.best_worded(self._database, where, reading_plan(self._terms), self._wanted)

    def _days_named(self, found: Sequence[Candidate]) -> Iterator[Filter]:
        """What was said, and what is due, in the query's days is looked for apart, as it might be crowded out."""
        query, where = self._query, self._where
        has_days = any((where.created_from, where.created_before, where.due_from, where.due_to))
        if has_days or not query.past or not query.coming:
            return
        start, end = query.span(query.past)
        end += TOLD_WITHIN
        if not all(start.timestamp() <= it.created_at < end.timestamp() for it in found):
            yield replace(where, created_from=start, created_before=end)
        if where.has_stated_date is not False:
            yield replace(where, due_from=query.coming.first, due_to=query.coming.last, has_stated_date=True)


def current(where: Filter) -> Filter:
    """Retired and Cancelled thoughts are searched only when a filter names them."""
    return replace(where, statuses=where.statuses or CURRENT)


def reading_plan(terms: Sequence[Term]) -> list[dict[str, object]]:
    """How many postings to read of each term. Rare terms are read whole, and leave the rest to the common ones."""
    most, left = {}, _POSTINGS_READ
    for place, term in enumerate(sorted(terms, key=lambda it: it.holders)):
        most[term] = left // (len(terms) - place)
        left -= min(most[term], term.holders)
    return [{"term": term.term, "rarity": term.rarity, "most": most[term]} for term in terms]
