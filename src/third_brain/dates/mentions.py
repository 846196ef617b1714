"""Finding the days that a text mentions, with the words around them that narrow or move them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from third_brain.dates.almanac import FRIDAY, Days, Viewpoint, around, in_week_of, nth_weekday, shifted
from third_brain.dates.days import COUNT, RULES, UNIT, count_of
from third_brain.dates.words import Phrase, Words, pattern

_EDGE = r"(?:the )?(?P<edge>end|start|beginning|middle|last day|o1 day|O1 day) of "
_BARE_EDGE = pattern(rf"{_EDGE}(?:the )?(?P<unit>week|month|quarter|year) ")
_MOST_QUALIFIERS = 3


@dataclass(frozen=True)
class Mention:
    phrase: Phrase
    days: Days
    view: Viewpoint


def mentions(words: Words, view: Viewpoint) -> list[Mention]:
    """In order. Of two that overlap, the one that starts first stands, and then the longer."""
    found = [_qualified(mention) for mention in _plain_mentions(words, view)]
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda it: (it.phrase.start, -it.phrase.end)):
        if not kept or mention.phrase.start >= kept[-1].phrase.end:
            kept.append(mention)
    return kept


def runs(found: list[Mention], *, is_repeat: bool = False) -> list[Mention]:
    """With "Monday to Friday" as one. In a repeat, the two are its start and its end."""
    joined: list[Mention] = []
    for mention in found:
        last = joined[-1] if joined else None
        link = mention.phrase.words.tokens[last.phrase.end : mention.phrase.start] if last else ""
        if last is None or is_repeat or link not in ("to ", "until ", "- ", "or ", "/ "):
            joined.append(mention)
            continue
        first, end = last.days.first, mention.days.last
        if end < first and link not in ("or ", "/ "):  # said on a Wednesday, "Monday to Friday" is next week's
            unit = "week" if "W" in mention.phrase.tokens else "month" if "M" not in mention.phrase.tokens else "year"
            first, end = (shifted(first, -1, unit), end) if end < last.view.today else (first, shifted(end, 1, unit))
        joined[-1] = replace(
            last, phrase=last.phrase.joined(mention.phrase), days=Days(min(first, end), max(first, end), "days")
        )
    return joined


def _plain_mentions(words: Words, view: Viewpoint) -> Iterator[Mention]:
    for wanted, rule in (*RULES, (_BARE_EDGE, _bare_edge)):
        for phrase in words.find(wanted):
            with suppress(ValueError, OverflowError):  # beyond the calendar
                if days := rule(phrase, view):
                    yield Mention(phrase, days, view)


def _qualified(mention: Mention) -> Mention:
    for _ in range(_MOST_QUALIFIERS):
        longer = next(_qualifications(mention), None)
        if longer is None:
            break
        mention = longer
    return mention


def _qualifications(mention: Mention) -> Iterator[Mention]:
    words = mention.phrase.words
    neighbours = [(words.ending_at(mention.phrase.start, wanted), rule) for wanted, rule in _BEFORE]
    neighbours += [(words.starting_at(mention.phrase.end, wanted), rule) for wanted, rule in _AFTER]
    for phrase, rule in neighbours:
        with suppress(ValueError, OverflowError):
            if phrase and (days := rule(phrase, mention)):
                days = replace(days, is_pinned=mention.days.is_pinned)
                yield Mention(mention.phrase.joined(phrase), days, mention.view)


def _bare_edge(phrase: Phrase, view: Viewpoint) -> Days | None:
    def day_in(step: int) -> Days:
        return _edge_of(phrase["edge"], around(shifted(view.today, step, phrase["unit"]), phrase["unit"]))

    if phrase["unit"] == "week" and phrase["edge"] == "end" and not view.looks_back:
        return around(max(view.today, day_in(0).first))
    return view.nearest(lambda step: day_in(step).first, 2)


def _edge_of(edge: str, days: Days) -> Days:
    last = days.first + timedelta(FRIDAY) if days.unit == "week" else days.last
    if edge in ("middle", "mid"):
        return around(days.first + (last - days.first) // 2)
    return around(last if edge in ("end", "last day") else days.first)


def _edge(phrase: Phrase, mention: Mention) -> Days | None:
    return _edge_of(phrase["edge"], mention.days)


def _third(phrase: Phrase, mention: Mention) -> Days | None:
    """ "Late May" is its last third."""
    days = mention.days
    if days.unit == "day":
        return None
    if phrase["third"] == "mid" and days.unit == "month" and not mention.view.looks_back:
        return around(days.first.replace(day=15))
    third = (days.last - days.first + timedelta(1)) // 3
    first = days.first + timedelta((third * ("early", "mid", "late").index(phrase["third"])).days)
    return replace(days, first=first, last=days.last if phrase["third"] == "late" else first + third, unit="days")


def _offset(phrase: Phrase, mention: Mention) -> Days | None:
    is_before = phrase["way"] in ("before", "prior to", "ahead of")
    if not (phrase["count"] or phrase["some"] or phrase["way"] != "from" or phrase.tokens.startswith("a ")):
        return None
    anchor = mention.days.first if is_before else mention.days.last
    day = shifted(anchor, -count_of(phrase) if is_before else count_of(phrase), phrase["unit"])
    is_whole_unit = phrase.tokens.startswith("the ") and phrase["unit"] in ("week", "month")
    return around(day, phrase["unit"] if is_whole_unit else "day")


def _weeks_on(phrase: Phrase, mention: Mention) -> Days | None:
    """ "A week today", "two weeks tomorrow"."""
    is_idiom = mention.phrase.tokens in ("today ", "tomorrow ")
    return _offset(phrase, mention) if is_idiom else None


def _place_in_month(phrase: Phrase, mention: Mention) -> Days | None:
    """ "The 5th of next month", "the first Monday in May", "the last week of June"."""
    month, place = mention.days, phrase.number("place", -1)
    if month.unit != "month" or (place > 5 and (phrase["weekday"] or phrase["unit"])):
        return None
    if phrase["weekday"]:
        return around(nth_weekday(month.first, phrase.number("weekday"), place))
    if phrase["unit"] == "weekend":
        return around(nth_weekday(month.first, 5, place), "weekend")
    if phrase["unit"]:
        first = month.first + timedelta(7 * (place - 1)) if place > 0 else month.last - timedelta(6)
        return Days(first, first + timedelta(6), "days")
    return around(month.first.replace(day=place)) if place > 0 else None


def _weekday_within(phrase: Phrase, mention: Mention) -> Days | None:
    """A weekday picks a day out of a week, and adds nothing to a date."""
    days, number = mention.days, phrase.number("weekday")
    if days.unit in ("week", "weekend", "days") and (days.last - days.first).days < 7:
        return around(days.first + timedelta((number - days.first.weekday()) % 7))
    if days.unit != "day" or "W" in mention.phrase.tokens:
        return None
    is_counted = re.search(r"^in |\b(?:week|fortnight) ", mention.phrase.tokens)
    return around(in_week_of(days.first, number)) if is_counted else days


def _run(phrase: Phrase, mention: Mention) -> Days | None:
    """ "March 15-19" and "15-19 March". In "March 15 - 4pm" the number is an hour."""
    days = mention.days
    if not phrase.is_certain or days.unit != "day" or not re.search("[MO]", mention.phrase.tokens):
        return None
    other, is_end = days.first.replace(day=phrase.number("day")), phrase.start > mention.phrase.start
    return Days(min(other, days.first), max(other, days.first), "days") if (other > days.first) == is_end else None


def _week_on(phrase: Phrase, mention: Mention) -> Days | None:
    """ "A week on Friday" and "Friday week"."""
    is_day = phrase.is_certain and re.fullmatch(r"(?:W\d|today|tomorrow) ", mention.phrase.tokens)
    return around(shifted(mention.days.first, count_of(phrase), phrase["unit"])) if is_day else None


def _same(phrase: Phrase, mention: Mention) -> Days | None:
    return mention.days


def _week_of(phrase: Phrase, mention: Mention) -> Days | None:
    return around(mention.days.first, "week") if mention.days.unit == "day" else None


_Qualifiers = tuple[tuple[re.Pattern[str], Callable[[Phrase, Mention], Days | None]], ...]
_BEFORE: _Qualifiers = (
    (pattern(rf"{_EDGE}$"), _edge),
    (pattern(r"(?P<third>early|mid|late) $"), _third),
    (
        pattern(r"(?:the )?(?:<place:Oo>|last) (?:<weekday:W> |(?P<unit>weekend|week) )?(?:of |in )?$"),
        _place_in_month,
    ),
    (pattern(rf"(?:in )?(?:{COUNT}|the )?{UNIT}(?P<way>after|from|before|prior to|ahead of) $"), _offset),
    (pattern(r"(?:the week (?:of|starting|beginning|commencing)|week (?:of|commencing)) $"), _week_of),
    (pattern(r"(?:this |next )?<weekday:W> (?:morning |afternoon |evening |night )?(?:, |of |\( )?$"), _weekday_within),
    (pattern(rf"{COUNT}(?P<unit>week|fortnight) $"), _weeks_on),
    (pattern(rf"(?:in )?{COUNT}(?P<unit>week|fortnight) (?:on |this )?$"), _week_on),
    (pattern(r"(?:the )?<day:NO> (?:-|to|until|and) $"), _run),
    (pattern(r"(?:eod|cob|next|this) $"), _same),
)
_AFTER: _Qualifiers = (
    (pattern(r"(?:, )?(?:on )?<weekday:W> (?![MNO]\d|the O)"), _weekday_within),
    (pattern(r"on the <place:Oo> "), _place_in_month),
    (pattern(r"(?:-|to|until|and) (?:the )?<day:NO> (?![ap]m |M|of M)"), _run),
    (pattern(r"(?P<unit>week|fortnight) (?!after|before|of)"), _week_on),
)
