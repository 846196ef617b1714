"""Search: keywords and meaning together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from third_brain.errors import ModelUnavailable
from third_brain.models.embeddings import Embeddings, Vectors
from third_brain.search import conversations, passages, ranking, relevance
from third_brain.search.calibration import DEFAULT, Scales
from third_brain.search.index import FEW, Index
from third_brain.search.query import Query, Term, parse, reading_plan, tidied
from third_brain.search.ranking import Scored
from third_brain.search.relevance import Fit
from third_brain.search.spelling import Speller
from third_brain.settings import Settings
from third_brain.store import search as stored
from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.store.inbox import Entry
from third_brain.store.search import Candidate, Survey
from third_brain.thought import CURRENT, EVERYTHING, Filter, Thought

_MOST_HITS = 10_000_000  # more than any brain holds, and few enough for SQL's integers
_FEWEST_CANDIDATES = 32
_LENDERS = 15
_OTHER_DIMENSIONS = "Searched by keyword only: the embedder has changed. Run `third-brain reembed --missing`."
_STILL_INDEXING = "Some thoughts are not indexed yet. `third-brain reembed --missing` finishes that now."


@dataclass(frozen=True)
class Hit:
    thought: Thought
    score: float  # orders hits; not comparable between searches
    similarity: float  # cosine, on the default embedder's scale; 0 without vectors
    fit: Fit
    passage: str  # the part of a long thought that matched; all of a short one

    @property
    def is_relevant(self) -> bool:
        """Worth showing."""
        return self.fit >= Fit.RELATED

    @property
    def is_answer(self) -> bool:
        """Likely to hold what was asked for, and not just to be about the same person or subject."""
        return self.fit == Fit.ANSWER


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    caveat: str | None = None  # for the owner, when not everything could be searched in every way


class Finder:
    def __init__(self, settings: Settings, database: Database, index: Index) -> None:
        self._date_order = settings.config.date_order
        self._database = database
        self._index = index
        self._scales = Scales(database)

    def search(self, query: str, where: Filter = EVERYTHING, *, limit: int = 10, now: datetime) -> Results:
        """The nearest thoughts, best first. Retired and Cancelled ones only when `where` names them."""
        query, limit = tidied(query), min(limit, _MOST_HITS)
        if not query or limit < 1:
            return Results([])
        text = passages.for_embedding(query)[0]
        self._index.embeddings.prefetch(text)
        asked = parse(query, now, self._date_order)
        survey = self._survey(asked)
        embeddings = self._index.notice_embedder(survey.embedder)
        self._scales.prefetch(embeddings)
        terms = asked.weigh(survey.size, survey.counts, self._speller.correct)
        held, wanted = [term for term in terms if term.holders], max(_FEWEST_CANDIDATES, 2 * limit)
        # All of this needs no vector, and so is done while the query is being embedded.
        plan = reading_plan(held)
        worded = [(it, stored.best_worded(self._database, it, plan, wanted)) for it in _filters(where, asked)]
        vector, caveat = self._vector(embeddings, text, survey)
        candidates = {it.seq_id: it for it in self._candidates(worded, held, embeddings.name, vector, wanted)}.values()
        ranked = ranking.rank(candidates, asked, held, DEFAULT if vector is None else self._scales.of(embeddings))
        # Fewer candidates than were wanted are all the thoughts that the filter allows.
        among = len(ranked) if len(ranked) < wanted else survey.size
        best, hits = self._hits(ranked[:limit], held)
        fits = relevance.fits(best, [hit.passage for hit in hits], asked, terms, among, where)
        return Results([replace(hit, fit=fit) for hit, fit in zip(hits, fits, strict=True)], caveat)

    def related(self, thought: Thought, where: Filter = EVERYTHING, *, limit: int = 5) -> list[Hit]:
        """The thoughts nearest in meaning to this one, which need not be saved yet. None without the embedder."""
        embeddings, limit = self._index.notice_embedder(), min(limit, _MOST_HITS)
        try:
            vector = embeddings.one(passages.for_embedding(thought.content)[0])
        except ModelUnavailable:
            return []
        scale = self._scales.stored(embeddings.name) or DEFAULT
        found = stored.candidates(self._database, _current(where), embeddings.name, vector, 2 * limit + 2)
        ranked = ranking.by_meaning((it for it in found if it.seq_id != thought.seq_id), scale)[:limit]
        return self._hits(ranked, [])[1]

    def conversations(self, query: str, *, now: datetime, limit: int = 5) -> list[Entry]:
        """Past exchanges with the bot that match, best first. A time phrase alone lists that period's, latest first."""
        return conversations.search(self._database, parse(query, now, self._date_order), limit)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._database, self._index.models.local_embeddings)

    def _survey(self, asked: Query) -> Survey:
        survey = stored.survey(self._database, list(asked.words), FEW.thoughts + 1)
        if not survey.lacking_keywords:
            return survey
        self._index.add_latest_keywords()
        return stored.survey(self._database, list(asked.words), FEW.thoughts + 1)

    def _vector(self, embeddings: Embeddings, text: str, survey: Survey) -> tuple["Vectors | None", str | None]:
        """The query's vector and the caveat, after filling in the vectors of the latest changes."""
        try:
            vector = embeddings.one(text)
        except ModelUnavailable as error:
            return None, f"Searched by keyword only. {error}"
        if survey.dimensions not in (None, len(vector)):
            return None, _OTHER_DIMENSIONS
        is_behind = survey.lacking_vectors and self._index.add_latest_vectors() < survey.lacking_vectors
        return vector, _STILL_INDEXING if is_behind or survey.lacking_keywords else None

    def _candidates(
        self,
        worded: list[tuple[Filter, list[int]]],
        terms: list[Term],
        model: str,
        vector: "Vectors | None",
        limit: int,
    ) -> Iterator[Candidate]:
        names = [term.term for term in terms]
        for where, by_words in worded:
            yield from stored.candidates(
                self._database, where, model, vector, limit, terms=names, by_words=by_words, lenders=_LENDERS
            )

    def _hits(self, ranked: Sequence[Scored], terms: Sequence[Term]) -> tuple[list[Scored], list[Hit]]:
        scored = {it.candidate.seq_id: it for it in ranked}
        rarities = {term.term: term.rarity for term in terms}
        hits = [
            Hit(thought, it.score, it.similarity, relevance.fit_by_meaning(it), passage)
            for thought in thoughts.get(self._database, scored)
            for it in [scored[thought.seq_id]]
            for passage in [passages.best(thought.content, rarities, it.candidate.position)]
        ]
        return [scored[hit.thought.seq_id] for hit in hits], hits


def _current(where: Filter) -> Filter:
    return replace(where, statuses=where.statuses or CURRENT)


def _filters(where: Filter, asked: Query) -> list[Filter]:
    """Where to look: everywhere, and apart within the days named, whose thoughts might else be crowded out."""
    where = _current(where)
    has_days = any((where.created_from, where.created_before, where.due_from, where.due_to))
    if has_days or not asked.past or not asked.coming:
        return [where]
    start, end = asked.span(asked.past)
    said = replace(where, created_from=start, created_before=end + ranking.TOLD_WITHIN)
    due = replace(where, due_from=asked.coming.first, due_to=asked.coming.last, has_stated_date=True)
    return [where, said] if where.has_stated_date is False else [where, said, due]
