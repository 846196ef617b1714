"""Putting the day, time and repeat of one short passage together."""

import re
from datetime import UTC, date, datetime, time, timedelta

from third_brain.dates import times
from third_brain.dates.almanac import Viewpoint, in_week_of, shifted
from third_brain.dates.days import MOVING
from third_brain.dates.mentions import Mention, mentions
from third_brain.dates.repeats import Repeat, find_repeat
from third_brain.dates.tense import is_told_in_the_past, may_be_a_booking
from third_brain.dates.when import When
from third_brain.dates.words import Phrase, Words, pattern

_HALF_A_YEAR = timedelta(183)
_LINKS = frozenset("about and but for or so then to until".split())
_REMINDER = pattern(
    r"(?:(?:remind|ping|nudge|alert|notify|wake|warn) (?:me|us)(?: up| again)?|reminders?|alarm|let me forget|remind) "
)
_PREPOSITIONS = pattern(
    r"(?:(?:due|between|starting|sometime|on|by|at|for|in|during|before|until|from|around|since|over) )+$"
)


def with_preposition(phrase: Phrase) -> Phrase:
    preposition = phrase.words.ending_at(phrase.start, _PREPOSITIONS)
    return phrase.joined(preposition) if preposition else phrase


class Passage:
    def __init__(self, text: str, now: datetime, date_order: str) -> None:
        self._now = now
        self._today = now.date()
        self._words = words = Words(text)
        self._repeat = repeat = find_repeat(words)
        found = mentions(words, Viewpoint(self._today, date_order))
        found = [mention for mention in found if not (repeat and mention.phrase.overlaps(repeat.phrase))]
        self._dates = [mention.phrase for mention in found] + ([repeat.phrase] if repeat else [])
        self._coming = [(mention, day) for mention in found if (day := self._coming_day(mention))]
        self._tells_of_past = len(found) > len(self._coming)
        self._clock = times.find_clock(words, self._dates)
        self._request = next(words.find(_REMINDER), None)

    def when(self) -> When | None:
        if self._repeat and not is_told_in_the_past(self._repeat.phrase):
            return self._repeating(self._repeat)
        wait = times.find_wait(self._words)
        if wait and not is_told_in_the_past(wait[0]) and (not self._coming or self._follows_request(wait[0])):
            return self._after(*wait)
        if self._coming:
            return self._on_a_day()
        if self._clock and not self._tells_of_past and not is_told_in_the_past(self._clock.phrase):
            return self._at_a_time(self._clock)
        return None

    def every_when(self) -> list[When]:
        """One for each coming day. Each takes the time that stands between it and the next."""
        if self._repeat or len(self._coming) < 2:
            return [when] if (when := self.when()) and when.names_day else []
        whens = {}
        ends = [mention.phrase.start for mention, _ in self._coming[1:]] + [len(self._words.tokens)]
        for (mention, day), end in zip(self._coming, ends, strict=True):
            clock = times.find_clock(self._words, self._dates, mention.phrase.end, end)
            stated = clock.time if clock and not clock.is_vague else None
            whens[day] = When(day=day, time=stated, rest=self._rest(mention.phrase))
        return list(whens.values())

    def _coming_day(self, mention: Mention) -> date | None:
        is_denied = mention.phrase.before == "not" or self._words.tokens.endswith(
            "instead of ", 0, mention.phrase.start
        )
        is_nearer_ahead = timedelta() < mention.days.first - self._today < _HALF_A_YEAR
        is_ahead = mention.days.is_pinned or (is_nearer_ahead and may_be_a_booking(mention.phrase))
        if is_denied or (not is_ahead and is_told_in_the_past(mention.phrase)):
            return None
        return mention.days.due(self._today)

    def _on_a_day(self) -> When:
        mention, day = min(self._coming, key=lambda coming: self._rank(coming[0]))
        day = self._weekday_in_named_week() or day
        clock = self._clock
        if clock and clock.is_after_midnight and not (day == self._today and self._now.time() < clock.time):
            day += timedelta(1)
        moment = self._at(day, clock.time) if clock else None
        if clock and moment and moment <= self._now and clock.is_either_half and clock.time.hour < 12:
            moment += timedelta(hours=12)
        return When(
            day=day,
            time=moment.time() if moment and clock and not clock.is_vague else None,
            rest=self._rest(mention.phrase),
        )

    def _weekday_in_named_week(self) -> date | None:
        """ "Swap the Saturday shift next week" names one day, in two places."""
        if len(self._coming) != 2 or self._request:
            return None
        (weekday, day), (week, _) = self._coming
        between = self._words.tokens[weekday.phrase.end : week.phrase.start].split()
        is_one_clause = all(word.isalpha() and word not in _LINKS for word in between)
        is_pair = re.fullmatch(r"W\d ", weekday.phrase.tokens) and week.phrase.tokens == "next week "
        return in_week_of(week.days.first, day.weekday()) if is_pair and is_one_clause else None

    def _rank(self, mention: Mention) -> int:
        """Of several dates, a deadline or the date moved to comes first, and one that only names something last."""
        phrase = mention.phrase
        cues = with_preposition(phrase).tokens.split()
        if "due" in cues or "by" in cues or (phrase.before == "to" and MOVING.search(self._words.tokens)):
            return 0
        if self._follows_request(phrase):
            return 3 if phrase is not self._coming[0][0].phrase else 1
        return 4 if phrase.after == "'s" or mention.days.unit == "month" else 2

    def _follows_request(self, phrase: Phrase) -> bool:
        return self._request is not None and with_preposition(phrase).start == self._request.end

    def _after(self, phrase: Phrase, wait: timedelta) -> When:
        moment = self._later(wait)
        return When(
            day=moment.date(),
            time=moment.time().replace(second=0, microsecond=0),
            rest=self._words.without([phrase]),
        )

    def _at_a_time(self, clock: times.Clock) -> When | None:
        if clock.is_vague:
            return None
        moment = times.next_moment(clock, self._now)
        return When(day=moment.date(), time=moment.time(), names_day=False, rest=self._rest())

    def _repeating(self, repeat: Repeat) -> When:
        until = next((mention for mention, _ in self._coming if mention.phrase.before == "until"), None)
        start = next((coming for coming in self._coming if coming[0] is not until), None)
        stated = self._clock.time if self._clock and not self._clock.is_vague else None
        hour = self._clock.time if self._clock else times.MORNING
        day = repeat.first_day(start[1] if start else self._today)
        moment = self._at(day, hour)
        if moment <= self._now and repeat.unit == "hour":
            moment = self._later(timedelta(hours=repeat.interval))
        elif moment <= self._now:
            day = repeat.first_day(day + timedelta(1)) if repeat.days else shifted(day, repeat.interval, repeat.unit)
            moment = self._at(day, hour)
        phrases = [repeat.phrase, *(it.phrase for it in (until, start and start[0]) if it)]
        rule = repeat.rule(start[1] if start else self._today, max(until.days.last, moment.date()) if until else None)
        return When(day=moment.date(), time=stated, remind_at=moment, repeat=rule, rest=self._rest(*phrases))

    def _at(self, day: date, hour: time) -> datetime:
        return datetime.combine(day, hour, self._now.tzinfo)

    def _later(self, wait: timedelta) -> datetime:
        """By elapsed time, so that a clock change in between does not count."""
        return (self._now.astimezone(UTC) + wait).astimezone(self._now.tzinfo)

    def _rest(self, *phrases: Phrase) -> str:
        clocks = [self._clock.phrase, *times.parts_of_day(self._words, self._dates)] if self._clock else []
        return self._words.without([with_preposition(phrase) for phrase in (*phrases, *clocks)])
