"""What a phrase says, when it is known to be about time. Nothing is doubted, and what is not read is named."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from third_brain.dates import times
from third_brain.dates.almanac import Days, Viewpoint
from third_brain.dates.amounts import Amount, find_amounts
from third_brain.dates.mentions import Mention, mentions, runs
from third_brain.dates.repeats import WITHIN_A_DAY, Repeat, combined_repeat
from third_brain.dates.spelling import tidied
from third_brain.dates.times import Clock
from third_brain.dates.words import Phrase, Words, pattern
from third_brain.dates.zones import split_zone

LONGEST_PHRASE = 300
_MOST_YEARS = 200
_CORRECTION = re.compile(
    r"(?i)(?<=\w)[\s,.;…—-]+(?:(?:no|nope|wait|sorry|actually|i mean|i meant|or rather|make (?:it|that)|scratch that)"
    r"\b[\s,.]*)+"
)
# Reading only a part of these would give a wrong time.
_BEYOND_US = re.compile(
    r"(?i)\b(?:(?:second|2nd|third|3rd|next)[ -](?:to[ -])?last|hundred and|(?:utc|gmt)[+-]\d+:[1-9])"
)
_WITHDRAWN = re.compile(r"(?i)\b(?:(?<!but )not|instead of|rather than) (?!before|until|till|later|after)[^,]*")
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
_UNTIL = pattern(r"(?:until|to|ending(?: on)?) (?:the )?$")
_JUST_BEFORE = Amount(elapsed=timedelta(minutes=-15))
_SAME_TIME = pattern(r"(?:same|this|usual) time ")
_SO_MANY_TIMES = pattern(r"(?:<count:Nn> (?:times|x)|(?P<twice>twice)) (?P<rate>(?:a|per|every) (?:day|week|month) )?")
_FILLER = frozenset(
    """
    a an the at on in of by for from to and or then i it is my me we it's that this around about , . ; - ( ) ! ? ' 's
    due starting start starts beginning until before after between sharp latest later early late sometime some point
    please pls again next coming now onwards day all away so same end mid just within any like say maybe
    roughly approx exactly dot itself over during up back only another more one n1 um uh er very also too as no
    ending effective deadline though still local our
    """.split()
)
_OWN_TIME = ("", "my", "our", "local", "some", "any", "the", "in", "on", "'s", "'")  # unlike "their time"
_TOKEN = pattern(r"\S+ ")


@dataclass(frozen=True, kw_only=True)
class Said:
    days: Days | None = None
    day_tokens: str = ""  # how they were named: "W4 " or "the O17 "
    is_before: bool = False  # "the Friday before"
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
    def is_only_a_time(self) -> bool:
        return bool(self.clocks) and not (self.days or self.wait or self.offset or self.repeat)

    @property
    def is_empty(self) -> bool:
        return not (self.days or self.clocks or self.wait or self.offset or self.repeat)


def read_phrase(phrase: str, now: datetime, order: str, context: str = "") -> Said:
    """`context` only hints at am or pm. Where the speaker corrects themselves, the later words stand."""
    phrase = phrase.strip()
    if len(phrase) > LONGEST_PHRASE or _BEYOND_US.search(phrase):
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
    lengths = (abs(it.months) for it in (said.wait, said.offset) if it)
    is_too_far = max(lengths, default=0) > 12 * _MOST_YEARS or (
        said.days and said.days.last.year > now.year + _MOST_YEARS
    )
    return Said(unread=phrase) if said.is_empty or is_too_far else replace(said, zone=zone if said.clocks else None)


def read_amount(phrase: str) -> Amount | None:
    """The length in "by two days" or "half an hour"."""
    found = find_amounts(Words(tidied(phrase[:LONGEST_PHRASE]), is_phrase=True))
    return found[-1][1] if found else None


class _Reading:
    """Each step takes its words, which the later ones then leave alone."""

    def __init__(self, words: Words, now: datetime, order: str) -> None:
        self._words = words
        self._now = now
        self._repeat, self._taken = combined_repeat(words)
        found = [it for it in mentions(words, Viewpoint(now.date(), order)) if self._is_free(it.phrase)]
        waits = [phrase for phrase, amount in find_amounts(words) if amount.elapsed and amount.days]  # "1 day 2 hours"
        found = [it for it in found if not any(map(it.phrase.overlaps, waits))]
        self._mentions = runs(found, is_repeat=bool(self._repeat))

    def said(self) -> Said:
        words, repeat = self._words, self._repeat
        offset = None if repeat and self._mentions else self._offset()
        start, ending = self._start_and_end()
        often = next(words.find(_SO_MANY_TIMES), None)
        self._taken += [often] if often and (repeat or often["rate"]) else []
        length = self._length()
        others = [it.phrase for it in self._mentions] + ([often] if often else [])
        clocks, clock_end, phrases = times.all_clocks(words, [*self._taken, *others])
        if repeat and re.search(r"[NnC]\S+ (?:[ap]m )?(?:, |and )+(?:on |every )*W\d .*[NnC]\d", words.tokens):
            return Said()  # "Mondays at 9 and Thursdays at 5" is two repeats
        count = (2 if often["twice"] else often.number("count")) if often else 0
        if often and ("day" in often["rate"] or often.after == "daily"):
            if len(clocks) != count:  # "twice a day" needs its two times
                return Said()
            repeat = repeat or Repeat(often, "day")
            count = 0
        elif often and often["rate"]:
            return Said()
        if repeat and repeat.unit in WITHIN_A_DAY and length and length.elapsed:  # "every 30 minutes for 2 hours"
            count, length = max(1, length.elapsed // repeat.step), None
        same_time = list(words.find(_SAME_TIME))
        self._taken += [*phrases, *same_time]
        return Said(
            days=start.days if start else None,
            day_tokens="the " * (start.phrase.before == "the") + start.phrase.tokens if start else "",
            is_before=bool(start and start.phrase.after == "before"),
            clocks=clocks,
            clock_end=clock_end,
            wait=None if repeat or start or offset or (clocks and length and length.elapsed) else length,
            offset=offset,
            keeps_time=bool(same_time),
            repeat=repeat,
            until=self._until(start, ending, length) if repeat else None,
            count=count if repeat else 0,
            unread=self._unread(is_lead=bool(offset)),
        )

    def _offset(self) -> Amount | None:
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
            dates = (it.phrase for it in self._mentions if it.phrase.overlaps(phrase))
            is_in_a_date = any(it.start < phrase.start or it.end > phrase.end for it in dates)
            if self._is_free(phrase) and not is_in_a_date:
                self._taken.append(phrase)
                return amount
        return None

    def _start_and_end(self) -> tuple[Mention | None, Mention | None]:
        """Only a repeat has an end."""
        found = [it for it in self._mentions if self._is_free(it.phrase)]
        ends = (it for it in found if self._words.ending_at(it.phrase.start, _UNTIL))
        ending = next(ends, None) if self._repeat else None
        start = next((it for it in found if it is not ending), None)
        self._taken += [it.phrase for it in (start, ending) if it]
        self._taken += [it.phrase for it in found if start and it.days.first == start.days.first]
        return start, ending

    def _length(self) -> Amount | None:
        for phrase, amount in find_amounts(self._words):
            is_counted = phrase["fraction"] or phrase["counted"] not in ("", "the") or phrase.tokens == "hour "
            if is_counted and self._is_free(phrase):
                self._taken.append(phrase)
                return amount
        return None

    def _until(self, start: Mention | None, ending: Mention | None, length: Amount | None) -> date | None:
        """A repeat's last day: "until June", "for 10 days", or "every day next week"."""
        if ending:
            return ending.days.last
        if length:
            begins = datetime.combine(start.days.first, self._now.timetz()) if start else self._now
            return length.after(begins).date() - timedelta(not length.elapsed)
        is_within = start and start.days.unit != "day" and start.phrase.before not in ("from", "starting", "beginning")
        is_yearly = self._repeat and self._repeat.unit == "year"
        return start.days.last if start and is_within and not is_yearly else None

    def _is_free(self, phrase: Phrase) -> bool:
        return not any(map(phrase.overlaps, self._taken))

    def _unread(self, *, is_lead: bool) -> str:
        """The words left over, but for filler. In "an hour before the match", the match is the thought."""
        left = [it for it in self._words.find(_TOKEN) if self._is_free(it)]
        telling = [it for it in left if _tells(it) and not (is_lead and it.tokens.strip().isalpha())]
        if not telling:
            return ""
        first = telling[0]
        for earlier in reversed(left):
            first = earlier if earlier.end == first.start and earlier.tokens.strip().isalpha() else first
        return self._words.written(first.start, telling[-1].end)


def _tells(word: Phrase) -> bool:
    token = word.tokens.strip()
    if token == "time":
        return word.before not in (*_OWN_TIME, "day", "week", "month", "hour", "minute")
    return token not in _FILLER and token[0].isalnum()
