"""Learning from the owner's corrections: each one sways the reading of messages like it."""

import base64
import threading
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from third_brain.errors import StoreError
from third_brain.models.embeddings import Embeddings, Vectors
from third_brain.store import lessons as stored
from third_brain.store.database import Database

LONGEST_TAUGHT = 1000  # characters; the start of a longer text is enough to label it
# Sways are in log odds. A lesson about the same words outweighs everything; similar ones, any guess or keyword.
_DECISIVE = 20.0
STRONG = 8.0

# Below this similarity a lesson says nothing. Domains follow the subject, so their lessons reach furthest.
_REACH = {"domain": 0.22, "type": 0.3, "route": 0.5}
_GAIN = 25.0
_ALL_BUT_THE_SAME = 0.85
_NEAREST = 6
_SAME_VERB = 0.1
_HABIT = 3  # lessons


@dataclass(frozen=True)
class _Taught:
    """The lessons about one field, oldest first."""

    values: list[str]
    openings: list[list[str]]
    vectors: Vectors


class Lessons:
    """Kept in memory, and read again when any process has made a correction."""

    def __init__(self, database: Database, embeddings: Embeddings) -> None:
        self._database = database
        self._embeddings = embeddings
        self._lock = threading.Lock()
        self._version = ""
        self._known: dict[str, _Taught] = {}

    def sway(self, text: str, vector: Vectors) -> dict[str, dict[str, float]]:
        """What to add to the log odds of each label, by field."""
        sways, opening = {}, _opening(text)
        for field, taught in self._current().items():
            similarities = taught.vectors @ vector
            if field == "route":  # a question about a kept thought is near it in meaning, but is put differently
                similarities *= [other == opening for other in taught.openings]
            elif field == "type":  # which follows the verb as much as the subject
                similarities += _same_verb(taught, opening[:1])
            sways[field] = _sway(taught.values, similarities, _REACH[field])
        return sways

    def _current(self) -> Mapping[str, _Taught]:
        version = stored.version(self._database)
        with self._lock:
            if version != self._version:
                lessons = self._embedded(stored.current(self._database, self._embeddings.name, LONGEST_TAUGHT))
                by_field = {field: [lesson for lesson in lessons if lesson.field == field] for field in _REACH}
                self._known = {field: _gathered(taught) for field, taught in by_field.items() if taught}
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


def _same_verb(taught: _Taught, verb: list[str]) -> list[float]:
    """What each lesson gains by opening with this verb. One may be an exception; several alike are a habit."""
    alike = [
        value if opening[:1] == verb else None for value, opening in zip(taught.values, taught.openings, strict=True)
    ]
    counts = Counter(filter(None, alike))
    return [_SAME_VERB * min(counts[value], _HABIT) if value else 0 for value in alike]


def _sway(values: list[str], similarities: Vectors, reach: float) -> dict[str, float]:
    nearest = [(float(similarities[place]), place) for place in (-similarities).argsort()[:_NEAREST].tolist()]
    if nearest[0][0] >= _ALL_BUT_THE_SAME:
        # Of lessons about much the same words, the latest is what the owner thinks now.
        latest = (similarities >= nearest[0][0] - 0.05).nonzero()[0][-1]
        return {values[latest]: _DECISIVE}
    sway: dict[str, float] = {}
    for rank, (similarity, place) in enumerate(nearest, 1):
        if similarity > reach:
            sway[values[place]] = sway.get(values[place], 0) + _GAIN * (similarity - reach) / rank
    strongest = max([STRONG, *sway.values()])
    return {value: STRONG * (weight / strongest) for value, weight in sway.items()}


def _pack(vector: Vectors) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def _gathered(lessons: list[stored.Lesson]) -> _Taught:
    import numpy as np

    vectors = np.array([np.frombuffer(base64.b64decode(lesson.vector or ""), "<f2") for lesson in lessons], np.float32)
    return _Taught([lesson.value for lesson in lessons], [_opening(lesson.text) for lesson in lessons], vectors)


def _opening(text: str) -> list[str]:
    return text.lower().split()[:2]
