"""Where sentences end. A line break always ends one, so join wrapped lines first."""

import re
from collections.abc import Iterator
from itertools import chain

# Code is matched only to be stepped over.
_STOP = re.compile(r"(?P<code>`[^`\n]{1,200}`)|\n|[。！？]+|[.!?](?=\s)")
_REACH = 12  # more than the longest short form
_CALENDAR = "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun"
_DAY_OR_MONTH = rf"(?:{_CALENDAR}|may|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july"
_DAY_OR_MONTH += r"|august|(?:septem|octo|novem|decem)ber)\b"
# Each short form, and what must follow its full stop for the sentence to go on.
_SHORT_FORMS = tuple(
    (re.compile(rf"(?<![\w'’])(?:{form})\Z"), re.compile(rf"[^\S\n]+(?:{following})"))
    for form, following in (
        (r"(?i:e\.g|i\.e|vs|cf|mrs?|dr|prof)|Ms", ""),
        (r"[A-HJ-Z]|St|Mt", r"(?!(?i:i|we|my|our|the|it|this|he|she|they)\b)\w"),
        (rf"(?i:{_CALENDAR})|\d*(?i:[ap]\.m)", rf"\d|(?i:{_DAY_OR_MONTH})|[A-Z]{{1,3}}T\b"),
        (rf"(?=[A-Z])(?i:{_CALENDAR})|\d*(?i:[ap]\.m)", r"[a-z(–-]"),
        (r"(?i:etc|approx|appt|dept|incl?|ltd|co|rd|ave|rm|jr|sr|tel|ext)", r"[a-z\d(]"),
        (r"(?i:no)", r"\d"),
    )
)


def split(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]


def spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it."""
    start = 0
    for end in chain(ends(text), [len(text)]):
        piece = text[start:end]
        if piece.strip():
            yield end - len(piece.lstrip()), start + len(piece.rstrip())
        start = end


def ends(text: str) -> Iterator[int]:
    """The place after each stop or line break that ends a sentence. The end of the text is not counted."""
    for stop in _STOP.finditer(text):
        if not stop["code"] and not (stop[0] == "." and _shortens_a_word(text, stop.start())):
            yield stop.end()


def _shortens_a_word(text: str, at: int) -> bool:
    """As in "Dr. Lee", "Oct. 5" and "3 p.m. Friday"."""
    start = max(at - _REACH, 0)
    return any(form.search(text, start, at) and following.match(text, at + 1) for form, following in _SHORT_FORMS)
