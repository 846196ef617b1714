"""Choosing topics. Only a hashtag makes a new one, beyond a short list of broad ones, so they cannot sprawl."""

import re
import time
from collections.abc import Iterable, Mapping
from functools import cached_property

from third_brain.capture.metadata import keywords_in
from third_brain.conversation.reading.starting import FOLDER, sections
from third_brain.search.keywords import terms
from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.text import fold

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

    def broad(self, text: str, similarities: Mapping[str, float]) -> list[str]:
        """The headings of the broad topics that fit best. With no similarities, a cue word is enough."""
        words = set(terms(text))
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
            for heading, lines in sections(FOLDER / "topics.txt").items()
        }

    def _in_use(self) -> list[str]:
        if time.monotonic() >= self._known[0]:
            self._known = (time.monotonic() + _KNOWN_FOR_SECONDS, thoughts.common_topics(self._database, _KNOWN))
        return self._known[1]


def _name_in_use(names: list[str], spellings: Mapping[str, str]) -> str:
    return next((name for name in names if _key(name) in spellings), names[0])


def _key(topic: str) -> str:
    return re.sub(r"[\s_-]+", " ", fold(topic)).removesuffix("s")
