"""Learning from the owner's corrections: each one sways the reading of messages like it."""

import base64
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from third_brain.conversation.reading.reading import Route
from third_brain.errors import StoreError
from third_brain.models.embeddings import Embeddings, Vectors
from third_brain.store import lessons as stored
from third_brain.store.batch import Batch
from third_brain.store.database import Database

LONGEST_READ = 1000  # characters; the start of a longer text is enough to label it
DECISIVE = 20.0  # a sway that outweighs any guess, rule or keyword

# Below this similarity a lesson says nothing. Domains follow the subject, so their lessons reach furthest.
_REACH = {"domain": 0.25, "type": 0.35, "route": 0.6}
_GAIN = 25.0
_ALL_BUT_THE_SAME = 0.85
_NEAREST = 3


def stage_route_lesson(batch: Batch, text: str, route: Route) -> None:
    """The owner showed that this message should have taken this route."""
    batch.add(stored.record_route(batch.actor, text, route.value))


class Lessons:
    """Kept in memory, and read again when any process has made a correction."""

    def __init__(self, database: Database, embeddings: Embeddings) -> None:
        self._database = database
        self._embeddings = embeddings
        self._lock = threading.Lock()
        self._version = ""
        self._known: dict[str, tuple[list[str], Vectors]] = {}

    def sway(self, vector: Vectors) -> dict[str, dict[str, float]]:
        """What to add to the log odds of each label, by field."""
        return {
            field: _sway(values, vectors @ vector, _REACH[field]) for field, (values, vectors) in self._current().items()
        }

    def _current(self) -> Mapping[str, tuple[list[str], Vectors]]:
        import numpy as np

        version = stored.version(self._database)
        with self._lock:
            if version != self._version:
                lessons = self._embedded(stored.current(self._database, self._embeddings.name, LONGEST_READ))
                self._known = {
                    field: ([it.value for it in taught], np.array([_unpack(it.vector or "") for it in taught]))
                    for field in _REACH
                    if (taught := [lesson for lesson in lessons if lesson.field == field])
                }
                self._version = version
            return self._known

    def _embedded(self, lessons: list[stored.Lesson]) -> list[stored.Lesson]:
        new = [lesson for lesson in lessons if lesson.vector is None]
        if not new:
            return lessons
        vectors = self._embeddings.many([lesson.text for lesson in new])
        filled = {lesson: replace(lesson, vector=_pack(vector)) for lesson, vector in zip(new, vectors, strict=True)}
        with suppress(StoreError):  # a thought was deleted meanwhile; the rest are embedded again next time
            stored.keep_vectors(self._database, list(filled.values()))
        return [filled.get(lesson, lesson) for lesson in lessons]


def _sway(values: list[str], similarities: Vectors, reach: float) -> dict[str, float]:
    nearest = [(float(similarities[place]), place) for place in (-similarities).argsort()[:_NEAREST].tolist()]
    if nearest[0][0] >= _ALL_BUT_THE_SAME:
        # Of lessons about much the same words, the latest is what the owner thinks now.
        latest = (similarities >= nearest[0][0] - 0.05).nonzero()[0][-1]
        return {values[latest]: DECISIVE}
    sway: dict[str, float] = {}
    for rank, (similarity, place) in enumerate(nearest, 1):
        if similarity > reach:
            sway[values[place]] = sway.get(values[place], 0) + _GAIN * (similarity - reach) / rank
    return sway


def _pack(vector: Vectors) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def _unpack(packed: str) -> Vectors:
    import numpy as np

    return np.frombuffer(base64.b64decode(packed), "<f2").astype(np.float32)
