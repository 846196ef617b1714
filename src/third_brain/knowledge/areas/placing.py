"""Putting new thoughts into areas, and discovering areas among those that fit none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from third_brain.core import Core
from third_brain.knowledge.areas import clustering, naming
from third_brain.knowledge.areas.atlas import SMALLEST_AREA
from third_brain.knowledge.budget import Budget
from third_brain.knowledge.views import AreaState
from third_brain.store import areas, dreams
from third_brain.store.dreams import Tie

_RESOLUTION_OF_PARTS = 0.7
_SMALLEST_TO_DIVIDE = 40
_SMALLEST_PART = 8
_GROWTH_THAT_REDRAWS = 1.25
_DRAWN_AT = "thoughts when areas were drawn"

Votes = dict[int | None, float]


def place_new(core: Core, budget: Budget, now: datetime) -> tuple[int, int]:
    """How many top areas were discovered, and how many thoughts are novel."""
    return _Placing(core, budget, now).run() if areas.has_unplaced(core.database) else (0, 0)


class _Placing:
    def __init__(self, core: Core, budget: Budget, now: datetime) -> None:
        self._core, self._database, self._budget, self._now = core, core.database, budget, now
        self._areas = {row["id"]: row for row in areas.every(core.database)}
        rows = list(areas.placements(core.database))
        self._new = {row["seq_id"] for row in rows if row["is_new"]}
        self._entities = {row["seq_id"]: row["entities"] for row in rows}
        self._was: dict[int, int | None] = {row["seq_id"]: row["area_id"] for row in rows}
        self._area_of = dict(self._was)
        self._ties: dict[int, list[Tie]] = {}

    def run(self) -> tuple[int, int]:
        drawn_at = int(dreams.mark(self._database, _DRAWN_AT) or len(self._was) - len(self._new))
        is_redrawn = len(self._was) >= drawn_at * _GROWTH_THAT_REDRAWS
        dissolved = self._dissolve_proposed() if is_redrawn else {}
        self._load_ties(self._loose())
        self._join((seq_id,) for seq_id in self._loose())
        groups = self._groups(self._loose())
        self._join(groups)
        discovered = self._found_areas([group for group in groups if self._area_of[group[0]] is None], dissolved)
        self._divide_large()
        novel = set(filter(self._is_novel, self._new)) if len(self._new) < len(self._was) else set()
        changed = [
            {"seq_id": seq_id, "area_id": area_id, "is_novel": seq_id in novel}
            for seq_id, area_id in self._area_of.items()
            if seq_id in self._new or area_id != self._was[seq_id]
        ]
        # New thoughts go last: as long as one is unplaced, the next dream takes this work up again.
        for page in dreams.chunks(sorted(changed, key=lambda row: row["seq_id"] in self._new), 5000):
            self._database.commit([areas.place(page, self._now)])
        self._database.commit([dreams.set_mark(_DRAWN_AT, len(self._was) if is_redrawn else drawn_at)])
        return discovered, len(novel)

    def _dissolve_proposed(self) -> dict[int, set[int]]:
        """Free the thoughts of the top areas on which, and on whose parts, the owner has decided nothing."""
        settled = {self._top(area_id) for area_id, row in self._areas.items() if row["state"] != AreaState.PROPOSED}
        dissolved = defaultdict(set)
        for seq_id, area_id in self._was.items():
            if (top := self._top(area_id)) is not None and top not in settled:
                dissolved[top].add(seq_id)
                self._area_of[seq_id] = None
        return dissolved

    def _join(self, groups: Iterable[Sequence[int]]) -> None:
        """Each group joins the area that pulls it harder than any other does, and than thoughts without an area do."""
        holders: dict[str, Counter[int | None]] = defaultdict(Counter)
        for seq_id, keys in self._entities.items():
            for key in keys:
                holders[key][self._area_of[seq_id]] += 1
        joining = [(group, self._winner(self._votes(group, holders), len(group))) for group in groups]
        self._area_of.update((seq_id, area_id) for group, area_id in joining for seq_id in group)

    def _votes(self, group: Sequence[int], holders: Mapping[str, Counter[int | None]]) -> Votes:
        votes: Votes = defaultdict(float)
        for seq_id in group:
            ties, keys = self._ties[seq_id], self._entities[seq_id]
            for tie in ties:
                votes[self._area_of.get(tie.other)] += clustering.strength(tie)
            for key in keys:
                others = holders[key] - Counter([None])
                pull = clustering.pull_of_entities(ties, keys) / max(others.total(), 1)
                for area_id, count in others.items():
                    votes[area_id] += pull * count
        # The members of a group always pull each other, which must not keep them all out of a close area.
        votes[None] *= 1 if len(group) == 1 else 0.5
        return votes

    def _winner(self, votes: Votes, voters: int) -> int | None:
        for_tops: Votes = defaultdict(float)
        for area_id, weight in votes.items():
            for_tops[self._top(area_id)] += weight
        top = max(for_tops, key=for_tops.__getitem__)
        if top is None or for_tops[top] < clustering.LEAST_HOLD * voters:
            return None
        return max((area_id for area_id in votes if self._top(area_id) == top), key=votes.__getitem__)

    def _found_areas(self, groups: list[list[int]], dissolved: dict[int, set[int]]) -> int:
        """A group that is mostly a dissolved area is that area again, so that names and links last."""
        fresh = []
        for group in groups:
            former = Counter(self._top(self._was[seq_id]) for seq_id in group)
            same = [it for it in dissolved if 2 * former[it] > len(dissolved[it]) and 2 * former[it] >= len(group)]
            if same:
                self._area_of.update(dict.fromkeys(group, same[0]))
            else:
                fresh.append(group)
        self._add([(group, None) for group in fresh])
        return len(fresh)

    def _divide_large(self) -> None:
        direct = defaultdict(list)
        for seq_id, area_id in self._area_of.items():
            if area_id is not None and area_id == self._top(area_id):
                direct[area_id].append(seq_id)
        parts: list[tuple[list[int], int | None]] = []
        for area_id, members in direct.items():
            has_grown = any(self._was[seq_id] != area_id for seq_id in members)
            if has_grown and len(members) >= _SMALLEST_TO_DIVIDE and self._areas[area_id]["state"] != AreaState.IGNORED:
                groups = self._parts(members)
                parts += [(group, area_id) for group in groups if len(groups) > 1]
        self._add(parts)

    def _add(self, groups: Sequence[tuple[list[int], int | None]]) -> None:
        inhabited = {it for area_id in set(self._area_of.values()) for it in (area_id, self._top(area_id)) if it}
        in_use = {self._areas[area_id]["name"] for area_id in inhabited}
        parents = [self._areas[parent]["name"] if parent else None for _, parent in groups]
        chosen = naming.names_for(self._core, self._budget, [group for group, _ in groups], parents, in_use)
        for (group, parent_id), name in zip(groups, chosen, strict=True):
            area_id = areas.add(self._database, name, parent_id, self._now)
            self._areas[area_id] = {"name": name, "parent_id": parent_id, "state": AreaState.PROPOSED}
            self._area_of.update(dict.fromkeys(group, area_id))

    def _is_novel(self, seq_id: int) -> bool:
        return self._area_of[seq_id] is None and not any(map(clustering.strength, self._ties[seq_id]))

    def _groups(self, seq_ids: list[int]) -> list[list[int]]:
        # Louvain merges small themes in a large graph, and a high resolution shatters them in a small one.
        resolution = min(1 + len(seq_ids) / 1000, 2)
        found = clustering.communities(seq_ids, self._ties, self._entities, resolution)
        return clustering.rejoined([group for group in found if len(group) >= SMALLEST_AREA], self._ties)

    def _parts(self, seq_ids: list[int]) -> list[list[int]]:
        """An entity that most of an area mentions says nothing about its parts."""
        self._load_ties(seq_ids)
        counts = Counter(key for seq_id in seq_ids for key in self._entities[seq_id])
        telling = {it: [key for key in self._entities[it] if 2 * counts[key] <= len(seq_ids)] for it in seq_ids}
        found = clustering.communities(seq_ids, self._ties, telling, _RESOLUTION_OF_PARTS)
        return [group for group in found if len(group) >= _SMALLEST_PART]

    def _loose(self) -> list[int]:
        return [seq_id for seq_id, area_id in self._area_of.items() if area_id is None]

    def _top(self, area_id: int | None) -> int | None:
        return area_id and (self._areas[area_id]["parent_id"] or area_id)

    def _load_ties(self, seq_ids: Iterable[int]) -> None:
        wanted = [seq_id for seq_id in seq_ids if seq_id not in self._ties]
        self._ties |= {seq_id: [] for seq_id in wanted} | dreams.ties(self._database, wanted)
