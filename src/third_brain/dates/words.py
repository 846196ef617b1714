"""Matching patterns over a text's tokens. In a pattern every token is followed by one space."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from third_brain.dates.tokens import tokenised

CUES = frozenset("on by until before due for from to after since starting deadline".split())  # before a date
# Words that begin something else, so that the phrase before them is complete: "the 2nd at noon", not "the 2nd floor".
_FOLLOWERS = frozenset(
    """
    a about after am an and around as at because before between but by evening every for from i i'll i'm if in instead
    is it's latest morning afternoon next night noon not on or please pm re sharp so starting that the then this to
    today tomorrow tonight until we we'll when will with works
    """.split()
)
_MEASURES = frozenset(
    """
    inch inches cup cups tsp tbsp teaspoon tablespoon mile miles k km kg g lb lbs pound pounds oz mm cm ml ft foot feet
    litre litres liter liters gallon percent % " ″ stars points times people dollars euros degrees minute hour day
    week month year steps pages
    """.split()
)


def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern over tokens. `<name:Nn>` stands for a token of one of those kinds, and captures its number."""
    return re.compile("(?<= )(?:" + re.sub(r"<(\w+):(\w+)>", r"[\2](?P<\1>\\d{1,4})", source) + ")")


class Words:
    def __init__(self, text: str, *, hints: str = "", is_phrase: bool = False) -> None:
        self.text = text
        self.is_phrase = is_phrase  # all of it is known to be about time, so "sun" and "the 2nd" need no other sign
        parts = [" "]
        self._starts: dict[int, int] = {}  # from places among the tokens to places in the text
        self._ends: dict[int, int] = {}
        place = 1
        for tokens, start, end in tokenised(text):
            for token in tokens.split(" "):
                self._starts[place] = start
                place += len(token) + 1
                self._ends[place] = end
                parts.append(token + " ")
        self.tokens = "".join(parts)
        self.hints: str = self.tokens + (Words(hints).tokens if hints else "")

    def find(self, wanted: re.Pattern[str]) -> Iterator["Phrase"]:
        return (self._phrase(match) for match in wanted.finditer(self.tokens))

    def starting_at(self, place: int, wanted: re.Pattern[str]) -> "Phrase | None":
        match = wanted.match(self.tokens, place)
        return self._phrase(match) if match else None

    def ending_at(self, place: int, wanted: re.Pattern[str]) -> "Phrase | None":
        """`wanted` must end in `$`."""
        match = wanted.search(self.tokens, max(0, place - 80), place)
        return self._phrase(match) if match else None

    def written(self, start: int, end: int) -> str:
        return self.text[self._starts[start] : self._ends[end]]

    def without(self, phrases: "list[Phrase]") -> str:
        kept, place = [], 0
        for phrase in sorted(phrases, key=lambda phrase: phrase.start):
            kept.append(self.text[place : max(place, self._starts[phrase.start])])
            place = max(place, self._ends[phrase.end])
        return " ".join(" ".join([*kept, self.text[place:]]).split()).strip(" ,")

    def _phrase(self, match: re.Match[str]) -> "Phrase":
        return Phrase(self, match.start(), match.end(), match.groupdict())


@dataclass(frozen=True)
class Phrase:
    """A run of tokens, and what its pattern captured."""

    words: Words
    start: int
    end: int
    groups: dict[str, str | None]

    def __getitem__(self, name: str) -> str:
        return (self.groups.get(name) or "").strip()

    def number(self, name: str, default: int = 0) -> int:
        return int(self[name] or default)

    @property
    def tokens(self) -> str:
        return self.words.tokens[self.start : self.end]

    @property
    def written(self) -> str:
        return self.words.written(self.start, self.end)

    @property
    def before(self) -> str:
        tokens = self.words.tokens
        return tokens[tokens.rfind(" ", 0, self.start - 1) + 1 : self.start - 1]

    @property
    def after(self) -> str:
        tokens = self.words.tokens
        return tokens[self.end : max(self.end, tokens.find(" ", self.end))]

    @property
    def is_complete(self) -> bool:
        """It is not the start of a longer name or amount."""
        return not self.is_measure and (self.words.is_phrase or not self.is_followed)

    @property
    def is_followed(self) -> bool:
        return self.after not in _FOLLOWERS and self.after.replace("'", "").isalpha()

    @property
    def is_certain(self) -> bool:
        return self.words.is_phrase

    @property
    def is_measure(self) -> bool:
        return self.after in _MEASURES

    def joined(self, other: "Phrase") -> "Phrase":
        return Phrase(self.words, min(self.start, other.start), max(self.end, other.end), self.groups)

    def overlaps(self, other: "Phrase") -> bool:
        return self.start < other.end and other.start < self.end
