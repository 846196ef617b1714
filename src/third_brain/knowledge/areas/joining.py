"""Which of the standing areas a thought, or a group of thoughts, belongs to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from third_brain.knowledge.areas.survey import Survey
from third_brain.knowledge.areas.ties import LEAST_HOLD

Votes = dict[int | None, float]


def join(survey: Survey, groups: Sequence[Sequence[int]]) -> None:
    """Each group joins the area that pulls it harder than any other does, and than loose thoughts do."""
    holders = survey.holders(seq_id for group in groups for seq_id in group)
    winners = [_winner(survey, _votes(survey, group, holders), len(group)) for group in groups]
    for group, area_id in zip(groups, winners, strict=True):
        survey.move(group, area_id)


def _votes(survey: Survey, group: Sequence[int], holders: Mapping[str, Mapping[int | None, int]]) -> Votes:
    votes: Votes = defaultdict(float)
    for seq_id in group:
        ties, keys = survey.ties[seq_id], survey.entities[seq_id]
        for other, strength in ties:
            votes[survey.area_of.get(other)] += strength
        for key in keys:
            pull = ties.pull_of_entity(len(keys)) / max(sum(holders[key].values()), 1)
            for area_id, count in holders[key].items():
                votes[area_id] += pull * count
    # The members of a group always pull each other, which must not keep them all out of a close area.
    votes[None] *= 1 if len(group) == 1 else 0.5
    return votes


def _winner(survey: Survey, votes: Votes, voters: int) -> int | None:
    for_tops: Votes = defaultdict(float)
    for area_id, weight in votes.items():
        for_tops[survey.top(area_id)] += weight
    top = max(for_tops, key=for_tops.__getitem__)
    if top is None or for_tops[top] < LEAST_HOLD * voters:
        return None
    return max((area_id for area_id in votes if survey.top(area_id) == top), key=votes.__getitem__)
