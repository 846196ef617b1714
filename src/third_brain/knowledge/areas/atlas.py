"""The areas as the owner sees them: their measures, and approving, renaming, merging and ignoring."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from third_brain.config import AreaWeights
from third_brain.errors import InvalidInput
from third_brain.knowledge.areas.ties import LEAST_SIMILARITY
from third_brain.knowledge.views import Area, AreaState
from third_brain.store import areas
from third_brain.store.database import Database
from third_brain.store.dreams import Row
from third_brain.text import fold, storable

SMALLEST_AREA = 3
_IDLE_MINUTES = 30
_LONE_MINUTES = 5
_RECENCY_SCALE = timedelta(30)
_LONGEST_NAME = 80


def refresh(database: Database) -> None:
    if changed := areas.unmeasured(database):
        database.commit([areas.drop_thin(list(changed), SMALLEST_AREA)])
        _measure_changed(database)


def every(database: Database, weights: AreaWeights, now: datetime, *, with_ignored: bool) -> list[Area]:
    """Each top area by falling share, followed by its parts."""
    within = defaultdict(list)
    for row in areas.every(database):
        if with_ignored or row["state"] != AreaState.IGNORED:
            within[row["parent_id"]].append(row)
    listed = []
    for top in _with_shares(within[None], 1, weights, now):
        parts = within[top.id]
        covered = sum(row["size"] for row in parts if row["state"] != AreaState.IGNORED) / max(top.size, 1)
        listed += [top, *_with_shares(parts, top.share * covered, weights, now)]
    return listed


def find(database: Database, area_id: int) -> Row:
    row = next((row for row in areas.every(database) if row["id"] == area_id), None)
    if row is None:
        raise InvalidInput(f"There is no area {area_id}. `third-brain areas` lists them.")
    return row


def decide(database: Database, area_id: int, state: AreaState) -> None:
    database.commit([areas.decide(find(database, area_id)["id"], state)])


def rename(database: Database, area_id: int, name: str) -> None:
    """Naming an area approves it."""
    tidy = " ".join(storable(name).split())
    if not 0 < len(tidy) <= _LONGEST_NAME:
        raise InvalidInput(f"An area's name has 1 to {_LONGEST_NAME} characters.")
    if twin := next(
        (it for it in areas.every(database) if fold(it["name"]) == fold(tidy) and it["id"] != area_id), None
    ):
        raise InvalidInput(
            f"Area {twin['id']} is called {twin['name']!r} already. Merge the two, or choose another name."
        )
    database.commit([areas.decide(find(database, area_id)["id"], AreaState.APPROVED, tidy)])


def merge(database: Database, area_id: int, into_id: int) -> Callable[[], None]:
    """Returns the way to take it back."""
    if find(database, area_id) == find(database, into_id):
        raise InvalidInput("An area cannot be merged into itself. Choose another.")
    [merged] = database.commit([areas.merge(area_id, into_id)])
    _measure_changed(database)

    def unmerge() -> None:
        database.commit([areas.unmerge(merged)])
        _measure_changed(database)

    return unmerge


def _measure_changed(database: Database) -> None:
    limits = {"idle_minutes": _IDLE_MINUTES, "least_minutes": _LONE_MINUTES, "least_similarity": LEAST_SIMILARITY}
    for area_id, checksum in areas.unmeasured(database).items():
        database.commit([areas.measure(area_id, checksum, **limits)])


def _with_shares(rows: Sequence[Row], whole: float, weights: AreaWeights, now: datetime) -> list[Area]:
    """Divide `whole` among sibling areas. A measure that none of them has leaves its weight to the others."""
    counted = [row for row in rows if row["state"] != AreaState.IGNORED]
    scores = dict.fromkeys((row["id"] for row in rows), 0.0)
    for weight, measures in (
        (weights.graph, [row["size"] for row in counted]),
        (weights.density, [_density(row) for row in counted]),
        (weights.time, [row["minutes"] for row in counted]),
    ):
        total = sum(measures) or 1
        for row, value in zip(counted, measures, strict=True):
            scores[row["id"]] += weight * value / total
    total = sum(scores.values()) or 1
    found = [_area(row, whole * scores[row["id"]] / total, now) for row in rows]
    return sorted(found, key=lambda area: (-area.share, area.id))


def _density(row: Row) -> float:
    return float(row["links"] / max(row["size"], 1))


def _area(row: Row, share: float, now: datetime) -> Area:
    last_active = datetime.fromisoformat(row["last_active"]) if row["last_active"] else None
    return Area(
        **{name: row[name] for name in ("id", "name", "parent_id", "state", "size", "minutes")},
        found_at=datetime.fromisoformat(row["found_at"]),
        last_active=last_active,
        recency=math.exp(min((last_active - now) / _RECENCY_SCALE, 0)) if last_active else 0,
        density=_density(row),
        share=share,
    )
