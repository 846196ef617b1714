"""Times of day and short waits: "at 4", "half past nine", "tomorrow evening", "in 10 minutes"."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from datetime import time as time_of_day

from third_brain.dates.amounts import find_amounts
from third_brain.dates.words import Phrase, Words, pattern

MORNING = time(9)
EVENING = time(18)
_PARTS = {"morning": MORNING, "lunchtime": time(12), "afternoon": time(14), "evening": EVENING, "night": time(20)}
_PARTS |= {"lunch": time(14), "work": EVENING, "dinner": time(20), "school": time(16)}  # after them
_PARTS |= {"eod": time(17)}
_PART = pattern(
    r"(?P<alone>in the |at (?=night|lunchtime)|this |after (?=lunch |work |dinner |school ))?(?:early |late )?"
    r"(?:to)?(?P<part>morning|lunchtime|afternoon|evening|night|eod|(?<=after )(?:lunch|work|dinner|school))s? "
)
_HALF = r"(?:o'?clock )?(?:(?P<half>am|pm|[ap](?= (?![a-z]{3}))) )?"
_CLOCKS = (
    pattern(rf"C(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))?-(?P<to>\d\d?)(?:[:.]\d\d)? {_HALF}"),
    pattern(rf"C(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::\d\d)? {_HALF}"),
    pattern(rf"(?P<fraction>half|(?:a )?quarter|[Nn](?:5|10|20|25)) (?P<way>past|to) <hour:Nn> {_HALF}"),
    pattern(r"(?<=between )[Nn](?P<hour>\d\d?) and [Nn](?P<to>\d\d?) " + _HALF),
    pattern(rf"[Nn](?P<hour>\d\d?) (?:(?:oh n|[Nn](?=\d\d ))(?P<minute>\d\d?) )?{_HALF}"),
    pattern(r"(?<=at )(?P<fraction>half) <hour:Nn> (?!hour|minute)"),
    pattern(r"N(?P<hour>\d\d?)(?P<minute>\d\d) (?P<half>am|pm) "),
    pattern(r"(?:N12 )?(?P<named>noon|midday|midnight) "),
)
_BEFORE_A_WAIT = pattern(r"(?:in|within|after) (?:about )?$")
_AFTER_A_WAIT = pattern(r"(?:' )?(?:(?P<alone>from now|later) |time )?")
_CUES = frozenset(("at", "by", "until", "before", "around", "from", "for", "to", "after"))
_CUES_BESIDE_A_DATE = frozenset(("by", "until", "before", "around", "from", "between"))
_SOCIAL_EVENING = pattern(
    r"(?:dinner|supper|drinks|party|concert|movie|cinema|pub|bed|bedtime|gig|quiz|film|theatre|theater) "
)
_OFFICE_HOURS = pattern(r"(?:standup|meeting|appointment|interview|school|dentist|doctor) ")
_BY_AN_AMOUNT = pattern(
    r"(?:(?:in|de)creas|reduc|rais|lower|cut|multipl|divi|extend|shorten|grow|grew|drop|won|lost|beat|miss|age)\w* "
    r"|(?:up|down|off|over|short|out|[Nn]\d+) by "
)
_EARLY_START = pattern(r"(?:wake|alarm|breakfast|sunrise) ")


@dataclass(frozen=True)
class Clock:
    phrase: Phrase
    time: time
    is_either_half: bool = False  # "at 8": `time` is the likelier of 08:00 and 20:00
    is_vague: bool = False  # "evening"
    is_after_midnight: bool = False  # "tonight at 1"

    @property
    def readings(self) -> list[time_of_day]:
        """The times that it may mean, earliest first."""
        other = self.time.replace(hour=(self.time.hour + 12) % 24)
        return sorted((self.time, other)) if self.is_either_half else [self.time]


def find_clock(words: Words, dates: list[Phrase], start: int = 0, end: int = sys.maxsize) -> Clock | None:
    """The first time of day between `start` and `end` that is not part of one of these dates."""
    part = next((it for it in parts_of_day(words, dates) if start < it.end <= end), None)
    candidates = sorted((it for wanted in _CLOCKS for it in _free(words, wanted, dates)), key=lambda it: it.start)
    for phrase in candidates:
        if start <= phrase.start < end and _is_clock(phrase, dates, part) and (clock := _clock(phrase, part)):
            return clock
    return Clock(part, _PARTS[part["part"]], is_vague=True) if part else None


def all_clocks(words: Words, dates: list[Phrase]) -> tuple[tuple[Clock, ...], Clock | None, list[Phrase]]:
    """In a phrase: its times, the end of a range such as "9 to 5", and the words that say them."""
    parts = list(words.find(_PART))
    candidates = [it for wanted in _CLOCKS for it in _free(words, wanted, dates)]
    clocks: list[Clock] = []
    for phrase in sorted(candidates, key=lambda it: (it.start, -it.end)):
        is_taken = any(map(phrase.overlaps, (*dates, *(it.phrase for it in clocks)))) or phrase["to"]
        part = min(parts, key=lambda it: max(it.start - phrase.end, phrase.start - it.end), default=None)
        if not (is_taken or phrase.is_measure) and (clock := _clock(phrase, part)):
            clocks.append(_in_order(clocks[-1], clock) if clocks else clock)
    phrases = [*parts, *(it.phrase for it in clocks)]
    if not clocks:
        return tuple(Clock(it, _PARTS[it["part"]], is_vague=True) for it in parts), None, phrases
    link = words.tokens[clocks[0].phrase.end : clocks[-1].phrase.start]
    if len(clocks) == 2 and (link in ("- ", "to ", "until ") or clocks[0].phrase.before == "between"):
        start, end = clocks
        if start.is_either_half and not end.is_either_half:  # "7-9pm"
            start = replace(start, time=max((it for it in start.readings if it < end.time), default=start.time))
        return (replace(start, is_either_half=start.is_either_half and end.is_either_half),), end, phrases
    return tuple(clocks[:1] if link in ("or ", "/ ") else clocks), None, phrases


def _in_order(earlier: Clock, clock: Clock) -> Clock:
    """In "8 and 8", the second is the evening."""
    is_out_of_order = clock.time <= earlier.time < clock.readings[-1]
    return replace(clock, time=clock.readings[-1]) if is_out_of_order else clock


def next_moment(clock: Clock, now: datetime) -> datetime:
    """When a time with no day comes. Late at night, "12:15" and "1" are the ones just ahead."""
    days = (now.date(), now.date() + timedelta(1))
    ahead = [it for day in days for hour in clock.readings if (it := datetime.combine(day, hour, now.tzinfo)) > now]
    likelier = next(it for it in ahead if it.time() == clock.time)
    is_this_evening = ahead[0].hour >= 12 and likelier.date() > now.date() and could_be_at_night(clock.phrase.words)
    is_tonight = ahead[0].hour < 4 and ahead[0] - now < timedelta(hours=3) and could_be_at_night(clock.phrase.words)
    return ahead[0] if is_this_evening or is_tonight else likelier


def parts_of_day(words: Words, dates: list[Phrase]) -> list[Phrase]:
    return [phrase for phrase in words.find(_PART) if phrase["part"] != "eod" and _is_time_of_day(phrase, dates)]


def find_wait(words: Words) -> tuple[Phrase, timedelta] | None:
    for phrase, amount in find_amounts(words):
        before, after = words.ending_at(phrase.start, _BEFORE_A_WAIT), words.starting_at(phrase.end, _AFTER_A_WAIT)
        is_counted = phrase["counted"] != "the" and (phrase["counted"] or phrase["fraction"])
        if amount.elapsed and is_counted and after and (before or after["alone"]) and phrase.after != "of":
            return phrase.joined(before or phrase).joined(after), amount.elapsed + timedelta(amount.days)
    return None


def could_be_at_night(words: Words) -> bool:
    return not (_EARLY_START.search(words.hints) or _OFFICE_HOURS.search(words.hints))


def _free(words: Words, wanted: re.Pattern[str], dates: list[Phrase]) -> Iterator[Phrase]:
    """Matches outside the dates. One that starts inside is tried again where the date ends: "May five six pm"."""
    for phrase in words.find(wanted):
        taken = next((date for date in dates if date.overlaps(phrase)), None)
        if free := words.starting_at(taken.end, wanted) if taken else phrase:
            yield free


def _touches(phrase: Phrase, others: list[Phrase]) -> bool:
    return any(other.start <= phrase.end and phrase.start <= other.end for other in others)


def _is_time_of_day(part: Phrase, dates: list[Phrase]) -> bool:
    return _touches(part, dates) or bool(part["alone"] and part.is_complete)


def _is_clock(phrase: Phrase, dates: list[Phrase], part: Phrase | None) -> bool:
    if phrase["named"] or phrase["half"] in ("am", "pm") or "clock" in phrase.tokens or phrase["way"] == "past":
        return True
    is_beside_date = _touches(phrase, [*dates, *filter(None, [part])])
    if phrase.is_measure:
        return False
    if ":" in phrase.tokens:
        is_alone = phrase.words.tokens == f" {phrase.tokens}"
        return (
            phrase.before in _CUES
            or is_beside_date
            or is_alone
            or (phrase.number("minute") % 5 == 0 and phrase.before != "in")
        )
    if phrase["half"] and not phrase.written[-2].isdigit():  # "at 9 a ...", as against "9a"
        return phrase.before == "at"
    is_cued = phrase.before == "at" or (phrase.before in _CUES_BESIDE_A_DATE and bool(dates)) or _is_deadline(phrase)
    # "Friday 10" and "move it to 10 tomorrow" are hours; "room 10 tomorrow" is not.
    is_named_by_date = any(date.end == phrase.start for date in dates) or phrase.before in ("", "to", "for", "me")
    return phrase.is_complete and (is_cued or (is_beside_date and (is_named_by_date or phrase.tokens.count("n") > 1)))


def _is_deadline(phrase: Phrase) -> bool:
    """ "Submit it by 5" names an hour; "cut the order by 5" does not."""
    is_hour = phrase.before in ("by", "before") and 0 < phrase.number("hour") <= 12
    return is_hour and phrase.after in ("", ".", "!", ",") and not _BY_AN_AMOUNT.search(phrase.words.tokens)


def _clock(phrase: Phrase, part: Phrase | None) -> Clock | None:
    if phrase["named"]:
        return Clock(phrase, time(23, 59) if phrase["named"] == "midnight" else time(12))
    hour, minute = phrase.number("hour"), phrase.number("minute")
    if hour > 23 or minute > 59:
        return None
    half = phrase["half"][:1] if phrase["half"] in ("am", "pm") or phrase.written[-2:-1].isdigit() else ""
    if half == "p" and phrase["to"] and hour % 12 > phrase.number("to") % 12:
        half = "a"  # "11-1pm"
    is_exact = hour > 12 or phrase["hour"].startswith("0")
    is_night = part is not None and part["part"] == "night"
    if not (half or is_exact) and part:
        half = "a" if part["part"] == "morning" or (is_night and hour % 12 < 5) else "p"
    is_either_half = not (half or is_exact)
    if not is_exact:
        hour = hour % 12 + 12 * ((half or _likelier_half(hour, phrase.words)) == "p")
    if phrase["fraction"]:
        fraction = phrase["fraction"]
        minutes = 30 if fraction == "half" else 15 if "quarter" in fraction else int(fraction[1:])
        hour, minute = divmod((hour * 60 + (minutes if phrase["way"] != "to" else -minutes)) % 1440, 60)
    return Clock(phrase, time(hour, minute), is_either_half, is_after_midnight=is_night and hour < 5)


def _likelier_half(hour: int, words: Words) -> str:
    if _EARLY_START.search(words.hints):
        return "a"
    return "p" if hour % 12 < 7 or _SOCIAL_EVENING.search(words.hints) else "a"
