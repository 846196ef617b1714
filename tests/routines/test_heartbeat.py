from datetime import UTC, datetime, time

import pytest

from tests.routines.helpers import QUIET, days, march, save, tick
from tests.support.model_server import DAILY_QUOTA
from third_brain.config import Heartbeat
from third_brain.routines.heartbeat import last_beat

HOURLY = QUIET | {"heartbeat": {"every_minutes": 60}}


def test_it_is_off_until_configured(quiet):
    save(quiet, "Pay the fine", target_date=days(-1))
    assert tick(quiet, march(10, 12)) == []


@pytest.mark.parametrize(
    ("hours", "now", "beat"),
    [
        ((9, 21), march(10, 8, 59), None),
        ((9, 21), march(10, 12, 30), march(10, 11)),
        ((9, 21), march(10, 21), None),
        ((22, 6), march(10, 1), march(10, 0)),
        ((22, 6), march(10, 12), None),
    ],
)
def test_active_hours(hours, now, beat):
    assert last_beat(Heartbeat(active_hours=tuple(map(time, hours))), now) == beat


def test_it_mentions_each_thing_once_and_is_otherwise_silent(make_brain):
    brain = make_brain(HOURLY)
    fine = save(brain, "Pay the fine", target_date=days(0))
    save(brain, "Oil the gate", target_date=days(-3), date_is_default=True)
    assert tick(brain, march(10, 12)) == tick(brain, march(11, 8)) == []
    save(brain, "Build the shed", type="Project", at=datetime(2027, 2, 1, tzinfo=UTC))
    save(brain, "hm", "er", "um", status="Review")
    [said] = tick(brain, march(11))
    assert all(words in said for words in ("fine", "shed", "Review pile has grown to 3")) and "gate" not in said
    assert tick(brain, march(11, 10)) == tick(brain, march(12)) == []
    brain.update(fine, target_date=days(3))
    [said] = tick(brain, march(14))
    assert "fine" in said and "shed" not in said and "Review" not in said


def test_the_owners_prompt_and_model(make_brain, gemini):
    brain = make_brain(
        QUIET | {"heartbeat": {"prompt_file": "beat.md", "model": "gemini-3.8-flash"}}, **gemini.variables
    )
    (brain.settings.home / "beat.md").write_text("Warn me about fines.")
    save(brain, "Pay the fine", target_date=days(0))
    gemini.script("NOTHING", "The fine #1 is due today. So is #7.", "Today the fine #1 is due.", DAILY_QUOTA)
    said = [tick(brain, at) for at in (march(10, 9), march(10, 11), march(10, 13), march(11))]
    assert said[:3] == [[], ["Checking in\n\nThe fine #1 is due today.\n"], []] and "Now overdue" in said[3][0]
    assert "Warn me about fines." in gemini.chats[0].instructions and gemini.chats[0].model == "gemini-3.8-flash"
