"""The part of the brain that one night's placing looks at, and the moves that it has in mind."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from third_brain.knowledge.areas.ties import Ties
from third_brain.knowledge.views import AreaState
from third_brain.store import areas, dreams
from third_brain.store.database import Database
from third_brain.store.dreams import Row

_LOOSE_OF_AN_ENTITY = 20
_STEPS_AROUND = 2
_MOVES_A_COMMIT = 5000


class Survey:
    """A thought in no area is loose."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.areas = {row["id"]: row for row in areas.every(database)}
        self.dissolved: set[int] = set()
        self.ties: dict[int, Ties] = {}
        self.entities: dict[int, Sequence[str]] = {}
        self.was: dict[int, int | None] = {}
        self.area_of: dict[int, int | None] = {}

    def around(self, new: Sequence[int]) -> list[int]:
        """These, and the loose thoughts that could found an area with them."""
        found = set(self._load(new))
        for _, spread in self._spread(found):
            found.update(self._load(spread["loose"]))
        for _ in range(_STEPS_AROUND):
            found.update(self._load(self.loose({other for seq_id in found for other in self.ties[seq_id].others})))
        return sorted(found)

    def dissolve_proposed(self) -> list[int]:
        """Empty the top areas on which, and on whose parts, the owner has decided nothing. Gives all that is loose."""
        settled = {self.top(area_id) for area_id, row in self.areas.items() if row["state"] != AreaState.PROPOSED}
        self.dissolved = {area_id for area_id in self.areas if self.top(area_id) not in settled}
        freed = self._load(areas.placed_in(self._database, [None, *self.dissolved]))
        self.move(freed, None)
        return freed

    def members(self, area_id: int, newcomers: Iterable[int]) -> list[int]:
        """Those that lie directly in an area after tonight's moves."""
        staying = (it for it in areas.placed_in(self._database, [area_id]) if self.area_of.get(it, area_id) == area_id)
        return self._load(sorted({*newcomers, *staying}))

    def holders(self, seq_ids: Iterable[int]) -> dict[str, dict[int | None, int]]:
        """For each entity of these thoughts, how many of its thoughts each area held last night."""
        found: dict[str, dict[int | None, int]] = {}
        for key, spread in self._spread(seq_ids):
            held = found[key] = {}
            for area_id, count in spread["areas"]:
                holder = area_id if area_id in self.areas and area_id not in self.dissolved else None
                held[holder] = held.get(holder, 0) + count
        return found

    def loose(self, seq_ids: Iterable[int]) -> list[int]:
        return [seq_id for seq_id in seq_ids if seq_id in self.area_of and self.area_of[seq_id] is None]

    def top(self, area_id: int | None) -> int | None:
        return area_id and (self.areas[area_id]["parent_id"] or area_id)

    def move(self, seq_ids: Iterable[int], area_id: int | None) -> None:
        self.area_of.update(dict.fromkeys(seq_ids, area_id))

    def save(self, new: set[int], novel: set[int], now: datetime) -> None:
        """New thoughts go last: as long as one is unplaced, the next dream takes this work up again."""
        moved = [seq_id for seq_id, area_id in self.area_of.items() if seq_id in new or area_id != self.was[seq_id]]
        for page in dreams.chunks(sorted(moved, key=new.__contains__), _MOVES_A_COMMIT):
            rows = [{"seq_id": it, "area_id": self.area_of[it], "is_novel": it in novel} for it in page]
            self._database.commit([areas.place(rows, now)])

    def _spread(self, seq_ids: Iterable[int]) -> Iterator[tuple[str, Row]]:
        keys = sorted({key for seq_id in seq_ids for key in self.entities[seq_id]})
        return areas.spread(self._database, keys, _LOOSE_OF_AN_ENTITY)

    def _load(self, seq_ids: Sequence[int]) -> list[int]:
        """Their ties, and where they and their neighbours lie. Returns those that are still current."""
        wanted = [seq_id for seq_id in seq_ids if seq_id not in self.ties]
        self.ties.update((seq_id, Ties(near)) for seq_id, near in dreams.ties(self._database, wanted))
        near = {it for seq_id in wanted if seq_id in self.ties for it in (seq_id, *self.ties[seq_id].others)}
        for seq_id, area_id, keys in areas.placements(self._database, sorted(near.difference(self.was))):
            self.was[seq_id] = self.area_of[seq_id] = area_id
            self.entities[seq_id] = tuple(map(sys.intern, keys))
        return [seq_id for seq_id in seq_ids if seq_id in self.was and seq_id in self.ties]
