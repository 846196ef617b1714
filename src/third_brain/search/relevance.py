"""Telling an answer from what merely comes nearest."""

from collections.abc import Sequence

from third_brain.search.query import Query, Term
from third_brain.search.ranking import Scored


def relevant(ranked: Sequence[Scored], query: Query, terms: Sequence[Term], size: int) -> set[int]:
    return {it.candidate.seq_id for it in ranked if it.similarity > 0.28 or it.words > 0.5}


def close_in_meaning(ranked: Sequence[Scored]) -> set[int]:
    return {it.candidate.seq_id for it in ranked if it.similarity > 0.45}
