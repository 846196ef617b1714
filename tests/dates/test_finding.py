from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given
from hypothesis import strategies as st

from tests.support.homes import WEDNESDAY
from third_brain.dates import find_all_whens, find_period, find_when, repeat_text


def rows(table):
    return [tuple(cell.strip() for cell in line.split("|")) for line in table.strip().splitlines()]


def short(day):
    return day.isoformat().removeprefix("2027-")


DAYS = """
    return the ladder by Friday | 03-12
    gym Wednesday | 03-10
    next Friday | 03-19
    next Monday | 03-15
    Friday next week | 03-19
    next week on Tuesday | 03-16
    the Friday after next | 03-26
    football on sat | 03-13
    the day after tomorrow | 03-12
    a week from Friday | 03-19
    in three days | 03-13
    in 5 business days | 03-17
    in a couple of weeks | 03-24
    two months from now | 05-10
    call the bank next week | 03-15
    finish it this week | 03-12
    wash the car this weekend | 03-13
    by the end of the month | 03-31
    end of next week | 03-19
    by end of April | 04-30
    repaint in May | 05-01
    the 5th of next month | 04-05
    first Monday in May | 05-03
    rent is due on the 1st | 04-01
    Thursday the 18th | 03-18
    Friday, March 19 | 03-19
    party on 3rd Feb | 2028-02-03
    April twenty-first | 04-21
    Oct. 5, 2029 | 2029-10-05
    retreat June 4-6 | 06-04
    dentist 4/5 | 04-05
    dentist 25/3 | 03-25
    2027-06-01T10:00 | 06-01
    order the goose a week before Christmas | 12-18
    Booked flights for June 3 | 06-03
    We decided to launch on Monday | 03-15
    Met Dana on Monday, she will send the draft on Friday | 03-12
    Return the drill I borrowed on Friday | 03-12
    Scan signed contract on Friday | 03-12
    moved from Thursday to Friday | 03-12
    Sam called, dinner on Friday | 03-12
    I found a cheap flight on June 3 | 06-03
    two weeks tomorrow | 03-25
    back on the 15 | 03-15
    not Thursday, Friday | 03-12
    Start on Thursday, hand in by Monday | 03-15
    Prepare slides for Friday's meeting | 03-12
"""
NO_DATES = """
    Buy a 3/4 inch valve for the 2nd floor
    add 1/2 cup of sugar
    support is open 24/7
    rated it 4/5
    upgrade to 3.11.12
    buy sun cream
    the cat sat on the mat
    we may march on
    call April about the lease
    buy Christmas lights
    send the weekly report
    see https://example.org/2027/03/12/friday
    pay INV-2027-03-12
    read John 3:16
    meet at 12 Baker Street
    bake at 200 degrees
    mark the second one
    met Dana on Monday
    On Monday I met Dana
    The roof leaked and we called Sam today
    ran 5k in 25 minutes
    we spoke at 3pm
    last Friday at 4
    born 4 May 1990
    February 30
    good morning
    Met Dana, Tom and Ann on Monday
    I bought the bike on March 3
    the report was due on Friday
    cancel the Sunday Times
    buy everyday shoes
"""
TIMES = """
    call at 4pm | 03-10 16:00
    call at 4 | 03-10 16:00
    call at 8 | 03-10 20:00
    call at 8am | 03-11 08:00
    tomorrow at 8 | 03-11 08:00
    dinner Friday at 7:30 | 03-12 19:30
    Friday 14:15 | 03-12 14:15
    Friday 3-4pm | 03-12 15:00
    Friday 11-1pm | 03-12 11:00
    tomorrow at half past nine | 03-11 09:30
    quarter to five p.m. | 03-10 16:45
    May five six thirty pm | 05-05 18:30
    tonight at 9 | 03-10 21:00
    tonight at 1 | 03-11 01:00
    noon on Monday | 03-15 12:00
    in an hour and a half | 03-10 10:30
"""
REMINDERS = """
    remind me in 10 minutes to flip the dough | 03-10
    Remind me at 4pm to call Ola | 03-10
    remind me to post it on Friday | 03-12
    remind me today to post it | 03-10
    remind me tomorrow evening to pack | 03-11
    remind me tonight to pack | 03-10
    Dentist Friday 3pm, remind me an hour before | 03-12
    Report due Monday, remind me on Friday at 10 | 03-15
    remind me tomorrow to book a table for Saturday | 03-11
"""
REPEATS = """
    bins every other Tuesday | FREQ=WEEKLY;INTERVAL=2;BYDAY=TU | 03-16 09:00 | every other Tuesday
    rent on the 1st of each month | FREQ=MONTHLY;BYMONTHDAY=1 | 04-01 09:00 | every month on the 1st
    stand-up every weekday at 8 | FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR | 03-11 08:00 | every weekday
    gym Mondays and Thursdays 6pm | FREQ=WEEKLY;BYDAY=MO,TH | 03-11 18:00 | every Monday and Thursday
    pills every evening | FREQ=DAILY | 03-10 18:00 | every day
    water ferns every 3 days | FREQ=DAILY;INTERVAL=3 | 03-13 09:00 | every 3 days
    last Friday of every month | FREQ=MONTHLY;BYDAY=-1FR | 03-26 09:00 | every month on the last Friday
    monthly on the 30th | FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1 | 03-30 09:00 | every month on the 30th
    the last day of every month | FREQ=MONTHLY;BYMONTHDAY=-1 | 03-31 09:00 | every month on the last day
    Ola's birthday every June 4 | FREQ=YEARLY | 06-04 09:00 | every year
    every 2 weeks starting Monday | FREQ=WEEKLY;INTERVAL=2 | 03-15 09:00 | every other week
    daily at 10 until March 20 | FREQ=DAILY;UNTIL=20270320T235959 | 03-10 10:00 | every day until 20 Mar 2027
"""
PERIODS = """
    back | last week | 03-01 | 03-07
    back | in May | 2026-05-01 | 2026-05-31
    ahead | in May | 05-01 | 05-31
    back | May 2023 | 2023-05-01 | 2023-05-31
    back | on 8 May 2023 | 2023-05-08 | 2023-05-08
    back | on May 8, 2023 | 2023-05-08 | 2023-05-08
    back | in 2022 | 2022-01-01 | 2022-12-31
    back | the last week of August 2023 | 2023-08-25 | 2023-08-31
    ahead | this weekend | 03-13 | 03-14
    back | at the weekend | 03-06 | 03-07
    back | on Friday | 03-05 | 03-05
    back | yesterday evening | 03-09 | 03-09
    back | two weeks ago | 02-22 | 02-28
    back | in the last 3 days | 03-07 | 03-10
    back | since Monday | 03-08 | 03-10
    ahead | by Friday | 03-10 | 03-12
    ahead | between April 2 and April 9 | 04-02 | 04-09
"""


@pytest.mark.parametrize(("text", "day"), rows(DAYS))
def test_a_coming_day_is_found(text, day):
    assert short(find_when(text, WEDNESDAY).day) == day


@pytest.mark.parametrize(("text",), rows(NO_DATES))
def test_ordinary_words_and_the_past_are_no_date(text):
    assert find_when(text, WEDNESDAY) is None


@pytest.mark.parametrize(("text", "moment"), rows(TIMES))
def test_a_time_is_found_and_sets_no_reminder_unasked(text, moment):
    when = find_when(text, WEDNESDAY)
    assert (f"{short(when.day)} {when.time:%H:%M}", when.remind_at) == (moment, None)


@pytest.mark.parametrize(("text", "day"), rows(REMINDERS))
def test_a_request_for_a_reminder_gives_only_its_day(text, day):
    when = find_when(text, WEDNESDAY)
    assert (short(when.day), when.remind_at) == (day, None)


@pytest.mark.parametrize(("text", "rule", "first", "in_words"), rows(REPEATS))
def test_repeats(text, rule, first, in_words):
    when = find_when(text, WEDNESDAY)
    assert (when.repeat, f"{when.remind_at:%m-%d %H:%M}", repeat_text(rule)) == (rule, first, in_words)


@pytest.mark.parametrize(("way", "words", "first", "last"), rows(PERIODS))
def test_periods(way, words, first, last):
    period = find_period(f"what about the roof {words}", WEDNESDAY, looks_back=way == "back")
    assert (short(period.first), short(period.last), period.rest) == (first, last, "what about the roof")


def test_a_monthly_repeat_does_not_skip_february():
    when = find_when("on the 30th of every month", datetime(2027, 1, 5, tzinfo=UTC))
    days = rrulestr(when.repeat, dtstart=when.remind_at)[:3]
    assert [short(day.date()) for day in days] == ["01-30", "02-28", "03-30"]


def test_a_number_that_names_something_is_no_hour():
    assert find_when("clean room 6 tomorrow", WEDNESDAY).time is None


def test_a_weekday_never_lands_in_the_past():
    assert find_when("return the ladder by Friday", WEDNESDAY.replace(day=31)).day == date(2027, 4, 2)


@pytest.mark.parametrize(
    ("order", "text", "day"),
    [("MDY", "on 4/5", "04-05"), ("DMY", "on 4/5", "05-04"), ("DMY", "4.5.2027", "05-04"), ("YMD", "27/4/5", "04-05")],
)
def test_date_order(order, text, day):
    assert short(find_when(text, WEDNESDAY, order).day) == day


def test_a_wait_is_elapsed_time_across_a_clock_change():
    now = datetime(2027, 3, 28, 1, 30, tzinfo=ZoneInfo("Europe/Berlin"))
    assert find_when("remind me in 1 hour", now).time == time(3, 30)


def test_the_rest_is_the_text_without_the_phrase():
    assert find_when("Call Ola on Friday at 3pm about the van", WEDNESDAY).rest == "Call Ola about the van"
    assert find_when("3pm", WEDNESDAY).names_day is False


def test_every_date_of_a_newsletter_comes_with_its_sentence():
    letter = (
        "Dear parents,\nThe concert on March 2 was lovely. Mrs. Oak needs the forms by Oct. 5. "
        "Doors open at 8.\nPlays: April 7 at 6pm and April 9 at 2pm"
    )
    found = [(short(it.when.day), it.when.time, it.sentence[:9]) for it in find_all_whens(letter, WEDNESDAY)]
    assert found == [("10-05", None, "Mrs. Oak "), ("04-07", time(18), "Plays: Ap"), ("04-09", time(14), "Plays: Ap")]


def test_a_date_deep_in_a_long_text_is_found():
    assert short(find_when("Nothing much here. " * 500 + "Hand in by Friday.", WEDNESDAY).day) == "03-12"


FRAGMENTS = """every other last next this the of on at in by until ago before after from remind me
    0 1 5 29 31 99 9999 31st
    0th 2/30 13/13/13 0.0.0000 25:61 7:30 3-4 pm a half past Friday Mondays Feb May day week month year hour weekend
    end mid late tomorrow tonight twenty first Christmas daily , . - ٣ ² İ""".split()


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=9).map(" ".join) | st.text(), st.integers(0, 24 * 800))
def test_whatever_is_found_lies_ahead(text, hours):
    now = WEDNESDAY + timedelta(hours=hours)
    if when := find_when(text, now):
        assert when.day >= now.date()
        assert when.remind_at is None or when.remind_at >= now
    for looks_back in (True, False):
        period = find_period(text, now, looks_back=looks_back)
        assert period is None or period.first <= period.last
