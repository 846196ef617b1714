from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

import pytest

from tests.support.homes import WEDNESDAY
from tests.support.seeding import seed
from third_brain.store import changes


def test_every_field_can_be_changed_and_the_new_words_are_found(brain):
    seed(brain, "Oil the gate", "Wash the car")
    changed = brain.update(
        1,
        status="review",
        domain="WORK",
        type="admin",
        content=" Renew the permit ",
        topics=["city"],
        target_date="2027-04-01",
    )
    assert (changed.status, changed.domain, changed.type) == ("Review", "Work", "Admin")
    assert (changed.content, changed.topics, changed.target_date) == ("Renew the permit", ["city"], date(2027, 4, 1))
    assert brain.search("permit")[0] == changed
    assert brain.update(1, target_date=None).target_date is None
    history = changes.history(brain.core.database, 1)
    assert [change.before and change.before.get("content") for change in history] == [None, "Oil the gate", None]


@pytest.mark.parametrize(
    "fields",
    [
        {"status": "Later"},
        {"domain": "Moon"},
        {"type": None},
        {"content": " "},
        {"topics": [1]},
        {"target_date": "soon"},
        {"colour": "red"},
    ],
)
def test_a_bad_value_is_a_value_error(brain, fields):
    before = seed(brain, "Oil the gate")
    with pytest.raises(ValueError, match=r"\w"):
        brain.update(1, **{"status": "Done"} | fields)
    assert brain.thoughts() == before


def test_bad_arguments(brain):
    for number in (1, -1, 10**30):
        with pytest.raises(LookupError):
            brain.update(number, status="Done")
    with pytest.raises(ValueError, match="time zone"):
        brain.say("Oil the gate", at=WEDNESDAY.replace(tzinfo=None))
    with pytest.raises(ValueError, match="at most"):
        brain.capture("word " * 500_000)


def test_a_default_date_comes_and_goes_with_being_a_task(brain):
    seed(brain, "Oil the gate")
    seed(brain, "Wash the car", date_phrase="on Friday")
    assert brain.update(1, type="Idea").target_date is None
    assert brain.update(1, type="Task").date_is_default
    assert brain.update(2, type="Note").target_date == date(2027, 3, 12)


def test_a_reminder_moves_with_its_date_and_keeps_its_hour_across_a_clock_change(make_brain):
    berlin = make_brain({"timezone": "Europe/Berlin"})
    seed(berlin, "Oil the gate", reminder_phrase="on Friday at 4pm")
    assert berlin.update(1, target_date=date(2027, 4, 2)).remind_at == datetime.fromisoformat("2027-04-02T16:00+02:00")
    assert berlin.update(1, target_date=None).remind_at is None


def test_changes_to_different_fields_at_once_all_hold(brain):
    seed(brain, "Oil the gate")
    wanted = [{"status": "Done"}, {"domain": "Work"}, {"topics": ["yard"]}, {"content": "Oil both gates"}]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda fields: brain.update(1, **fields), wanted))
    [it] = brain.thoughts()
    assert (it.status, it.domain, it.topics, it.content) == ("Done", "Work", ["yard"], "Oil both gates")
