"""What a phrase says, when it is known to be about time. Nothing is doubted, and what is not read is named."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from third_brain.dates import times
from third_brain.dates.almanac import Days, Viewpoint
from third_brain.dates.amounts import Amount, find_amounts
from third_brain.dates.mentions import Mention, mentions, runs
from third_brain.dates.repeats import Repeat, combined_repeat
from third_brain.dates.spelling import tidied
from third_brain.dates.times import Clock
from third_brain.dates.words import Phrase, Words, pattern
from third_brain.dates.zones import split_zone

LONGEST_PHRASE = 300
_CORRECTION = re.compile(
    r"(?i)(?<=\w)[\s,.;…—-]+(?:(?:no|nope|wait|sorry|actually|i mean|i meant|or rather|make (?:it|that)|scratch that)"
    r"\b[\s,.]*)+"
)
_WITHDRAWN = re.compile(r"(?i)\b(?:not|instead of|rather than) (?!before|until|till|later|after)[^,]*")
_EARLIER = pattern(
    r"(?:' |'s )?(?:before|beforehand|earlier|early|sooner|ahead|in advance|prior|notice|warning|out|heads up) "
)
_LATER = pattern(r"(?:after(?! next)|afterwards|later) ")
_NEIGHBOUR = pattern(
    r"(?:the )?(?:(?P<back>(?:morning|afternoon|evening|night) before|previous (?:day|evening|night)|eve(?= of))"
    r"|(?P<ahead>(?:morning|afternoon|evening|night) after|(?:next|following) (?:day|morning|evening))"
    r"|(?P<week>following week)|(?:day|morning|afternoon|evening|night) of(?! [MWNO]| the O)"
    r"|on the (?:day|morning)(?! before| after| of)"
    r"|(?:that|same) (?:day|morning|afternoon|evening|night)|when it (?:starts|begins|is due)|at the time|on time"
    r"|(?P<just>(?:just|shortly|right|a bit) before)) "
)
_JUST_BEFORE = Amount(elapsed=timedelta(minutes=-15))
_SAME_TIME = pattern(r"(?:same|this|usual) time ")
_SO_MANY_TIMES = pattern(r"(?:<count:Nn> (?:times|x)|(?P<twice>twice)) (?P<rate>(?:a|per|every) (?:day|week|month) )?")
_VAGUE = frozenset(
    """
    a an the at on in of by for from to and or then i it is my me we it's that this around about , . ; - ( ) ! ? ' 's
    due starting start starts beginning until before after between sharp latest later early late time sometime some
    please again next coming now onwards day all away so same each every end mid just within any
    """.split()
)
_TIME_WORD = re.compile(
    r"\b(?:[WMNOCo]\d|n(?!1\b)\d|minute|hour|week|weekend|weekday|fortnight|month|year|every|twice|times|except|until"
    r"|unless|after|before|when|tomorrow|today|yesterday|morning|afternoon|evening|night|time|daily|weekly|monthly"
    r"|(?!the|but)[a-z]{1,3}[sd]t(?<!ast)(?<!ust)(?<!est)(?<!rst)(?<!ost)\b)"
)


@dataclass(frozen=True, kw_only=True)
class Said:
    days: Days | None = None
    day_tokens: str = ""  # how they were named: "W4 " or "the O17 "
    clocks: tuple[Clock, ...] = ()
    clock_end: Clock | None = None  # of "9 to 5"
    zone: ZoneInfo | None = None  # that the clocks are in
    wait: Amount | None = None  # from now
    offset: Amount | None = None  # from the thought's own moment: "an hour before", "the day after"
    keeps_time: bool = False  # "same time"
    repeat: Repeat | None = None
    until: date | None = None
    count: int = 0  # of a repeat's occurrences
    unread: str = ""

    @property
    def clock(self) -> Clock | None:
        return self.clocks[0] if self.clocks else None

    @property
    def is_empty(self) -> bool:
        return not (self.days or self.clocks or self.wait or self.offset or self.repeat)


def read_phrase(phrase: str, now: datetime, order: str, context: str = "") -> Said:
    """`context` only hints at am or pm. Where the speaker corrects themselves, the later words stand."""
    phrase = phrase.strip()
    if len(phrase) > LONGEST_PHRASE:
        return Said(unread=phrase)
    zone, text = split_zone(phrase)
    said = Said()
    for part in _CORRECTION.split(_WITHDRAWN.sub("", text)):
        try:
            new = _Reading(Words(tidied(part), hints=context[:1000], is_phrase=True), now, order).said()
        except (ValueError, OverflowError):  # beyond the calendar
            return Said(unread=phrase)
        stated = {name: value for name, value in vars(new).items() if value}
        said = replace(said, **stated) if not (new.wait or said.wait) or new.is_empty else new
    return Said(unread=phrase) if said.is_empty else replace(said, zone=zone if said.clocks else None)


def read_amount(phrase: str) -> Amount | None:
    """The length in "by two days" or "half an hour"."""
    found = find_amounts(Words(tidied(phrase[:LONGEST_PHRASE]), is_phrase=True))
    return found[-1][1] if found else None


class _Reading:
    """Each step takes its words, which the later ones then leave alone."""

    def __init__(self, words: Words, now: datetime, order: str) -> None:
        self._words = words
        self._now = now
        self._view = Viewpoint(now.date(), order)
        self._taken: list[Phrase] = []

    def said(self) -> Said:
        words = self._words
        repeat, self._taken = combined_repeat(words)
        found = runs([it for it in mentions(words, self._view) if self._is_free(it.phrase)], is_repeat=bool(repeat))
        offset = None if repeat and found else self._offset(found)
        found = [it for it in found if self._is_free(it.phrase)]
        if len(found) > 1:  # "Friday eod"
            self._taken += [it.phrase for it in found if it.phrase.tokens in ("eod ", "cob ", "asap ")]
            found = [it for it in found if self._is_free(it.phrase)] or found
        ending = next((it for it in found if repeat and self._is_an_end(it.phrase)), None)
        start = next((it for it in found if it is not ending), None)
        self._taken += [it.phrase for it in (start, ending) if it]
        length = self._take(next((it for it in find_amounts(words) if self._is_free(it[0], "night ")), None))
        often = next(words.find(_SO_MANY_TIMES), None)
        others = [it.phrase for it in found] + ([often] if often else [])
        clocks, clock_end, phrases = times.all_clocks(words, [*self._taken, *others])
        self._taken += phrases
        count = (2 if often["twice"] else often.number("count")) if often else 0
        if often and (often["rate"] or often.after == "daily"):
            is_daily = "day" in often["rate"] or often.after == "daily"
            if is_daily and len(clocks) != count:
                return Said()
            repeat, count = repeat or (Repeat(often, "day") if is_daily else None), 0
        self._taken += [*words.find(_SAME_TIME), *([often] if often and repeat else [])]
        until = (
            ending.days.last if ending else start.days.last if repeat and start and start.days.unit != "day" else None
        )
        if (
            not ending
            and start
            and start.phrase.before in ("from", "starting", "beginning")
            and start.days.unit != "days"
        ):
            until = None
        if repeat and length:
            begins = datetime.combine(start.days.first, self._now.timetz()) if start else self._now
            until = length.after(begins).date() - timedelta(not length.elapsed)
        keeps_time = bool(_SAME_TIME.search(words.tokens))
        return Said(
            days=start.days if start else None,
            day_tokens=("the " if start.phrase.before == "the" else "") + start.phrase.tokens if start else "",
            clocks=clocks,
            clock_end=clock_end,
            wait=None if repeat or start or offset or (clocks and length and length.elapsed) else length,
            offset=offset,
            keeps_time=keeps_time,
            repeat=repeat,
            until=until,
            count=count if repeat else 0,
            unread=self._unread(),
        )

    def _offset(self, found: list[Mention]) -> Amount | None:
        """Not in "two days before Christmas", which is a date."""
        offsets = []
        for phrase in self._words.find(_NEIGHBOUR):
            days = -1 if phrase["back"] else 1 if phrase["ahead"] else 7 if phrase["week"] else 0
            offsets.append((phrase, _JUST_BEFORE if phrase["just"] else Amount(days=days)))
        for phrase, amount in find_amounts(self._words):
            for way, signed in ((_EARLIER, -amount), (_LATER, amount)):
                if word := self._words.starting_at(phrase.end, way):
                    offsets.append((phrase.joined(word), signed))
        for phrase, amount in offsets:
            if self._is_free(phrase) and not any(
                it.phrase.overlaps(phrase) and it.phrase.end > phrase.end for it in found
            ):
                return self._take((phrase, amount))
        return None

    def _take(self, found: tuple[Phrase, Amount] | None) -> Amount | None:
        if found:
            self._taken.append(found[0])
        return found and found[1]

    def _is_free(self, phrase: Phrase, unless_ending: str = "\n") -> bool:
        is_bare = phrase.tokens in ("day ", "the day ") and unless_ending != "\n"  # "all day"
        return not (is_bare or phrase.tokens.endswith(unless_ending) or any(map(phrase.overlaps, self._taken)))

    def _is_an_end(self, phrase: Phrase) -> bool:
        return phrase.before in ("until", "to", "ending") or self._words.tokens.endswith("until the ", 0, phrase.start)

    def _unread(self) -> str:
        left = [it for it in self._words.find(_TOKEN) if self._is_free(it)]
        telling = [it for it in left if it.tokens.strip() not in _VAGUE]
        if not telling:
            return ""
        first = next((it for it in left if it.end == telling[0].start and it.tokens.strip().isalpha()), telling[0])
        rest = "".join(it.tokens for it in (first, *telling))
        return self._words.written(first.start, telling[-1].end) if _TIME_WORD.search(rest) else ""


_TOKEN = pattern(r"\S+ ")
