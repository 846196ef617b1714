from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.dates.test_finding import rows
from third_brain.dates import read_past_day, read_period, repeat_text
from third_brain.editing import repeats, timing
from third_brain.errors import InvalidInput
from third_brain.thought import Thought

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 10, 9, tzinfo=BERLIN)
BLANK = Thought(seq_id=1, content="x", type="Task", created_at=NOW, updated_at=NOW)


def new(date_phrase="", reminder_phrase="", now=NOW, is_event=False):
    read = timing.for_new(date_phrase, reminder_phrase, now, "MDY", is_event=is_event)
    assert not read.unread
    return repeats.with_fields(BLANK, {**read.fields, "is_event": is_event})


def changed(thought, change, phrase, now=NOW, **options):
    return repeats.with_fields(thought, change(thought, phrase, now, "MDY", **options).fields)


def when(thought):
    return f"{thought.target_date:%m-%d}" + (f" {thought.target_time:%H:%M}" if thought.target_time else "")


def reminders(thought):
    return ", ".join(f"{it.astimezone(BERLIN):%m-%d %H:%M}" for it in thought.reminders)


def series(thought, count=3):
    later = (it.applied_to(thought) for it in islice(repeats.later(thought, BERLIN), count - 1))
    return ", ".join(map(when, (thought, *later)))


DATES = """
    the 17th | 03-17
    17th | 03-17
    fri 3 | 03-12 15:00
    fri 19 | 03-19
    half four | 03-10 16:30
    tmrw | 03-11
    tmrw am | 03-11
    day 18 at 14h | 03-18 14:00
    the twelfth at two | 03-12 14:00
    thurs arvo | 03-11
    end of day | 03-10
    by eod thursday | 03-11
    first thing monday | 03-15
    19.30 | 03-10 19:30
    1530 | 03-10 15:30
    friday 20h | 03-12 20:00
    sunday 18h40 | 03-14 18:40
    next wendesday | 03-17
    3 febuary 2028 | 2028-02-03
    april twenty first at nine forty five | 04-21 09:45
    fifteen hundred hours | 03-10 15:00
    on 25 of march | 03-25
    friday 10am | 03-12 10:00
    10am friday | 03-12 10:00
    friday 7-9pm | 03-12 19:00
    friday 3pm for an hour | 03-12 15:00
    sat | 03-13
    saturday week | 03-20
    a week on friday | 03-19
    next weekend | 03-20
    mid june | 06-15
    month end | 03-31
    this time tomorrow | 03-11 09:00
    3 weeks | 03-31
    wednesday 8am | 03-17 08:00
    yesterday | 03-09
    at two, no wait, it's at three | 03-10 15:00
    friday no saturday at 10 | 03-13 10:00
    friday at 2, sorry, 3 | 03-12 15:00
    not thursday, friday | 03-12
    tomorrow at 3pm EST | 03-11 21:00
    at 18:30 UTC | 03-10 19:30
    9am New York time | 03-10 15:00
    friday 5pm in Tokyo | 03-12 09:00
    friday 5pm pacific | 03-13 02:00
    friday 10:00 GMT+3 | 03-12 08:00
"""
REMINDERS = """
    | in 1h30m | 03-10 10:30 | 03-10 10:30
    | in 1h 30 | 03-10 10:30 | 03-10 10:30
    | in 2 hours and 15 minutes | 03-10 11:15 | 03-10 11:15
    | in three quarters of an hour | 03-10 09:45 | 03-10 09:45
    | in 2 days at 5 | 03-12 17:00 | 03-12 17:00
    | in ten | 03-10 09:10 | 03-10 09:10
    | in 1 day 2 hours | 03-11 11:00 | 03-11 11:00
    | 10 to 6 | 03-10 17:50 | 03-10 17:50
    | friday | 03-12 | 03-12 09:00
    | today | 03-10 | 03-10 18:00
    | end of day | 03-10 | 03-10 17:00
    | later | 03-10 10:00 | 03-10 10:00
    | tomorrow at 8 and again at 6 | 03-11 08:00 | 03-11 08:00, 03-11 18:00
    | at 8 and 8 tomorrow | 03-11 08:00 | 03-11 08:00, 03-11 20:00
    | monday and tuesday at 10 | 03-15 10:00 | 03-15 10:00, 03-16 10:00
    | in 10 minutes and again in an hour | 03-10 09:10 | 03-10 09:10, 03-10 10:00
    | tomorrow, 3pm | 03-11 15:00 | 03-11 15:00
    friday 3pm | an hour before | 03-12 15:00 | 03-12 14:00
    friday 3pm | the night before | 03-12 15:00 | 03-11 20:00
    friday 3pm | the day before at 6 | 03-12 15:00 | 03-11 18:00
    friday 3pm | the morning of | 03-12 15:00 | 03-12 09:00
    friday 3pm | the day before and an hour before | 03-12 15:00 | 03-11 09:00, 03-12 14:00
    friday 3pm | an hour and a half before | 03-12 15:00 | 03-12 13:30
    june 30 | a week and a day before | 06-30 | 06-23 09:00, 06-29 09:00
    june 30 | a month before | 06-30 | 05-30 09:00
    june 30 | on the 25th | 06-30 | 06-25 09:00
    june 30 | the friday before | 06-30 | 06-25 09:00
    friday 8pm | at 7 | 03-12 20:00 | 03-12 19:00
    friday 10am | at 6pm | 03-12 10:00 | 03-10 18:00
    friday | at 4 | 03-12 | 03-12 16:00
    at 3pm | friday | 03-12 15:00 | 03-12 15:00
    monday | friday at 10 | 03-15 | 03-12 10:00
    friday | every day at 6pm | 03-12 | 03-10 18:00, 03-11 18:00, 03-12 18:00
    every friday 3pm | an hour before | 03-12 15:00 | 03-12 14:00
    every wednesday 7pm | the day before | 03-10 19:00 | 03-16 09:00
    every friday 7am | at 8pm | 03-12 07:00 | 03-11 20:00
    every friday | at 8 | 03-12 | 03-12 08:00
    every friday 3pm | tomorrow | 03-12 15:00 | 03-11 09:00, 03-12 15:00
    at 7pm | every monday at 6 | 03-15 19:00 | 03-15 18:00
    starting monday | every day at 8 | 03-15 08:00 | 03-15 08:00
    for ten days | every evening | 03-10 | 03-10 18:00
"""
REPEATS = """
    every day at 8am and 8pm | 03-10 20:00, 03-11 08:00, 03-11 20:00 | every day at 08:00 and 20:00
    twice a day at 8:30 and 9pm | 03-10 21:00, 03-11 08:30, 03-11 21:00 | every day at 08:30 and 21:00
    every morning and evening | 03-10 18:00, 03-11 09:00, 03-11 18:00 | every day at 09:00 and 18:00
    mondays at 7:15 and 18:00 | 03-15 07:15, 03-15 18:00, 03-22 07:15 | every Monday at 07:15 and 18:00
    every 45 minutes between 9am and 5pm on weekdays | 03-10 09:45, 03-10 10:30, 03-10 11:15 \
        | every weekday, every 45 minutes from 09:00 to 16:30
    every 2 hours from 10 to 4 | 03-10 10:00, 03-10 12:00, 03-10 14:00 | every day, every 2 hours from 10:00 to 16:00
    every 20 mins | 03-10 09:20, 03-10 09:40, 03-10 10:00 | every 20 minutes
    every hour until 11 | 03-10 10:00, 03-10 11:00 | every day at 10:00 and 11:00 until 10 Mar 2027
    every 30 mins for an hour | 03-10 09:30, 03-10 10:00 | every 30 minutes, 2 times
    twice a week on monday and friday | 03-12, 03-15, 03-19 | every Monday and Friday
    every day but thursday | 03-12, 03-13, 03-14 | every day but Thursday
    second and fourth Friday of every month | 03-12, 03-26, 04-09 | every month on the 2nd and 4th Friday
    every 1st and 3rd Tuesday | 03-16, 04-06, 04-20 | every month on the 1st and 3rd Tuesday
    first tuesday of the month | 04-06, 05-04, 06-01 | every month on the 1st Tuesday
    last working day of every month | 03-31, 04-30, 05-31 | every month on the last working day
    first business day of each month | 04-01, 05-03, 06-01 | every month on the 1st working day
    the 1st and 15th of every month | 03-15, 04-01, 04-15 | every month on the 1st and 15th
    every month end | 03-31, 04-30, 05-31 | every month on the last day
    on Wednesdays at 1pm | 03-10 13:00, 03-17 13:00, 03-24 13:00 | every Wednesday
    tuesdays fortnightly | 03-16, 03-30, 04-13 | every other Tuesday
    every day except thursday and sunday | 03-12, 03-13, 03-15 | every Monday, Tuesday, Wednesday, Friday and Saturday
    daily at 10 except weekends | 03-10 10:00, 03-11 10:00, 03-12 10:00 | every weekday
    every day at 10 for 2 days | 03-10 10:00, 03-11 10:00 | every day until 11 Mar 2027
    every friday, 2 times | 03-12, 03-19 | every Friday, 2 times
    every day next week | 03-15, 03-16, 03-17 | every day until 21 Mar 2027
    every 3 days starting monday | 03-15, 03-18, 03-21 | every 3 days
    every monday from april until the end of may | 04-05, 04-12, 04-19 | every Monday until 31 May 2027
    every year on 4 june | 06-04, 06-04, 06-04 | every year
    every monday 9am EST | 03-15 14:00, 03-22 14:00, 03-29 14:00 | every Monday
    every 14 days after I last did it | 03-24, 04-07, 04-21 | every 14 days after it was last done
"""
MOVES = """
    4 | 04-20 16:00 | 04-20 15:00
    7.30 | 04-20 19:30 | 04-20 18:30
    friday | 03-12 19:00 | 03-12 18:00
    the friday | 04-23 19:00 | 04-23 18:00
    the 17th | 04-17 19:00 | 04-17 18:00
    the 2nd | 05-02 19:00 | 05-02 18:00
    monday same time | 03-15 19:00 | 03-15 18:00
    same time next week | 03-16 19:00 | 03-16 18:00
    friday evening | 03-12 19:00 | 03-12 18:00
    friday afternoon | 03-12 14:00 | 03-12 13:00
    the day after | 04-21 19:00 | 04-21 18:00
    the day before at 10am | 04-19 10:00 | 04-19 09:00
    half an hour later | 04-20 19:30 | 04-20 18:30
    in 30 minutes | 03-10 09:30 | 03-10 09:30
    every monday | 03-15 19:00 | 03-15 18:00
"""


@pytest.mark.parametrize(("phrase", "moment"), rows(DATES))
def test_a_date_phrase_sets_no_reminder(phrase, moment):
    thought = new(phrase)
    assert (when(thought), thought.reminders) == (moment.removeprefix("2028-"), [])


@pytest.mark.parametrize(("date_phrase", "reminder_phrase", "moment", "wanted"), rows(REMINDERS))
def test_reminders(date_phrase, reminder_phrase, moment, wanted):
    thought = new(date_phrase, reminder_phrase)
    assert (when(thought), reminders(thought)) == (moment, wanted)


@pytest.mark.parametrize(("phrase", "first_three", "in_words"), rows(REPEATS))
def test_repeats(phrase, first_three, in_words):
    task, event = new(phrase), new(phrase, is_event=True)
    assert (series(task), repeat_text(task.repeat)) == (first_three, in_words)
    assert (task.remind_at.astimezone(BERLIN).date(), event.reminders) == (task.target_date, [])
    assert new("", phrase, is_event=True).reminders == task.reminders


def test_a_window_begins_again_on_the_next_working_day():
    thought = new("", "every 45 minutes between 9am and 5pm on weekdays", NOW.replace(day=12, hour=16))
    assert series(thought) == "03-12 16:30, 03-15 09:00, 03-15 09:45"


@pytest.mark.parametrize(
    ("phrase", "hour", "minute", "moment"),
    [("at 12:15", 23, 25, "03-11 00:15"), ("at 1", 0, 30, "03-10 01:00"), ("at 3", 16, 0, "03-11 15:00")],
)
def test_a_time_alone_is_the_one_just_ahead(phrase, hour, minute, moment):
    assert reminders(new("", phrase, NOW.replace(hour=hour, minute=minute))) == moment


@pytest.mark.parametrize(
    ("date_phrase", "reminder_phrase", "unread"),
    [
        ("", "twice a day", "twice a day"),
        ("3 times a week", "", "3 times a week"),
        ("sunday after the match", "", "after the match"),
        ("monday noon their time", "", "their time"),
        ("tuesday and thursday", "", "and thursday"),
        ("", "an hour before", "an hour before"),
        ("an hour before", "", "an hour before"),
        ("friday", "a week before", "a week before"),
        ("mondays at 9 and fridays at 5", "", "mondays at 9 and fridays at 5"),
        ("the second to last day of every month", "", "the second to last day of every month"),
        ("before the first frost", "", "before the first frost"),
        ("february 30", "", "february 30"),
    ],
)
def test_what_was_not_read_is_named(date_phrase, reminder_phrase, unread):
    read = timing.for_new(date_phrase, reminder_phrase, NOW, "MDY", is_event=False)
    assert (read.unread, read.fields.get("remind_at")) == (unread, None)


def test_the_clause_hints_at_the_evening():
    read = timing.for_new("friday at 8", "", NOW, "MDY", is_event=True, context="dinner with Ola friday at 8")
    assert read.fields["target_time"] == time(20)


def test_tomorrow_in_the_small_hours_may_mean_today():
    assert timing.for_new("", "tmrw", NOW.replace(hour=1), "MDY", is_event=False).other_day == NOW.date()


@pytest.mark.parametrize(("phrase", "moment", "reminder"), rows(MOVES))
def test_a_move_keeps_what_is_not_said(phrase, moment, reminder):
    thought = changed(new("april 20 7pm", "an hour before"), timing.moved, phrase)
    assert (when(thought), reminders(thought)) == (moment, reminder)


@pytest.mark.parametrize(
    ("amount", "moment"),
    [
        ("a week", "03-19 15:00"),
        ("by two days", "03-14 15:00"),
        ("half an hour", "03-12 15:30"),
        ("a fortnight", "03-26 15:00"),
        ("a month", "04-12 15:00"),
        ("1 working day", "03-15 15:00"),
    ],
)
def test_shifts(amount, moment):
    thought = new("friday 3pm")
    later = repeats.with_fields(thought, timing.shifted(thought, amount, NOW, is_earlier=False).fields)
    back = repeats.with_fields(later, timing.shifted(later, amount, NOW, is_earlier=True).fields)
    assert (when(later), when(back)) == (moment, "03-12 15:00")


def test_a_snooze_does_not_follow_a_move():
    evening = NOW.replace(hour=19, minute=1)
    snoozed = changed(new("", "at 7pm"), timing.snoozed, "", evening)
    assert (when(snoozed), reminders(snoozed)) == ("03-10 19:00", "03-10 20:01")
    assert reminders(changed(snoozed, timing.moved, "tomorrow", evening)) == "03-11 19:00"


@pytest.mark.parametrize(
    ("phrase", "until"),
    [
        ("20 mins", "03-10 09:20"),
        ("15", "03-10 09:15"),
        ("until 4", "03-10 16:00"),
        ("tomorrow", "03-11 09:00"),
        ("later", "03-10 10:00"),
        ("another hour", "03-10 10:00"),
        ("for 2 days", "03-12 09:00"),
    ],
)
def test_snoozes(phrase, until):
    assert reminders(changed(new("friday"), timing.snoozed, phrase)) == until


@pytest.mark.parametrize("phrase", ["saturday", "the day after", "the 8th", "thursday 10am"])
def test_moving_one_occurrence_leaves_the_series(phrase):
    moved = changed(new("every 2 weeks starting friday at 6pm", "an hour before"), timing.moved, phrase)
    following = next(it for it in repeats.later(moved, BERLIN) if it.day > date(2027, 4, 8)).applied_to(moved)
    assert (series(following, 2), reminders(following)) == ("04-09 18:00, 04-23 18:00", "04-09 17:00")


def test_reminders_add_up_unless_replaced():
    thought = changed(new("friday 3pm", "an hour before"), timing.reminded, "tomorrow evening")
    assert (when(thought), reminders(thought)) == ("03-12 15:00", "03-11 18:00, 03-12 14:00")
    assert reminders(changed(thought, timing.reminded, "at 1", replacing=True)) == "03-12 13:00"
    assert changed(BLANK, timing.reminded, "at 4").target_date is None


def test_a_lead_holds_for_a_whole_repeat_and_a_moment_for_one():
    bridge = new("wednesdays at 1pm", is_event=True)
    assert next(repeats.later(changed(bridge, timing.reminded, "an hour before"), BERLIN)).reminders
    assert not next(repeats.later(changed(bridge, timing.reminded, "in an hour"), BERLIN)).reminders


def test_skipping_stopping_and_undating():
    bins = new("every friday 7am")
    assert series(changed(bins, timing.skipped, ""), 2) == "03-19 07:00, 03-26 07:00"
    assert series(changed(bins, timing.skipped, "next week"), 2) == "03-12 07:00, 03-26 07:00"
    assert when(changed(new("daily at 10am and 8pm"), timing.skipped, "")) == "03-10 20:00"
    assert timing.stopped(bins).fields["status"] == "Cancelled"
    event = new("every friday 7am", "the night before", is_event=True)
    quiet = repeats.with_fields(event, timing.stopped(event).fields)
    assert (quiet.status, quiet.repeat, quiet.reminders) == ("New", event.repeat, [])
    bare = repeats.with_fields(bins, timing.undated(bins).fields)
    assert (bare.target_date, bare.repeat, bare.reminders) == (None, None, [])


@pytest.mark.parametrize("change", [timing.moved, timing.reminded, timing.snoozed, timing.skipped])
def test_a_phrase_that_cannot_be_read_is_quoted(change):
    with pytest.raises(InvalidInput, match=r"“half term”.*\?"):
        change(new("every friday"), "half term", NOW, "MDY")


FRAGMENTS = """every other last next this the of on at in by until ago before after from to and , no between except
    0 1 5 12 29 31 99 1530 9999 31st 0th 2/30 13/13/13 25:61 7:30 7.30 3-4 9h 1h30m pm am a half past Friday Mondays Feb
    day week month year hour minutes weekend weekdays working end mid tomorrow tonight night morning second first twice
    times daily hourly for same time EST UTC+14 later yesterday done ٣ ² İ""".split()
PHRASES = st.lists(st.sampled_from(FRAGMENTS), max_size=7).map(" ".join) | st.text(max_size=20)
MOMENTS = st.integers(0, 60 * 24 * 400).map(lambda minutes: NOW + timedelta(minutes=minutes))


@settings(max_examples=400)
@given(PHRASES, PHRASES, MOMENTS, st.booleans())
@example("in 9999 years", "every 999 years until 9999", NOW, False)
def test_a_new_thought_is_dated_or_its_words_are_named(date_phrase, reminder_phrase, now, is_event):
    read = timing.for_new(date_phrase, reminder_phrase, now, "MDY", is_event=is_event)
    thought = repeats.with_fields(BLANK, read.fields)
    assert thought.target_date or read.unread or not (date_phrase + reminder_phrase).strip()
    assert thought.remind_at or read.unread or not reminder_phrase.strip()
    assert all(it >= now for it in thought.reminders)
    assert all(it.day >= thought.target_date for it in islice(repeats.later(thought, BERLIN), 2))


@settings(max_examples=400)
@given(PHRASES, st.sampled_from(["", "friday", "friday 3pm", "every friday 3pm"]), st.integers(0, 60 * 24 * 20))
@example("in 9999 years", "friday", 0)
@example("9999 years later", "friday", 0)
def test_a_change_works_or_asks(phrase, date_phrase, minutes):
    thought, now = new(date_phrase, "an hour before" * ("3pm" in date_phrase)), NOW + timedelta(minutes=minutes)
    with suppress(InvalidInput):
        assert changed(thought, timing.moved, phrase, now).target_date
    with suppress(InvalidInput):
        assert changed(thought, timing.snoozed, phrase, now).target_date == thought.target_date
    with suppress(InvalidInput):
        assert changed(thought, timing.reminded, phrase, now).remind_at >= now
    with suppress(InvalidInput):
        assert changed(thought, timing.skipped, phrase, now).repeat == thought.repeat
    period, day = read_period(phrase, now, "DMY", looks_back=False), read_past_day(phrase, now, "DMY")
    assert (period is None or period.first <= period.last) and (day is None or day <= now.date())
