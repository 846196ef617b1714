"""Scoring candidates: meaning and words together, with what their thread, their date and their wording add."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import compress
from operator import mul
from statistics import fmean

from third_brain.search.calibration import Scale
from third_brain.search.query import Query, Term
from third_brain.search.traits import Traits
from third_brain.store.search import Candidate
from third_brain.thought import OPEN

# Points. Meaning counts for each unit of similarity, coverage for each of rarity, and BM25 as a share of the best.
MEANING = 6.0
COVERAGE = 1.3
BM25 = 0.5
EVERY_WORD = 3.0  # of the subject, so that a code or a name is found, whatever the embedder makes of it
THREAD_MEANING = 3.0
NEIGHBOURS_MEANING = 3.0
LABEL = 2.75
IN_PERIOD = 5.0
JUST_AFTER_PERIOD = 2.0  # things are often told some days after they happened
TELLS_WHEN = 2.0
ANSWERS = 1.5
SMALL_TALK = 0.6
STILL_OPEN = 0.15
RECENT = 0.15
# The share that a thought gets of what its neighbour has, by how far before it the neighbour stands.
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
    weights: Sequence[float]  # of each term: 1 if it holds the term, else the share that a neighbour lends
    is_in_period: bool = False
    score: float = 0.0


def rank(candidates: Collection[Candidate], query: Query, terms: Sequence[Term], scale: Scale) -> list[Scored]:
    """Best first. `terms` are those that the candidates' weights stand for."""
    if not candidates:
        return []
    by_term = zip(*(it.weights for it in candidates), strict=True)
    rarities = [term.rarity * _distinction(weights) for term, weights in zip(terms, by_term, strict=False)]
    bm25 = [sum(map(mul, it.weights, rarities)) for it in candidates]
    best = max(bm25) or 1
    scored = {
        it.seq_id: Scored(it, Traits(*it.traits or ()), _similarity(it, scale), words / best, [*map(bool, it.weights)])
        for it, words in zip(candidates, bm25, strict=True)
    }
    threads = _best_of_threads(scored.values())
    usual = fmean(it.similarity for it in scored.values())
    asked = {term.term for term in terms}
    is_subject = [term.is_subject for term in terms]
    # Not a share of the best candidate's: where none holds much of the query, meaning must decide.
    # The root lets a long, exact query lean on its words more than a short one, though not in proportion.
    whole = math.sqrt(sum(rarities)) or 1
    for it in scored.values():
        if it.candidate.thread:
            it.score += _borrow(it, scored, usual)
        it.score += (
            MEANING * it.similarity
            + COVERAGE * sum(map(mul, it.weights, rarities)) / whole
            + BM25 * it.words
            + EVERY_WORD * (0 < len(query.subject) == sum(map(bool, compress(it.candidate.weights, is_subject))))
            + THREAD_MEANING * threads.get(it.candidate.thread or "", it.similarity)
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


def _best_of_threads(scored: Iterable[Scored]) -> dict[str, float]:
    best: dict[str, float] = {}
    for it in scored:
        if thread := it.candidate.thread:
            best[thread] = max(best.get(thread, it.similarity), it.similarity)
    return best


def _borrow(it: Scored, scored: Mapping[int, Scored], usual: float) -> float:
    """Take on the words of neighbours in the thread, and return the points for the rest of that context.

    `usual` is the candidates' mean similarity. Neighbours count by how they differ from it, so having some is no gain.
    """
    points = -SMALL_TALK * math.log((1 + _FULL_LENGTH) / (1 + min(it.traits.length, _FULL_LENGTH)))
    meaning = 0.0
    for distance, share in LENT_WORDS.items():
        near = scored.get(it.candidate.seq_id - distance)
        if near and near.candidate.thread == it.candidate.thread:
            pairs = zip(it.weights, near.candidate.weights, strict=True)
            it.weights = [share if lent and share > own else own for own, lent in pairs]
            meaning = max(meaning, LENT_MEANING[distance] * (near.similarity - it.similarity))
            points += NEIGHBOURS_MEANING * LENT_MEANING[distance] * (near.similarity - usual)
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
