"""Which of the standing areas a thought, or a group of thoughts, belongs to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from third_brain.knowledge.areas.survey import Survey
from third_brain.knowledge.areas.ties import LEAST_HOLD

_ENOUGH_ALONE = 0.25  # A weaker pull needs a second, or areas would creep from one shared word to the next.

Pull = tuple[int | None, float]  # towards an area, or towards staying loose


def join(survey: Survey, groups: Sequence[Sequence[int]]) -> None:
    """Each group joins the area that pulls it harder than any other does, and than loose thoughts do."""
    holders = survey.holders(seq_id for group in groups for seq_id in group)
    winners = [_winner(survey, [*_pulls(survey, group, holders)], len(group)) for group in groups]
    for group, area_id in zip(groups, winners, strict=True):
        survey.move(group, area_id)


def _pulls(survey: Survey, group: Sequence[int], holders: Mapping[str, Mapping[int | None, int]]) -> Iterator[Pull]:
    for seq_id in group:
        ties, keys = survey.ties[seq_id], survey.entities[seq_id]
        yield from ((survey.area_of.get(other), strength) for other, strength in ties)
        for key in keys:
            pull = ties.pull_of_entity(len(keys)) / max(sum(holders[key].values()), 1)
            # One mention does not make a name the area's.
            yield from ((area_id, pull * count) for area_id, count in holders[key].items() if count > 1)


def _winner(survey: Survey, pulls: Sequence[Pull], voters: int) -> int | None:
    votes: dict[int | None, float] = defaultdict(float)
    for_tops: dict[int | None, list[float]] = defaultdict(list)
    for area_id, pull in pulls:
        votes[area_id] += pull
        # The members of a group always pull each other, which must not keep them all out of a close area.
        for_tops[survey.top(area_id)].append(pull / 2 if area_id is None and voters > 1 else pull)
    top = max(for_tops, key=lambda it: sum(for_tops[it]), default=None)
    least = LEAST_HOLD if len(for_tops[top]) > voters else _ENOUGH_ALONE
    if top is None or sum(for_tops[top]) < least * voters:
        return None
    return max((area_id for area_id in votes if survey.top(area_id) == top), key=votes.__getitem__)
