"""Reading new and changed thoughts, and finding the neighbours of each."""

from collections.abc import Iterator

import numpy as np

from third_brain.core import Core
from third_brain.knowledge.reading import names, prose
from third_brain.store import dreams, thoughts
from third_brain.thought import CURRENT, Filter, Thought

NEIGHBOURS = 15
_FEW = 200
_SMALLEST_FOR_INDEX = 4000  # thoughts in the brain
_CURRENT = Filter(statuses=CURRENT)

Nearest = dict[int, list[tuple[int, float]]]


def read_changed(core: Core) -> int:
    read = 0
    for page in dreams.unread(core.database):
        core.database.commit([dreams.put_gists([_gist(thought, checksum) for thought, checksum in page])])
        read += len(page)
    return read


def find_neighbours(core: Core) -> None:
    """A few thoughts ask the index. For many it is quicker to fetch every vector once."""
    if waiting := dreams.without_neighbours(core.database):
        is_few = len(waiting) <= _FEW and thoughts.count(core.database, _CURRENT) >= _SMALLEST_FOR_INDEX
        for nearest in (_from_index if is_few else _from_all_vectors)(core, waiting):
            core.database.commit([dreams.put_neighbours(nearest)])


def _gist(thought: Thought, checksum: str) -> dict[str, object]:
    text = prose.read(thought)
    is_current = thought.status in CURRENT
    return {
        "seq_id": thought.seq_id,
        "checksum": checksum,
        "is_current": is_current,
        "title": text.title,
        "words": names.telling_words(" ".join(map(names.without_code, (text.heading, *text.sentences)))),
        "has_decision": text.decision is not None,
        "mentions": names.mentions(text, thought.topics) if is_current else [],
    }


def _from_index(core: Core, seq_ids: list[int]) -> Iterator[Nearest]:
    embedded = [seq_id for page, _ in core.index.vectors(where=Filter(seq_ids=tuple(seq_ids))) for seq_id in page]
    yield {
        thought.seq_id: [
            (hit.thought.seq_id, hit.similarity) for hit in core.finder.related(thought, _CURRENT, limit=NEIGHBOURS)
        ]
        for thought in thoughts.get(core.database, embedded)
    }


def _from_all_vectors(core: Core, seq_ids: list[int]) -> Iterator[Nearest]:
    pages = list(core.index.vectors(where=_CURRENT))
    if not pages:
        return
    numbers = np.concatenate([page for page, _ in pages])
    vectors = np.concatenate([vectors for _, vectors in pages])
    del pages
    count = min(NEIGHBOURS, len(numbers) - 1)
    for rows in dreams.chunks(np.flatnonzero(np.isin(numbers, seq_ids)).tolist(), 250):
        similarities = vectors[rows] @ vectors.T
        similarities[range(len(rows)), rows] = -1
        nearest: Nearest = {}
        for row, line in zip(rows, similarities, strict=True):
            # The best of a part of the line bounds the best of the whole, which spares sorting nearly all of it.
            part = line[:: max(len(line) // 2000, 1)]
            close = np.flatnonzero(line >= np.partition(part, -count)[-count])
            best = close[np.argsort(-line[close], kind="stable")[:count]]
            nearest[int(numbers[row])] = list(zip(numbers[best].tolist(), line[best].tolist(), strict=True))
        yield nearest
