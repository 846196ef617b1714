"""Scoring candidates: meaning and BM25 together, with what their thread, their date and their wording add."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from operator import mul

from third_brain.search.calibration import Scale
from third_brain.search.query import Query, Term
from third_brain.search.traits import Traits
from third_brain.store.search import Candidate
from third_brain.thought import OPEN

# Points. Meaning counts for each unit of similarity; words count in proportion to the best candidate's BM25.
MEANING = 6.0
OWN_WORDS = 1.0
WORDS_IN_CONTEXT = 3.5
THREAD_MEANING = 3.0
THREAD_WORDS = 1.5
LABEL = 2.5
IN_PERIOD = 5.0
JUST_AFTER_PERIOD = 2.0  # things are often told some days after they happened
TELLS_WHEN = 1.5
ANSWERS = 1.0
SMALL_TALK = 1.2
STILL_OPEN = 0.15
RECENT = 0.15
# The share that a thought gets of what its neighbour has more, by how far before it the neighbour stands.
LENT_WORDS = {1: 0.9, 2: 0.7, -1: 0.7, -2: 0.5}
LENT_MEANING = {1: 0.6, 2: 0.3, -1: 0.3, -2: 0.0}
TOLD_WITHIN = timedelta(days=7)

_SHARED_BY_ALL = 0.9
_FULL_LENGTH = 20
_DAY = 86_400
_HALF_LIFE_DAYS = 60


@dataclass(slots=True)
class Scored:
    candidate: Candidate
    traits: Traits
    similarity: float
    words: float  # BM25, as a share of the best candidate's
    weights: Sequence[float]  # of each term, with what neighbours lend
    is_in_period: bool = False
    score: float = 0.0


def rank(candidates: Collection[Candidate], query: Query, terms: Sequence[Term], scale: Scale) -> list[Scored]:
    """Best first. `terms` are those that the candidates' weights stand for."""
    by_term = zip(*(it.weights for it in candidates), strict=True)
    rarities = [term.rarity * _distinction(weights) for term, weights in zip(terms, by_term, strict=False)]
    bm25 = {it.seq_id: (it, sum(map(mul, it.weights, rarities))) for it in candidates}
    best = max((words for _, words in bm25.values()), default=0) or 1
    scored = {
        seq_id: Scored(it, Traits(*it.traits or ()), _similarity(it, scale), words / best, it.weights)
        for seq_id, (it, words) in bm25.items()
    }
    threads = _best_of_threads(scored.values())
    asked = {term.term for term in terms}
    for it in scored.values():
        in_context = it.words
        if it.candidate.thread:
            it.score += _borrow(it, scored)
            in_context = sum(map(mul, it.weights, rarities)) / best
        thread_meaning, thread_words = threads.get(it.candidate.thread or "", (it.similarity, it.words))
        it.score += (
            MEANING * it.similarity
            + OWN_WORDS * it.words
            + WORDS_IN_CONTEXT * in_context
            + THREAD_MEANING * thread_meaning
            + THREAD_WORDS * thread_words
            + LABEL * bool(it.traits.label and asked.issuperset(it.traits.label))
            + TELLS_WHEN * (query.asks_when and (it.traits.tells_time or it.candidate.stated_date is not None))
        )
    _add_time(scored.values(), query)
    return sorted(
        scored.values(), key=lambda it: (it.score, it.candidate.created_at, it.candidate.seq_id), reverse=True
    )


def by_meaning(candidates: Iterable[Candidate], scale: Scale) -> list[Scored]:
    scored = [Scored(it, Traits(), _similarity(it, scale), 0, (), score=it.cosine) for it in candidates]
    return sorted(scored, key=lambda it: (it.score, it.candidate.seq_id), reverse=True)


def _distinction(weights: tuple[int, ...]) -> float:
    """A term that most candidates hold hardly tells them apart, however rare it is in the brain."""
    return 1 - _SHARED_BY_ALL * (1 - weights.count(0) / len(weights))


def _similarity(candidate: Candidate, scale: Scale) -> float:
    return 0.0 if candidate.position is None else scale.similarity(candidate.cosine)


def _best_of_threads(scored: Iterable[Scored]) -> dict[str, tuple[float, float]]:
    best: dict[str, tuple[float, float]] = {}
    for it in scored:
        if thread := it.candidate.thread:
            similarity, words = best.get(thread, (it.similarity, it.words))
            best[thread] = (max(similarity, it.similarity), max(words, it.words))
    return best


def _borrow(it: Scored, scored: dict[int, Scored]) -> float:
    """Take on the words of neighbours in the thread, and return the points for the rest of that context."""
    points = -SMALL_TALK * math.log((1 + _FULL_LENGTH) / (1 + min(it.traits.length, _FULL_LENGTH)))
    meaning = 0.0
    for distance, share in LENT_WORDS.items():
        near = scored.get(it.candidate.seq_id - distance)
        if near and near.candidate.thread == it.candidate.thread:
            it.weights = [max(own, share * lent) for own, lent in zip(it.weights, near.candidate.weights, strict=True)]
            meaning = max(meaning, LENT_MEANING[distance] * (near.similarity - it.similarity))
            points += ANSWERS * near.words * (distance == 1 and near.traits.asks)
    return points + MEANING * meaning


def _add_time(scored: Iterable[Scored], query: Query) -> None:
    now = query.now.timestamp()
    start, end = (moment.timestamp() for moment in query.span(query.past)) if query.past else (math.inf, math.inf)
    days = [(period.first.isoformat(), period.last.isoformat()) for period in (query.past, query.coming) if period]
    for it in scored:
        said, due = it.candidate.created_at, it.candidate.stated_date
        it.is_in_period = start <= said < end or (due is not None and any(first <= due <= last for first, last in days))
        it.score += (
            (IN_PERIOD if it.is_in_period else JUST_AFTER_PERIOD * (end <= said < end + TOLD_WITHIN.total_seconds()))
            + STILL_OPEN * (it.candidate.status in OPEN)
            + RECENT * 0.5 ** (max(now - said, 0) / _DAY / _HALF_LIFE_DAYS)
        )
