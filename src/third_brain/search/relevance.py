"""Telling an answer from what may be one, and both from what merely comes nearest."""

import math
from collections.abc import Collection, Sequence
from enum import IntEnum

from third_brain.language import capitals
from third_brain.search import keywords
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
_OF_THE_BEST = 0.65
_CLEARLY_ABOVE = 0.07
_MORE_THAN_A_NAME = 0.58  # a shared name alone gives about 0.5
_ENOUGH_WITHOUT_VECTORS = 0.33
_OUTSIDE_THE_PERIOD = 0.6
_CLOSE = 0.45
_NAME_CUES = capitals.Cue.INSIDE | capitals.Cue.DESCRIBED | capitals.Cue.ACTING


class Fit(IntEnum):
    UNRELATED = 0
    RELATED = 1
    ANSWER = 2


def fits(
    ranked: Sequence[Scored], passages: Sequence[str], query: Query, terms: Sequence[Term], among: int, where: Filter
) -> list[Fit]:
    """How well each fits the query. `among` is how many thoughts were searched."""
    wants_open = bool(where.statuses) and set(where.statuses) <= set(OPEN)
    subject = [term for term in terms if term.is_subject]
    bar = _bar(subject, among, wants_open=wants_open)
    # Terms that no thought holds come last, and have no weights.
    held = [{term.term for term, weight in zip(terms, it.weights, strict=False) if weight} for it in ranked]
    coverage = [_coverage(it, own, query, subject) for it, own in zip(ranked, held, strict=True)]
    evidence = [it.similarity + _WORDS * share for it, share in zip(ranked, coverage, strict=True)]
    best = max(evidence, default=0)
    floor = bar if best < bar else max(bar * _BESIDE_AN_ANSWER, 0 if wants_open else best * _OF_THE_BEST)
    names = _names(subject, passages)

    def fit(it: Scored, held: set[str], coverage: float, evidence: float) -> Fit:
        if coverage >= 1:
            return Fit.ANSWER
        if evidence < floor and (it.candidate.position is not None or coverage < _ENOUGH_WITHOUT_VECTORS):
            return Fit.UNRELATED
        is_clear = bool(names & held) and evidence >= _MORE_THAN_A_NAME if names else evidence >= bar + _CLEARLY_ABOVE
        return Fit.ANSWER if is_clear or wants_open else Fit.RELATED

    return list(map(fit, ranked, held, coverage, evidence))


def fits_by_meaning(ranked: Sequence[Scored]) -> list[Fit]:
    return [Fit.RELATED if it.similarity >= _CLOSE else Fit.UNRELATED for it in ranked]


def _bar(subject: Sequence[Term], among: int, *, wants_open: bool) -> float:
    """The evidence that the best thought needs for any to count as related."""
    by_chance = max(_LOWEST_BAR, _BAR_AT_ONE + _BAR_RISE * math.log(max(among, 1)))
    if wants_open:
        return min(by_chance, _HIGHEST_BAR_FOR_OPEN)
    return min(by_chance, _HIGHEST_BAR) + _UNKNOWN_NAME * any(term.is_name and not term.holders for term in subject)


def _coverage(it: Scored, held: Collection[str], query: Query, subject: Sequence[Term]) -> float:
    """The share of the subject, by rarity, that a thought or its neighbours hold. Less outside the days named."""
    is_timely = not query.past or it.is_in_period or query.time_terms.issubset(held)
    if not subject:
        return float(bool(query.past) and is_timely)
    share = sum(term.rarity for term in subject if term.term in held) / sum(term.rarity for term in subject)
    return share if is_timely else share * _OUTSIDE_THE_PERIOD


def _names(subject: Sequence[Term], passages: Sequence[str]) -> set[str]:
    """Whom or what the query names. People type "sam" for Sam, so the thoughts' capitals count too."""
    capitalised = set(keywords.terms(" ".join(capitals.names("\n".join(passages), _NAME_CUES))))
    return {term.term for term in subject if term.is_name or term.term in capitalised}
