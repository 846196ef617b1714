"""Finding the thoughts that are nearest in meaning to each new one."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from third_brain.core import Core
from third_brain.store import dreams, thoughts
from third_brain.thought import CURRENT, Filter

NEIGHBOURS = 15
_MOST_COMPARED_WITH_ALL = 4000  # thoughts in the brain
_FEW = 0.01  # of the brain
_CELLS_SEARCHED = 12
_LARGEST_CELL = 4000  # Only a heap of near copies is larger, and any of those will do as neighbours.
_ROWS_AT_ONCE = 1000
_CURRENT = Filter(statuses=CURRENT)

Nearest = dict[int, list[tuple[int, float]]]
Rows = NDArray[np.intp]
Vectors = NDArray[np.float16]


def find_missing(core: Core) -> None:
    """A few thoughts ask the index. For many it is quicker to fetch every vector once."""
    if waiting := dreams.without_neighbours(core.database):
        total = thoughts.count(core.database, _CURRENT)
        is_few = total > _MOST_COMPARED_WITH_ALL and len(waiting) <= _FEW * total
        for nearest in (_from_index if is_few else _from_all_vectors)(core, waiting):
            core.database.commit([dreams.put_neighbours(nearest)])


def nearest_rows(vectors: Vectors, wanted: Rows) -> tuple[Rows, NDArray[np.float32]]:
    """For each wanted row, its nearest others and their similarities. Places left unfilled have minus infinity."""
    others = np.zeros((len(wanted), NEIGHBOURS), np.intp)
    similarities = np.full(others.shape, -np.inf, np.float32)
    for members, seekers in _cells(vectors, wanted):
        cell = vectors[members].astype(np.float32).T
        for at in _blocks(seekers):
            fresh = vectors[wanted[at]].astype(np.float32) @ cell
            fresh[wanted[at, None] == members] = -np.inf
            offered = np.hstack([similarities[at], fresh])
            best = np.argpartition(-offered, NEIGHBOURS - 1)[:, :NEIGHBOURS]
            others[at] = np.take_along_axis(np.hstack([others[at], np.broadcast_to(members, fresh.shape)]), best, 1)
            similarities[at] = np.take_along_axis(offered, best, 1)
    order = np.lexsort((others, -similarities))
    return np.take_along_axis(others, order, 1), np.take_along_axis(similarities, order, 1)


def _cells(vectors: Vectors, wanted: Rows) -> Iterator[tuple[Rows, Rows]]:
    """Groups of similar rows, each with the places in `wanted` of the rows that must be compared with it."""
    if len(vectors) <= _MOST_COMPARED_WITH_ALL:
        yield np.arange(len(vectors)), np.arange(len(wanted))
        return
    centres = _centres(vectors, 2 * math.isqrt(len(vectors)))
    closest = np.concatenate(
        [
            np.argsort(-(vectors[rows].astype(np.float32) @ centres.T))[:, :_CELLS_SEARCHED].astype(np.int32)
            for rows in _blocks(np.arange(len(vectors)))
        ]
    )
    homes, searched = closest[:, 0], closest[wanted].ravel()
    for cell in np.unique(homes):
        yield np.flatnonzero(homes == cell)[-_LARGEST_CELL:], np.flatnonzero(searched == cell) // closest.shape[1]


def _centres(vectors: Vectors, count: int) -> NDArray[np.float32]:
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import normalize

    sample = np.random.default_rng(0).choice(len(vectors), min(25 * count, len(vectors)), replace=False)
    means = KMeans(count, init="random", n_init=1, max_iter=8, random_state=0).fit(vectors[sample].astype(np.float32))
    return np.asarray(normalize(means.cluster_centers_))


def _blocks(rows: Rows) -> Iterator[Rows]:
    return (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))


def _from_index(core: Core, seq_ids: list[int]) -> Iterator[Nearest]:
    for embedded, _ in core.index.vectors(where=Filter(seq_ids=tuple(seq_ids))):
        yield {
            thought.seq_id: [
                (hit.thought.seq_id, hit.similarity) for hit in core.finder.related(thought, _CURRENT, limit=NEIGHBOURS)
            ]
            for thought in thoughts.get(core.database, embedded)
        }


def _from_all_vectors(core: Core, seq_ids: list[int]) -> Iterator[Nearest]:
    pages = [(page, vectors.astype(np.float16)) for page, vectors in core.index.vectors(where=_CURRENT)]
    if not pages:
        return
    numbers, vectors = (np.concatenate(column) for column in zip(*pages, strict=True))
    del pages
    wanted = np.flatnonzero(np.isin(numbers, seq_ids))
    others, similarities = nearest_rows(vectors, wanted)
    for places in _blocks(np.arange(len(wanted))):
        yield {
            int(numbers[wanted[at]]): [
                near
                for near in zip(numbers[others[at]].tolist(), similarities[at].tolist(), strict=True)
                if math.isfinite(near[1])
            ]
            for at in places
        }
