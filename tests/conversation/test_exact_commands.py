"""What needs no reader, and so costs no request."""

from datetime import date, timedelta

import pytest

from tests.support.readings import task
from tests.support.talking import numbers


def test_commands_by_number(talk):
    talk.tasks("Oil the gate", "Wash the car", "Return the drill")
    for text, statuses in [
        ("#1 done", ["Done", "New", "New"]),
        ("Done #2 and #3.", ["Done", "Done", "Done"]),
        ("reopen #1, 2", ["New", "New", "Done"]),
        ("delete #1", ["Cancelled", "New", "Done"]),
        ("#2 cancel", ["Cancelled", "Cancelled", "Done"]),
    ]:
        assert (talk(text).kind, talk.statuses()) == ("updated", statuses)
    assert numbers(talk("#3")) == numbers(talk("show #3")) == [3]
    assert talk("show #9").text == "There is no thought #9."
    assert talk("send me #3").files == ()


def test_an_unknown_number_changes_nothing_at_all(talk):
    talk.tasks("Oil the gate")
    reply = talk("#1 and #9 done")
    assert reply.kind == "unclear" and "#9" in reply.text and talk.statuses() == ["New"]


def test_slash_commands(talk):
    talk("Oil the gate today", task(date="today"))
    talk("Buy rice", task(items=["rice"], list_name="shopping"))
    assert numbers(talk("/today")) == [1] and numbers(talk("/list")) == [2]
    assert "Oil the gate" in talk("/brief", then=["A quiet day."]).text
    assert "Nothing waits" in talk("/review").text and "nothing about you" in talk("/facts").text
    assert talk("/help").text == talk("/start").text == talk("/nonsense").text


def test_pages_skip_nothing_when_earlier_thoughts_are_finished(talk):
    talk.tasks(*(f"Check valve {n}" for n in range(11)), date="today")
    first = talk("/today")
    talk.press(first, f"Done #{numbers(first)[2]}")
    assert sorted(numbers(first) + numbers(talk.press(first, "Next"))) == list(range(1, 12))


def test_an_old_done_button_completes_no_later_occurrence(talk):
    saved = talk("Water the ferns every Thursday", task(date="every Thursday"))
    talk.press(saved, "Done")
    assert "behind you already" in talk.press(saved, "Done").text
    assert talk.thought(1).target_date == date(2027, 3, 18)


def test_the_briefings_buttons_keep_a_task_and_close_past_events(talk, clock):
    talk.tasks("Oil the gate")
    talk("Concert on Friday", task(date="Friday", is_event=True))
    talk("Party on the 27th", task(date="the 27th", is_event=True))
    clock.now += timedelta(30)
    assert "kept" in talk.send(action="still:1").text and talk.thought(1).target_date > clock.now.date()
    talk.send(action=f"passed:{date(2027, 3, 20).toordinal()}")
    assert talk.statuses() == ["New", "Done", "New"]


@pytest.mark.parametrize("action", ["", "gone:1", "done:x", "done:1:2:3", "snooze:1:ever", "choose:99:1", "keep:99"])
def test_a_button_that_cannot_be_read_has_expired(talk, action):
    talk.tasks("Oil the gate")
    assert "expired" in talk.send(action=action).text and talk.statuses() == ["New"]
