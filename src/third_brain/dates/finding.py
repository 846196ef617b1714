"""The dates in a message, a document or a question."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from third_brain.dates import times
from third_brain.dates.almanac import Viewpoint
from third_brain.dates.mentions import mentions
from third_brain.dates.moments import Passage, with_preposition
from third_brain.dates.when import Dated, Period, When
from third_brain.dates.words import Words
from third_brain.language import sentences

_LONGEST_PASSAGE = 600
_PIECE = re.compile(rf".{{1,{_LONGEST_PASSAGE}}}(?: |$)|.{{{_LONGEST_PASSAGE}}}")


def find_when(text: str, now: datetime, date_order: str = "MDY") -> When | None:
    """The coming date that a text states, if any. In a long text, the first."""
    if len(text) <= _LONGEST_PASSAGE:
        return Passage(text, now, date_order).when()
    for sentence in _passages(text):
        when = Passage(sentence, now, date_order).when()
        # An article that says "every morning" is not asking for a daily reminder.
        if when and when.names_day and not when.repeat:
            return replace(when, rest=text.replace(sentence, when.rest, 1))
    return None


def find_all_whens(text: str, now: datetime, date_order: str = "MDY") -> Iterator[Dated]:
    """Each coming date in a text with its sentence, in order. It reads no further than it is asked to."""
    for sentence in _passages(text):
        for when in Passage(sentence, now, date_order).every_when():
            yield Dated(when=when, sentence=sentence)


def find_period(text: str, now: datetime, date_order: str = "MDY", *, looks_back: bool) -> Period | None:
    """The days that a question is about. `looks_back` decides which "Friday" or "May" is meant."""
    words = Words(text)
    found = mentions(words, Viewpoint(now.date(), date_order, looks_back))
    if not found:
        return None
    phrase, first, last = found[0].phrase, found[0].days.first, found[0].days.last
    if found[1:] and words.tokens[phrase.end : found[1].phrase.start] in ("and ", "to ", "until ", "- ", "or "):
        phrase, first, last = (
            phrase.joined(found[1].phrase),
            min(first, found[1].days.first),
            max(last, found[1].days.last),
        )
    elif phrase.before == "since":
        last = max(last, now.date())
    elif phrase.before in ("by", "before", "until") and not looks_back:
        first = min(first, now.date())
    parts = [it for it in times.parts_of_day(words, [phrase]) if not it["alone"]]
    return Period(first=first, last=last, rest=words.without([with_preposition(phrase), *parts]))


def _passages(text: str) -> Iterator[str]:
    for sentence in sentences.split(text):
        if len(sentence) <= _LONGEST_PASSAGE:
            yield sentence
        else:
            yield from (piece[0].strip() for piece in _PIECE.finditer(sentence))
