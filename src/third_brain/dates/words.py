"""A text as the date grammar sees it: one short token a word, so that its patterns stay small and quick to compile.

"Fri, March 12th at 4:30" becomes " W4 , M3 O12 at C4:30 ". W is a weekday from 0, M a month, N a number, O an
ordinal (n and o when spelt out), C digits joined by punctuation, and X something opaque, such as a link or a price.
In a pattern every token is followed by one space.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = "January February March April May June July August September October November December".split()
CUES = frozenset("on by until before due for from to after since starting deadline".split())  # before a date
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty""".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_SPELLINGS = {
    "tomorrow": "tmrw tmr tmw tomorow tommorow tommorrow tomoro",
    "tonight": "tonite",
    "minute": "minutes min mins",
    "hour": "hours hr hrs",
    "day": "days",
    "week": "weeks wk wks week's",
    "fortnight": "fortnights fortnight's",
    "month": "months month's",
    "year": "years yr yrs year's",
    "every": "each",
    "until": "till til",
    "at": "@",
    "-": "– —",
}
_ABBREVIATIONS = {
    **{name[:3].lower(): f"W{place}" for place, name in enumerate(WEEKDAYS)},
    **{name[:3].lower(): f"M{place}" for place, name in enumerate(MONTHS, 1) if name != "May"},
    "tues": "W1",
    "weds": "W2",
    "thur": "W3",
    "thurs": "W3",
    "sept": "M9",
}
_TOKENS = {
    **_ABBREVIATIONS,
    **{name.lower(): f"W{place}" for place, name in enumerate(WEEKDAYS)},
    **{f"{name.lower()}s": f"every W{place}" for place, name in enumerate(WEEKDAYS)},
    **{f"{name.lower()}'s": f"W{place} 's" for place, name in enumerate(WEEKDAYS)},
    **{f"{name}'s": f"{name} 's" for name in ("today", "tonight", "tomorrow", "yesterday")},
    **{name.lower(): f"M{place}" for place, name in enumerate(MONTHS, 1)},
    **{word: f"n{value}" for value, word in enumerate(_NUMBERS)},
    **{word: f"o{value}" for value, word in enumerate(_ORDINALS, 1)},
    "thirty": "n30",
    "forty": "n40",
    "fifty": "n50",
    "sixty": "n60",
    "ninety": "n90",
    "thirtieth": "o30",
    **{spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()},
    "eow": "end of week",
    "eom": "end of month",
    "eoy": "end of year",
    "everyday": "every day",
    "weekdays": "every weekday",
    "weekends": "every weekend",
    "\n": ";",
}
_WORD = re.compile(
    r"(?P<opaque>(?:https?://|www\.)\S+|[#$€£]\d+(?:[.,/-]\d+)*)"
    r"|(?P<ordinal>\d\d?)(?:st|nd|rd|th)\b"
    r"|(?P<digits>\d+(?:[-/.:]\d+)*)(?:t(?=\d\d:))?"
    r"|(?P<half>[ap])(?:\.m\b\.?| m\b)"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}(?=-?\d)"
    r"|(?P<word>[^\W\d_]+(?:['’][a-z]+)?)(?P<code>(?:-?\d[\w-]*|[.@_][a-z]\w+)+)?"
    r"|\S|\n",
    re.IGNORECASE,
)
_TENS = re.compile(r"n[2-9]0")
_UNITS = re.compile(r"[no][1-9]")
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
    def __init__(self, text: str) -> None:
        self.text = text
        parts = [" "]
        self._starts: dict[int, int] = {}  # from places among the tokens to places in the text
        self._ends: dict[int, int] = {}
        place = 1
        for tokens, start, end in _read(text):
            for token in tokens.split(" "):
                self._starts[place] = start
                place += len(token) + 1
                self._ends[place] = end
                parts.append(token + " ")
        self.tokens = "".join(parts)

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
        return not self.is_measure and (self.after in _FOLLOWERS or not self.after.replace("'", "").isalpha())

    @property
    def is_measure(self) -> bool:
        return self.after in _MEASURES

    def joined(self, other: "Phrase") -> "Phrase":
        return Phrase(self.words, min(self.start, other.start), max(self.end, other.end), self.groups)

    def overlaps(self, other: "Phrase") -> bool:
        return self.start < other.end and other.start < self.end


def _read(text: str) -> list[tuple[str, int, int]]:
    read: list[tuple[str, int, int]] = []
    for match in _WORD.finditer(text):
        token, start = _token(match), match.start()
        last, last_start, last_end = read[-1] if read else ("", 0, 0)
        is_attached = start == last_end
        if token == "." and is_attached and text[last_start:last_end].lower() in _ABBREVIATIONS:
            continue
        if token == "-" and is_attached and (_TENS.fullmatch(last) or last in ("mid", "half")):
            continue
        if _TENS.fullmatch(last) and _UNITS.fullmatch(token):
            token, start = token[0] + last[1] + token[1], read.pop()[1]
        read.append((token, start, match.end()))
    return read


def _token(match: re.Match[str]) -> str:
    if match["opaque"] or match["code"]:
        return "X"
    if match["ordinal"]:
        return f"O{int(match['ordinal'])}"
    if digits := match["digits"]:
        return "X" if len(digits) > 20 else ("N" if digits.isdecimal() else "C") + digits
    if match["half"]:
        return match["half"].lower() + "m"
    word = match[0].lower().replace("’", "'")
    return _TOKENS.get(word, word)
