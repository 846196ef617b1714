"""Search: keywords and meaning together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial

from third_brain.errors import ModelUnavailable
from third_brain.models.embeddings import Embeddings, Vectors
from third_brain.search import conversations, passages, ranking, relevance
from third_brain.search.calibration import DEFAULT, Scales
from third_brain.search.candidates import Gatherer, current
from third_brain.search.index import FEW, Index
from third_brain.search.query import Query, Term, parse, tidied
from third_brain.search.ranking import Scored
from third_brain.search.relevance import Fit
from third_brain.search.spelling import Speller
from third_brain.settings import Settings
from third_brain.store import search as stored
from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.store.inbox import Entry
from third_brain.store.search import Survey
from third_brain.thought import EVERYTHING, Filter, Thought

Grading = Callable[[Sequence[Scored], Sequence[str]], list[Fit]]  # of hits, given their passages

_MOST_HITS = 10_000_000  # more than any brain holds, and few enough for SQL's integers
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
        held = [term for term in terms if term.holders]
        gatherer = Gatherer(self._database, asked, held, where, limit)
        vector, caveat = self._vector(embeddings, text, survey)
        gathered = gatherer.gather(embeddings.name, vector)
        scale = DEFAULT if vector is None else self._scales.of(embeddings)
        ranked = ranking.rank(gathered.candidates, asked, held, scale)[:limit]
        among = len(gathered.candidates) if gathered.is_all else survey.size
        grade = partial(relevance.fits, query=asked, terms=terms, among=among, where=where)
        return Results(self._hits(ranked, held, grade), caveat)

    def related(self, thought: Thought, where: Filter = EVERYTHING, *, limit: int = 5) -> list[Hit]:
        """The thoughts nearest in meaning to this one, which need not be saved yet. None without the embedder."""
        embeddings, limit = self._index.notice_embedder(), min(limit, _MOST_HITS)
        try:
            vector = embeddings.one(passages.for_embedding(thought.content)[0])
        except ModelUnavailable:
            return []
        scale = self._scales.stored(embeddings.name) or DEFAULT
        found = stored.candidates(self._database, current(where), embeddings.name, vector, 2 * limit + 2)
        ranked = ranking.by_meaning((it for it in found if it.seq_id != thought.seq_id), scale)[:limit]
        return self._hits(ranked, [], lambda found, _: relevance.fits_by_meaning(found))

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

    def _hits(self, ranked: Sequence[Scored], terms: Sequence[Term], grade: Grading) -> list[Hit]:
        by_number = {it.candidate.seq_id: it for it in ranked}
        found = thoughts.get(self._database, by_number)  # without any that were deleted meanwhile
        scored = [by_number[thought.seq_id] for thought in found]
        rarities = {term.term: term.rarity for term in terms}
        parts = [passages.best(it.content, by_number[it.seq_id].candidate.position, rarities) for it in found]
        rows = zip(found, scored, grade(scored, parts), parts, strict=True)
        return [Hit(thought, it.score, it.similarity, fit, part) for thought, it, fit, part in rows]
