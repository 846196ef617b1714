"""Telling an answer from what merely comes nearest."""

import math
from collections.abc import Sequence

from third_brain.search.query import Query, Term
from third_brain.search.ranking import Scored
from third_brain.thought import OPEN, Filter

# Evidence is similarity, plus this much for holding every word of the subject.
_WORDS = 0.2
# The more thoughts there are, the nearer the nearest comes by chance, so the bar rises with their logarithm.
_LOWEST_BAR, _BAR_AT_ONE, _BAR_RISE, _HIGHEST_BAR = 0.2, 0.14, 0.045, 0.42
_HIGHEST_BAR_FOR_OPEN = 0.27  # to miss something outstanding is worse than to list one thing too many
_UNKNOWN_NAME = 0.15
_BESIDE_AN_ANSWER = 0.8  # the share of the bar that is left once one thought has cleared it
_FAR_BEHIND = 0.3
_ENOUGH_WITHOUT_VECTORS = 0.33
_OUTSIDE_THE_PERIOD = 0.6
_CLOSE = 0.45


def answers(ranked: Sequence[Scored], query: Query, terms: Sequence[Term], among: int, where: Filter) -> set[int]:
    """The numbers of those that are good enough to answer with. `among` is how many thoughts were searched."""
    wants_open = bool(where.statuses) and set(where.statuses) <= set(OPEN)
    bar = max(_LOWEST_BAR, _BAR_AT_ONE + _BAR_RISE * math.log(max(among, 1)))
    bar = min(bar, _HIGHEST_BAR_FOR_OPEN if wants_open else _HIGHEST_BAR)
    if not wants_open and any(term.is_name and term.is_subject and not term.holders for term in terms):
        bar += _UNKNOWN_NAME
    covered = [(it, _coverage(it, query, terms)) for it in ranked]
    certain = {it.candidate.seq_id for it, coverage in covered if _is_enough(it, coverage)}
    evidence = {it.candidate.seq_id: it.similarity + _WORDS * coverage for it, coverage in covered}
    best = max(evidence.values(), default=0)
    if best < bar:
        return certain
    floor = max(bar * _BESIDE_AN_ANSWER, 0 if wants_open else best - _FAR_BEHIND)
    return certain | {seq_id for seq_id, own in evidence.items() if own >= floor}


def close_in_meaning(ranked: Sequence[Scored]) -> set[int]:
    return {it.candidate.seq_id for it in ranked if it.similarity >= _CLOSE}


def _coverage(it: Scored, query: Query, terms: Sequence[Term]) -> float:
    """The share of the subject, by rarity, that a thought or its neighbours hold. Less outside the days named."""
    # Terms that no thought holds come last, and have no weights.
    held = {term.term for term, weight in zip(terms, it.weights, strict=False) if weight}
    subject = [term for term in terms if term.is_subject]
    is_timely = not query.past or it.is_in_period or query.time_terms <= held
    if not subject:
        return float(bool(query.past) and is_timely)
    share = sum(term.rarity for term in subject if term.term in held) / sum(term.rarity for term in subject)
    return share if is_timely else share * _OUTSIDE_THE_PERIOD


def _is_enough(it: Scored, coverage: float) -> bool:
    return coverage >= (_ENOUGH_WITHOUT_VECTORS if it.candidate.position is None else 1)
