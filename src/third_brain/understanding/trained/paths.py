"""The likeliest way to tag a row of words, given each word's scores and which tag may follow which."""

import numpy as np
from numpy.typing import NDArray

from third_brain.understanding.trained import tags
from third_brain.understanding.trained.layout import Range

Scores = NDArray[np.float32]

_ACTS_WEIGH = 0.1  # beside the scores for where clauses open
_COST_OF_A_CLAUSE = 4.0  # one thought cut in two is worse than two kept as one
_DOUBT_OF_FILLER = 2.0  # words outside every clause may be dropped
_NEVER = -1e4


def clause_bounds(scores: Scores) -> list[Range]:
    """A clause keeps to one act, so a change of act among the words speaks for a new clause too."""
    places, acts = (log_odds(scores[:, tags.COLUMNS[name]]) for name in ("place", "act"))
    acts = _ACTS_WEIGH * (acts - acts.max(axis=1, keepdims=True))
    inside = np.stack([places[:, [tags.OPENS]] - _COST_OF_A_CLAUSE + acts, places[:, [tags.CONTINUES]] + acts], axis=2)
    found = runs(np.column_stack([_DOUBT_OF_FILLER * places[:, tags.OUTSIDE], inside.reshape(len(scores), -1)]))
    return [(start, end) for _, start, end in found] or [(0, len(scores))]


def chances_of_opening(scores: Scores) -> Scores:
    """Training weighs a missed opening heavily, which this takes out again."""
    bias = np.eye(3, dtype=np.float32)[tags.OPENS] * _COST_OF_A_CLAUSE / 2
    chances: Scores = np.exp(log_odds(scores[:, tags.COLUMNS["place"]] - bias))[:, tags.OPENS]
    return chances


def runs(scores: Scores) -> list[tuple[int, int, int]]:
    """Each run's kind, start and end. Column 0 is outside any; 1 + 2n opens kind n, and 2 + 2n continues it."""
    count = scores.shape[1]
    steps = np.zeros((count, count), np.float32)
    steps[:, 2::2] = _NEVER
    for continuing in range(2, count, 2):
        steps[continuing - 1 : continuing + 1, continuing] = 0
    best, origins = steps[0] + scores[0], []
    for row in scores[1:]:
        ways = best[:, None] + steps
        origins.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + row
    path = [int(best.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    found: list[tuple[int, int, int]] = []
    for at, tag in enumerate(reversed(path)):
        if tag % 2:
            found.append((tag // 2, at, at + 1))
        elif tag:
            found[-1] = (*found[-1][:2], at + 1)
    return found


def log_odds(scores: Scores) -> Scores:
    """Of each row's alternatives."""
    normalised: Scores = scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
    return normalised
