"""Adding up a clause's odds into the few that decisions rest on."""

import math
from typing import TYPE_CHECKING

from third_brain.understanding.acts import SURE
from third_brain.understanding.trained import tags

if TYPE_CHECKING:
    from third_brain.understanding.trained.clauses import Clause

OTHERS = tuple(act for act in tags.ACTS if act not in (*tags.SAVES, *tags.CHANGES))
TELLS_SOMETHING = ("done", "tick", "remind", "fix", "replace", "detail", "add")  # even with no thought to change
# Mistaking one of these for another does no harm.
_KIN = (("done", "tick"), ("remind", "snooze"), ("fix", "replace", "detail"))
_CLOSE_RIVAL = 0.5  # a share of the best target's odds


def of_saving(clause: "Clause") -> float:
    return sum(clause.odds[act] for act in tags.SAVES)


def of_asking(clause: "Clause") -> float:
    return sum(clause.odds[act] for act in tags.QUESTIONS)


def of_change(clause: "Clause") -> tuple[str, float]:
    """The likeliest change, and its odds."""
    change = max(tags.CHANGES, key=clause.odds.__getitem__)
    return change, sum(clause.odds[act] for act in tags.CHANGES if are_kin(act, change))


def are_kin(one: str, other: str) -> bool:
    return one == other or any(one in kin and other in kin for kin in _KIN)


def of_targets(clause: "Clause", count: int) -> tuple[list[int], float, bool]:
    """Which of the first rows it is about, how surely, and whether only one of them is meant."""
    chances = clause.targets[:count]
    best = max(chances, default=0)
    rows = sorted((at for at in range(count) if chances[at] >= best * _CLOSE_RIVAL), key=lambda at: -chances[at])
    if len(rows) > 1 and (clause.flags["either"] > 0.1 or chances[rows[-1]] < SURE):
        return rows, best, True
    rival = max((chance for at, chance in enumerate(chances) if at not in rows), default=0)
    return rows, min((chances[at] for at in rows), default=0) * (1 - rival) * (1 - clause.flags["either"]), False


def of_plain_work(clause: "Clause") -> float:
    return clause.flags["work"] * (1 - clause.flags["private"])


def calibrated(chance: float, threshold: float) -> float:
    """On the scale where SURE is the threshold that training measured."""
    return math.pow(chance, math.log(SURE) / math.log(threshold))
