"""The odds above which the reader acts unasked, measured on people that it was not trained on."""

from collections.abc import Sequence

from third_brain.understanding.trained import odds, tags
from training.scoring import Reading

_WRONG_CHANGES = 0.007  # a share of all messages
_LOWEST, _HIGHEST = 0.5, 0.98
_MARGIN = 2 / 3  # of the room above the likeliest private matter, as others will come higher
_LOWEST_FOR_WORK = 0.985  # the held-out people have too few private matters to vouch for less


def thresholds(readings: Sequence[Reading]) -> dict[str, float]:
    changes = [change for reading in readings for change in _changes(reading)]
    wrong = sorted((chance for chance, is_right in changes if not is_right), reverse=True)
    change = min(max([*wrong[int(_WRONG_CHANGES * len(readings)) :], _LOWEST]) + 0.001, _HIGHEST)
    made = sum(is_right and chance >= change for chance, is_right in changes)
    wanted = sum(it.act in tags.CHANGES and bool(it.targets) for one in readings for it in one.case.message.clauses)
    print(
        f"Acting above {change:.3f} makes {made} of {wanted} changes, and {sum(it >= change for it in wrong)} wrongly"
    )

    saves = [
        (odds.of_plain_work(it.clauses[0]), it.case.message.clauses[0].flags)
        for it in readings
        if len(it.clauses) == len(it.wanted) == 1 and it.case.message.clauses[0].act in tags.SAVES
    ]
    private = [chance for chance, flags in saves if "private" in flags]
    plain = [chance for chance, flags in saves if "work" in flags and "private" not in flags]
    work = 1 - (1 - max([*private, _LOWEST_FOR_WORK])) * _MARGIN
    print(
        f"Clearing above {work:.3f} passes {sum(it >= work for it in plain)} of {len(plain)} plain work thoughts,"
        f" and {sum(it >= work for it in private)} of {len(private)} private ones"
    )
    return {"change": round(change, 3), "work": round(work, 3)}


def _changes(reading: Reading) -> list[tuple[float, bool]]:
    """The odds of each change that could be made, and whether it is the one wanted."""
    keys, found = list(reading.case.rows), []
    for clause in reading.clauses:
        act, chance = odds.of_change(clause)
        rows, aim, is_choice = odds.of_targets(clause, len(keys), act)
        if rows and not is_choice and "x" not in clause.spans and not clause.has("all"):
            aimed_at = {keys[row] for row in rows}
            is_right = any(odds.are_kin(act, wanted) and aimed_at <= targets for wanted, targets in reading.wanted)
            found.append((chance * aim, is_right))
    return found
