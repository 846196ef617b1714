from datetime import time, timedelta

import pytest

from tests.routines.helpers import BRIEFING_ONLY, QUIET, days, march, press, save, stored, tick
from third_brain.editing.reminding import written

YEAR = timedelta(365)


def daily(brain):
    return save(
        brain, "Take the pills", repeat="FREQ=DAILY", target_date=days(1), target_time=time(8), remind_at=march(11, 8)
    )


def test_reminders_that_a_clock_ahead_spent_come_again_once(any_brain):
    def reminded(at):
        return [text.split()[1] for text in tick(any_brain, at) if text.startswith("⏰")]

    save(any_brain, "Sent in good time", remind_at=march(10))
    assert reminded(march(10)) == ["#1"]
    save(any_brain, "Call the bank", remind_at=march(10, 16))
    daily(any_brain)
    assert reminded(march(10) + YEAR) == ["#2", "#3"]
    ticks = (march(10, 10), march(10, 16), march(10, 17), march(11, 8), march(11, 9), march(12, 8))
    assert [reminded(at) for at in ticks] == [[], ["#2"], [], ["#3"], [], ["#3"]]


def test_one_whose_time_passed_before_the_clock_was_put_right_comes_late(quiet):
    save(quiet, "Call the bank", remind_at=march(10, 16))
    tick(quiet, march(10) + YEAR)
    [shown] = tick(quiet, march(11))
    assert "late: it was for Wed 10 Mar at 16:00" in shown


def test_a_repeat_comes_back_from_several_wrong_ticks_and_a_tap_on_done(quiet):
    number = daily(quiet)
    tick(quiet, march(10) + YEAR), tick(quiet, march(12) + YEAR)
    press(quiet, f"done:{number}", march(10, 10))
    assert [len(tick(quiet, at)) for at in (march(10, 11), march(11, 8), march(12, 8))] == [0, 1, 1]


def test_a_date_that_the_owner_set_since_stands(quiet):
    number = daily(quiet)
    tick(quiet, march(10) + YEAR)
    quiet.update(number, target_date=days(5))
    tick(quiet, march(10, 10))
    assert stored(quiet, number).target_date == days(5)


@pytest.mark.parametrize("is_done", [False, True])
def test_a_clock_behind_repeats_nothing(quiet, is_done):
    save(quiet, "Call the bank", remind_at=march(10, 16))
    number = daily(quiet)
    for day in (11, 12, 13):
        tick(quiet, march(day, 8))
    if is_done:
        press(quiet, f"done:{number}", march(13, 9))
    before = stored(quiet, number).target_date
    assert tick(quiet, march(13) - YEAR) == tick(quiet, march(13, 10)) == []
    assert stored(quiet, number).target_date == before


@pytest.mark.parametrize("error", [YEAR, -YEAR])
def test_each_of_several_reminders_still_comes(quiet, error):
    moments = [march(day) for day in (11, 13, 15)]
    save(quiet, "Renew the passport", remind_at=moments[0], details={"planned_reminders": written(moments)})
    assert len(tick(quiet, march(11))) == 1
    tick(quiet, march(12) + error)
    assert [len(tick(quiet, march(day))) for day in range(12, 17)] == [0, 1, 0, 1, 0]


def test_the_briefing_of_the_day_that_the_clock_showed_still_comes(make_brain):
    brain = make_brain(BRIEFING_ONLY)
    save(brain, "Oil the gate")
    ticks = (march(10), march(12, 6), march(10, 10), march(11, 6), march(12, 6), march(12, 7))
    assert [len(tick(brain, at)) for at in ticks] == [0, 1, 0, 1, 1, 0]


def test_the_heartbeat_still_tells_of_what_becomes_overdue(make_brain):
    brain = make_brain(QUIET | {"heartbeat": {}})
    save(brain, "File the return", target_date=days(1))
    ticks = (march(10, 12) + YEAR, march(10, 12), march(12, 12), march(13, 12))
    assert [len(tick(brain, at)) for at in ticks] == [1, 0, 1, 0]
