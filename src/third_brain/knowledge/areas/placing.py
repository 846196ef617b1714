"""Putting new thoughts into areas, and discovering areas among those that fit none."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime

from third_brain.core import Core
from third_brain.knowledge.areas import clustering, joining, naming
from third_brain.knowledge.areas.atlas import SMALLEST_AREA
from third_brain.knowledge.areas.survey import Survey
from third_brain.knowledge.budget import Budget
from third_brain.knowledge.views import AreaState
from third_brain.store import areas, dreams

_RESOLUTION_OF_PARTS = 0.7
_SMALLEST_TO_DIVIDE = 40
_SMALLEST_PART = 8
_GROWTH_THAT_REDRAWS = 1.25  # of the brain
_GROWTH_THAT_RENAMES = 2  # of a proposed area
_FEWEST_TO_JUDGE_NOVELTY = 50  # Before that, nearly everything is unlike the rest.
_DRAWN_AT = "thoughts when areas were drawn"


def place_new(core: Core, budget: Budget, now: datetime) -> tuple[int, int]:
    """How many top areas were discovered, and how many thoughts are novel."""
    total, new = areas.placeable(core.database)
    return _Placing(core, budget, now).run(total, new) if new else (0, 0)


class _Placing:
    def __init__(self, core: Core, budget: Budget, now: datetime) -> None:
        self._core, self._database, self._budget, self._now = core, core.database, budget, now
        self._survey = Survey(core.database)

    def run(self, total: int, new: list[int]) -> tuple[int, int]:
        survey, known = self._survey, total - len(new)
        drawn_at = int(dreams.mark(self._database, _DRAWN_AT) or known)
        is_redrawn = total >= drawn_at * _GROWTH_THAT_REDRAWS
        candidates = survey.dissolve_proposed() if is_redrawn else survey.around(new)
        joining.join(survey, [(seq_id,) for seq_id in survey.loose(candidates)])
        groups = self._groups(survey.loose(candidates))
        joining.join(survey, groups)
        discovered = self._found([group for group in groups if survey.loose(group)])
        self._divide_large()
        novel = {it for it in survey.loose(new) if known >= _FEWEST_TO_JUDGE_NOVELTY and not survey.ties[it].others}
        survey.save(set(new), novel, self._now)
        self._database.commit([dreams.set_mark(_DRAWN_AT, total if is_redrawn else drawn_at)])
        return discovered, len(novel)

    def _groups(self, seq_ids: list[int]) -> list[list[int]]:
        # Louvain merges small themes in a large graph, and a high resolution shatters them in a small one.
        resolution = min(1 + len(seq_ids) / 1000, 2)
        found = clustering.communities(seq_ids, self._survey.ties, self._survey.entities, resolution)
        return clustering.rejoined([group for group in found if len(group) >= SMALLEST_AREA], self._survey.ties)

    def _found(self, groups: list[list[int]]) -> int:
        """A group that holds most of a dissolved area is that area again. It keeps its name until it outgrows it."""
        survey = self._survey
        sizes = Counter(map(survey.top, survey.was.values()))
        unnamed: list[tuple[list[int], int | None]] = []
        for group in groups:
            former = Counter(survey.top(survey.was[seq_id]) for seq_id in group).most_common()
            same = next((it for it, kept in former if it in survey.dissolved and 2 * kept > sizes[it]), None)
            if same and len(group) < _GROWTH_THAT_RENAMES * (survey.areas[same]["named_size"] or len(group)):
                self._fill(same, group)
            else:
                unnamed.append((group, same))
        discovered = 0
        for (group, same), name in zip(unnamed, self._names([(group, None) for group, _ in unnamed]), strict=True):
            if name and same:
                self._database.commit([areas.rename_proposed(same, name, len(group))])
                survey.areas[same]["name"] = name
                self._fill(same, group)
            elif name:
                self._add(name, None, group)
                discovered += 1
        return discovered

    def _divide_large(self) -> None:
        survey = self._survey
        joined = defaultdict(list)
        for seq_id, area_id in survey.area_of.items():
            if area_id and area_id == survey.top(area_id) != survey.was[seq_id]:
                joined[area_id].append(seq_id)
        parts: list[tuple[list[int], int | None]] = []
        for area_id, newcomers in joined.items():
            if survey.areas[area_id]["state"] != AreaState.IGNORED:
                parts += [(group, area_id) for group in self._parts(survey.members(area_id, newcomers))]
        for (group, parent_id), name in zip(parts, self._names(parts), strict=True):
            if name:
                self._add(name, parent_id, group)

    def _parts(self, seq_ids: list[int]) -> list[list[int]]:
        """An entity that most of an area mentions says nothing about its parts."""
        if len(seq_ids) < _SMALLEST_TO_DIVIDE:
            return []
        entities = self._survey.entities
        counts = Counter(key for seq_id in seq_ids for key in entities[seq_id])
        telling = {it: [key for key in entities[it] if 2 * counts[key] <= len(seq_ids)] for it in seq_ids}
        found = clustering.communities(seq_ids, self._survey.ties, telling, _RESOLUTION_OF_PARTS)
        parts = [group for group in found if len(group) >= _SMALLEST_PART]
        return parts if len(parts) > 1 else []

    def _names(self, groups: Sequence[tuple[list[int], int | None]]) -> list[str | None]:
        """Each group comes with the area that it is part of."""
        every = self._survey.areas
        in_use = {row["name"] for area_id, row in every.items() if area_id not in self._survey.dissolved}
        parents = [every[parent]["name"] if parent else None for _, parent in groups]
        return naming.names_for(self._core, self._budget, [group for group, _ in groups], parents, in_use)

    def _add(self, name: str, parent_id: int | None, group: list[int]) -> None:
        area_id = areas.add(self._database, name, parent_id, len(group), self._now)
        self._survey.areas[area_id] = {"name": name, "parent_id": parent_id, "state": AreaState.PROPOSED}
        self._fill(area_id, group)

    def _fill(self, area_id: int, group: list[int]) -> None:
        self._survey.dissolved.discard(area_id)
        self._survey.move(group, area_id)
