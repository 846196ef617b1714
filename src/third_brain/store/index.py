"""Writing the search index, and reading what it lacks."""

import base64
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from third_brain.store.database import Call, Database
from third_brain.thought import Filter

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Lack = Literal["keywords", "vectors"]
_VECTORS_A_PAGE = 2000
_VECTOR_HEADER_BYTES = 4


class Wording(NamedTuple):
    """As much of a thought as is indexed."""

    seq_id: int
    content: str
    topics: Sequence[str]


class PageSize(NamedTuple):
    thoughts: int
    bytes: int  # a page ends with the thought that crosses this


def take(database: Database, lacks: Lack, size: PageSize) -> list[Wording]:
    rows = database.read("take_unindexed", lacks=lacks, limit=size.thoughts, bytes=size.bytes)
    return [Wording(*row) for row in rows]


def count(database: Database, lacks: Lack) -> int:
    return int(database.read("count_unindexed", lacks=lacks))


def without_vectors(database: Database, model: str, size: PageSize) -> Iterator[list[Wording]]:
    after = 0
    while rows := database.read("without_vectors", model=model, after=after, limit=size.thoughts, bytes=size.bytes):
        yield [Wording(*row) for row in rows]
        after = rows[-1][0]


def keywords_entry(wording: Wording, weights: Mapping[str, float], traits: object) -> dict[str, Any]:
    hundredths = {term: round(weight * 100) for term, weight in weights.items()}
    return {**_identity(wording), "topics": wording.topics, "weights": hundredths, "traits": traits}


def vectors_entry(wording: Wording, vectors: "NDArray[np.float32]") -> dict[str, Any]:
    return {**_identity(wording), "vectors": [written(vector) for vector in vectors]}


def put_keywords(entries: Sequence[Mapping[str, Any]]) -> Call:
    return Call("put_keywords", entries=entries)


def put_vectors(model: str, entries: Sequence[Mapping[str, Any]], *, is_bulk: bool = False) -> Call:
    return Call("put_vectors", model=model, entries=entries, is_bulk=is_bulk)


def written(vector: "NDArray[np.float32]") -> str:
    """A unit vector as SQL's unit_vector reads it."""
    return str((vector * 20_000).round().astype(int).tolist())


def vectors(database: Database, model: str, where: Filter) -> Iterator[tuple[list[int], "NDArray[np.float32]"]]:
    import numpy as np

    after = 0
    while rows := database.read("thought_vectors", model=model, filter=where, after=after, limit=_VECTORS_A_PAGE):
        halves = [np.frombuffer(base64.b64decode(packed), ">f2", offset=_VECTOR_HEADER_BYTES) for _, packed in rows]
        means = np.array(halves, dtype=np.float32)
        yield [seq_id for seq_id, _ in rows], means / np.linalg.norm(means, axis=1, keepdims=True)
        after = rows[-1][0]


def _identity(wording: Wording) -> dict[str, Any]:
    fingerprint = hashlib.sha256(wording.content.encode(errors="ignore")).hexdigest()
    return {"seq_id": wording.seq_id, "fingerprint": fingerprint}
