"""Adding up a clause's odds into the few that decisions rest on."""

import math
from typing import TYPE_CHECKING

from third_brain.understanding.acts import SURE
from third_brain.understanding.trained import tags

if TYPE_CHECKING:
    from third_brain.understanding.trained.clauses import Clause

OTHERS = tuple(act for act in tags.ACTS if act not in (*tags.SAVES, *tags.CHANGES))
# Their words are worth keeping even with no thought to change.
TELLS_SOMETHING = ("done", "reopen", "skip", "tick", "remind", "fix", "replace", "detail", "add")
# Mistaking one of these for another does no harm.
_KIN = (("done", "tick"), ("remind", "snooze"), ("fix", "replace", "detail"))
_RESTS_ON = {"move": "d", "later": "d", "earlier": "d", "remind": "r", "fix": "v", "add": "i", "tick": "i", "drop": "i"}
_DOUBT_OF_SPANS = 0.3  # a doubtful word is mostly a preposition, which changes nothing
_EACH = 0.95  # the odds above which several thoughts are all meant
_OF_SEVERAL = ("done", "tick", "drop", "cancel")
_DREAD_OF_A_LEAK = 30  # so that one chance in a hundred of a private matter holds a thought back
_CLEAR_LEAD = 0.7


def of_saving(clause: "Clause") -> float:
    return sum(clause.odds[act] for act in tags.SAVES)


def of_asking(clause: "Clause") -> float:
    return sum(clause.odds[act] for act in tags.QUESTIONS)


def of_change(clause: "Clause") -> tuple[str, float]:
    """The likeliest change, and its odds."""
    change = max(tags.CHANGES, key=clause.odds.__getitem__)
    return change, sum(clause.odds[act] for act in tags.CHANGES if are_kin(act, change)) * _of_spans(clause, change)


def are_kin(one: str, other: str) -> bool:
    return one == other or any(one in kin and other in kin for kin in _KIN)


def of_targets(clause: "Clause", count: int, act: str) -> tuple[list[int], float, bool]:
    """Which of the first rows it is about, how surely, and whether only one of them is meant."""
    chances = clause.targets[:count]
    ranked = sorted(range(count), key=lambda at: -chances[at])
    if not ranked:
        return [], 0, False
    best, either = chances[ranked[0]], clause.flags["either"]
    if either > 0.5 and (rivals := [at for at in ranked if chances[at] > best / 4])[1:]:
        return rivals, best, True
    rows = [at for at in ranked if chances[at] > _EACH and act in _OF_SEVERAL] or ranked[:1]
    ratios = [chances[at] / max(1 - chances[at], 1e-6) for at in ranked]
    least = ratios[len(rows) - 1]
    aim = least / (1 + least + sum(ratios[len(rows) :]))  # against none being meant, and against each of the rest
    if ranked[1:] and not rows[1:] and chances[ranked[1]] > 0.5 and aim < _CLEAR_LEAD:
        return ranked[:2], best, True
    return rows, aim * (1 - either), False


def _of_spans(clause: "Clause", act: str) -> float:
    """That its bounds, and the spans which this change rests on, were marked rightly."""
    roles = _RESTS_ON.get(act, "")
    return math.pow(clause.certainty["bounds"] * math.prod(clause.certainty[role] for role in roles), _DOUBT_OF_SPANS)


def of_plain_work(clause: "Clause") -> float:
    return clause.flags["work"] * math.pow(1 - clause.flags["private"], _DREAD_OF_A_LEAK)


def agreed(one: float, other: float) -> float:
    """The mean of two chances, in log odds."""
    both, neither = math.sqrt(one * other), math.sqrt((1 - one) * (1 - other))
    return both / max(both + neither, 1e-9)


def calibrated(chance: float, threshold: float) -> float:
    """On the scale where SURE is the threshold that training measured."""
    return math.pow(chance, math.log(SURE) / math.log(threshold))
