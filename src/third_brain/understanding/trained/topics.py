"""Choosing topics. Only a hashtag makes a new one, beyond a short list of broad ones, so they cannot sprawl."""

import re
import time
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from third_brain.capture.metadata import keywords_in
from third_brain.search.keywords import terms
from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.text import fold
from third_brain.understanding.trained.network import SHIPPED

if TYPE_CHECKING:
    from third_brain.models.embeddings import Vectors

_MOST = 3
_KNOWN = 300
_KNOWN_FOR_SECONDS = 10
_CLOSE = 0.45
_CUE = 0.2  # what a cue word adds to a topic's similarity
_ALMOST_AS_CLOSE = 0.08
_HASHTAG = re.compile(r"(?<!\S)#([^\W\d_][\w-]{1,39})")
_GLUE = frozenset(terms("book out buy get post dry pull request return form support social water plants card"))


class Topics:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: tuple[float, list[str]] = (0, [])

    def broad(self, text: str, vector: "Vectors | None") -> list[str]:
        """The headings of the broad topics that fit best. With no vector, a cue word is enough."""
        words, headings = set(terms(text)), [heading for heading, lines in described().items() for _ in lines]
        nearest_last = [] if vector is None else sorted(zip((self._vectors @ vector).tolist(), headings, strict=True))
        similarities = {heading: similarity for similarity, heading in nearest_last}
        scores = {
            heading: similarities.get(heading, _CLOSE - _CUE / 2) + _CUE * bool(words & cues)
            for heading, cues in self._cues.items()
        }
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
        return [heading for heading in best if scores[heading] >= max(_CLOSE, scores[best[0]] - _ALMOST_AS_CLOSE)]

    def choose(self, text: str, broad: Iterable[str], keywords: Iterable[str]) -> tuple[str, ...]:
        """Each in the spelling that the brain already uses for it."""
        known = self._in_use()
        spellings = {_key(topic): topic for topic in reversed(known)}
        tags = [tag.lower() for tag in _HASHTAG.findall(text)]
        ours = {name for heading in self._cues for name in heading.split(", ")}
        # Broad topics go by meaning alone: "book the vet" is not about books.
        named = keywords_in(text, [*keywords, *(topic for topic in known if topic not in ours and terms(topic))])
        fitting = [_name_in_use(heading.split(", "), spellings) for heading in broad]
        chosen = dict.fromkeys(spellings.get(_key(topic), topic) for topic in (*tags, *named, *fitting))
        return tuple(chosen)[: max(_MOST, len(tags))]

    @cached_property
    def _cues(self) -> dict[str, frozenset[str]]:
        return {
            heading: frozenset(terms(" ".join([heading.partition(",")[0], *lines]))) - _GLUE
            for heading, lines in described().items()
        }

    @cached_property
    def _vectors(self) -> "Vectors":
        """Of the lines of topics.txt, which training/ embeds."""
        import numpy as np

        vectors: Vectors = np.load(SHIPPED / "topics.npy").astype(np.float32)
        return vectors

    def _in_use(self) -> list[str]:
        if time.monotonic() >= self._known[0]:
            self._known = (time.monotonic() + _KNOWN_FOR_SECONDS, thoughts.common_topics(self._database, _KNOWN))
        return self._known[1]


@cache
def described() -> dict[str, list[str]]:
    """The lines under each heading of topics.txt."""
    _, *blocks = Path(__file__).with_name("topics.txt").read_text(encoding="utf-8").split("\n[")
    return {heading.rstrip("]"): lines for heading, *lines in (block.strip().splitlines() for block in blocks)}


def _name_in_use(names: list[str], spellings: Mapping[str, str]) -> str:
    return next((name for name in names if _key(name) in spellings), names[0])


def _key(topic: str) -> str:
    return re.sub(r"[\s_-]+", " ", fold(topic)).removesuffix("s")
