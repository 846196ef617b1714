from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.routines.helpers import march, save, stored
from tests.support.homes import WEDNESDAY
from third_brain.editing import repeats
from third_brain.thought import Thought

BERLIN = ZoneInfo("Europe/Berlin")


def repeating(rule, day, **fields):
    return Thought(
        seq_id=1, content="x", created_at=WEDNESDAY, updated_at=WEDNESDAY, repeat=rule, target_date=day, **fields
    )


def next_days(thought, count=3):
    return [str(occurrence.day) for occurrence in islice(repeats.later(thought, UTC), count)]


@pytest.mark.parametrize(
    "rule", ["FREQ=MONTHLY", "FREQ=MONTHLY;BYMONTHDAY=30", "FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1"]
)
def test_a_monthly_repeat_does_not_skip_february(quiet, rule):
    number = save(quiet, "Pay the rent", target_date=date(2027, 1, 30), repeat=rule)
    assert quiet.update(number, status="Done").target_date == date(2027, 2, 28)
    again = quiet.update(number, status="Done")
    assert (again.target_date, again.status, again.details["times_done"]) == (date(2027, 3, 30), "New", 2)


def test_moving_a_monthly_repeat_moves_its_day(quiet):
    number = save(quiet, "Pay the rent", target_date=date(2027, 1, 31), repeat="FREQ=MONTHLY")
    quiet.update(number, status="Done")
    quiet.update(number, target_date="2027-03-15")
    assert quiet.update(number, status="Done").target_date == date(2027, 4, 15)


def test_a_daily_chore_has_no_arrears(quiet):
    number = save(quiet, "Water the ferns", target_date=date(2027, 3, 1), repeat="FREQ=DAILY")
    assert quiet.update(number, status="Done").target_date == date(2027, 3, 11)


def test_done_after_midnight_is_about_the_evening_before(quiet, clock):
    number = save(quiet, "Pills", target_date=date(2027, 3, 10), remind_at=march(10, 22), repeat="FREQ=DAILY")
    clock.now = march(11, 0, 30)
    assert quiet.update(number, status="Done").remind_at == march(11, 22)


@pytest.mark.parametrize(
    "rule", ["FREQ=DAILY;COUNT=2", "FREQ=DAILY;UNTIL=20270311", "FREQ=DAILY;UNTIL=20270311T235959Z"]
)
def test_the_last_occurrence_stays_done(quiet, rule):
    number = save(quiet, "Antibiotics", target_date=date(2027, 3, 10), target_time=time(8), repeat=rule)
    assert [quiet.update(number, status="Done").status for _ in range(2)] == ["New", "Done"]


def test_completing_a_repeat_can_be_undone(quiet):
    number = save(quiet, "Bins", target_date=date(2027, 3, 16), remind_at=march(16), repeat="FREQ=WEEKLY;BYDAY=TU")
    assert "Done for now" in quiet.say(f"#{number} done").text
    quiet.say("undo")
    assert (stored(quiet, number).target_date, stored(quiet, number).remind_at) == (date(2027, 3, 16), march(16))


def test_the_calendar():
    assert next_days(repeating("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU", date(2027, 3, 16)), 2) == ["2027-03-30", "2027-04-13"]
    assert next_days(repeating("FREQ=YEARLY", date(2028, 2, 29)), 4)[::3] == ["2029-02-28", "2032-02-29"]
    assert next_days(repeating("FREQ=MONTHLY;BYDAY=-1FR", date(2027, 4, 30)), 1) == ["2027-05-28"]


def test_a_reminder_keeps_its_wall_clock_time_across_a_clock_change():
    thought = repeating("FREQ=DAILY", date(2027, 3, 27), remind_at=datetime(2027, 3, 27, 8, tzinfo=BERLIN))
    assert next(repeats.later(thought, BERLIN)).remind_at == datetime(2027, 3, 28, 6, tzinfo=UTC)


@given(
    st.dates(date(2020, 1, 1), date(2040, 1, 1)),
    st.sampled_from(["DAILY", "WEEKLY", "MONTHLY", "YEARLY"]),
    st.integers(1, 3),
)
def test_stepping_one_at_a_time_never_drifts(day, frequency, interval):
    thought = repeating(f"FREQ={frequency};INTERVAL={interval}", day)
    for expected in next_days(thought, 14):
        thought = next(repeats.later(thought, UTC)).applied_to(thought)
        assert str(thought.target_date) == expected


PARTS = "FREQ=DAILY FREQ=NEVER INTERVAL=0 INTERVAL=x COUNT=-1 COUNT= BYDAY=XX BYDAY=MO UNTIL=soon = BYSETPOS=0 x"


@given(st.lists(st.sampled_from(PARTS.split()), max_size=4).map(";".join) | st.text(max_size=20))
def test_a_malformed_rule_is_no_repeat(rule):
    thought = repeating(rule, date(2027, 3, 1))
    assert repeats.as_of(thought, WEDNESDAY).target_date <= WEDNESDAY.date() + timedelta(7)
