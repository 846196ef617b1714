"""How strongly thoughts pull on each other."""

from array import array
from collections.abc import Iterable, Iterator

from third_brain.store.dreams import Tie

LEAST_SIMILARITY = 0.3  # for two thoughts to count as linked
LEAST_HOLD = 0.05  # that a group must have on a thought; below it, they share a word by chance
_WEIGHT_OF_WORDS = 0.2
_BY_CHANCE = 0.1  # Two thoughts with no word in common seem this alike for only naming a day, or saying "remind me".
_LEAST_PULL = 0.1  # of a thought's entities, when it has no near neighbours


class Ties:
    """One thought's linked neighbours, each with its strength. Packed, as a redrawing holds those of every thought."""

    __slots__ = ("others", "strengths")

    def __init__(self, neighbours: Iterable[Tie] = ()) -> None:
        linked = [(tie.other, strength) for tie in neighbours if (strength := _strength(tie)) > 0]
        self.others = array("q", [other for other, _ in linked])
        self.strengths = array("f", [strength for _, strength in linked])

    def __iter__(self) -> Iterator[tuple[int, float]]:
        return zip(self.others, self.strengths, strict=True)

    def pull_of_entity(self, among: int) -> float:
        """A thought's entities together weigh as much as its neighbours together. This is each one's part."""
        return max(sum(self.strengths), _LEAST_PULL) / max(among, 1)


def _strength(tie: Tie) -> float:
    return tie.similarity + (_WEIGHT_OF_WORDS * tie.shared_words or -_BY_CHANCE) - LEAST_SIMILARITY
