"""Which earlier note a file continues. Names are changed and used again, so its words must agree too."""

import re
from collections.abc import Callable, Mapping, Sequence

from rapidfuzz.distance import LCSseq

from third_brain.thought import Thought

_LEAST_ALIKE = 0.6
_LEAST_ALIKE_IF_RENAMED = 0.8
_LEAST_KEPT = 0.9
_TELLING_WORDS = 5  # fewer can be found scattered in any long text


def continued(
    named: Mapping[str, Sequence[int]], read: Callable[[str], str], notes: Sequence[Thought]
) -> dict[str, Thought]:
    """By path. Each file first tries the notes that its name leads to; notes that are left may have been renamed."""
    by_number = {note.seq_id: note for note in notes}
    free = {note.seq_id: _words(note.content) for note in notes}
    found: dict[str, Thought] = {}

    def claim(path: str, likeness: float, number: int) -> None:
        if likeness >= _LEAST_ALIKE and number in free and path not in found:
            found[path] = by_number[number]
            del free[number]

    for path, numbers in named.items():
        if own := [number for number in numbers if number in free]:
            words = _words(read(path))
            claim(path, *max((_likeness(free[number], words), number) for number in own))
    left = ((path, _words(read(path))) for path in named if free and path not in found)
    pairs = ((_likeness(old, new), number, path) for path, new in left for number, old in free.items())
    for likeness, number, path in sorted((pair for pair in pairs if pair[0] >= _LEAST_ALIKE_IF_RENAMED), reverse=True):
        claim(path, likeness, number)
    return found


def _words(note: str) -> list[str]:
    """Without the title, which is often only the file's name, and without accented letters, which get mended."""
    words = re.findall(r"[\w\ufffd]+", note.partition("\n")[2].casefold() or note.casefold())
    return [word.encode("ascii", "ignore").decode() or word for word in words]


def _likeness(old: list[str], new: list[str]) -> float:
    """From 0 to 1. A note that only grew is alike enough, however much it grew."""
    if not (old and new):
        return float(old == new)
    shared = LCSseq.similarity(old, new)
    has_grown = shared >= _LEAST_KEPT * len(old) and (len(old) >= _TELLING_WORDS or new[: len(old)] == old)
    return max(2 * shared / (len(old) + len(new)), _LEAST_ALIKE_IF_RENAMED * has_grown)
