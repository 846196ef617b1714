"""Reports, questions and courtesies as people type them."""

from datetime import date, time

import pytest

from tests.support.homes import WEDNESDAY
from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.dates import find_when


def told(brain, *texts):
    for text in texts:
        assert brain.say(text).kind == "captured"


def listed(brain, question):
    reply = brain.say(question)
    assert reply.kind == "answered"
    return [it.seq_id for it in reply.thoughts]


@pytest.mark.parametrize(
    ("task", "report", "status"),
    [
        ("print the tickets", "tickets printed", "Done"),
        ("fix the shed door", "shed door fixed", "Done"),
        ("cancel the magazine", "magazine cancelled", "Done"),
        ("grant application due friday", "grant application submitted", "Done"),
        ("were out of foil", "bought foil", "Done"),
        ("take the cans to the depot", "get rid of the depot one", "Cancelled"),
        ("paint the shed", "forget the shed, it is coming down", "Cancelled"),
        ("print the tickets", "tickets should be printed", "New"),
        ("print the tickets", "tickets not printed", "New"),
        ("get the chimney swept", "get the chimney swept", "New"),
        ("print the tickets", "tickets vanished", "New"),
    ],
)
def test_reports(brain, task, report, status):
    told(brain, task)
    assert brain.say(report).kind == ("captured" if status == "New" else "updated")
    assert brain.thoughts()[-1].status == status


def test_one_report_finishes_several_tasks(brain):
    told(brain, "buy soap", "add candles to the shopping list", "buy string")
    assert [it.seq_id for it in brain.say("got the soap and candles").thoughts] == [1, 2]


def test_a_report_that_says_more_is_kept_and_offers_to_finish_the_task(brain):
    told(brain, "renew the house insurance")
    reply = brain.say("renewed the house insurance with a cheaper firm")
    assert (reply.thoughts[0].type, brain.thoughts()[-1].status) == ("Note", "New")
    assert "Does that finish #1" in reply.text
    brain.say("yes")
    assert [it.status for it in brain.thoughts()] == ["New", "Done"]


def test_bare_figures_are_numbers_in_the_list_or_else_places_after_asking(brain):
    told(brain, "oil the gate", "wash the car", "return the drill", "sweep the yard")
    brain.say("list my open tasks")
    assert [it.seq_id for it in brain.say("1 and 2 are done").thoughts] == [1, 2]
    brain.say("list my open tasks")
    assert brain.say("1 and 2 are done").kind == "unclear"
    brain.say("yes")
    assert brain.thoughts(status="New") == []


def test_the_shopping_list(brain):
    told(brain, "buy soap", "were out of foil", "shop around for a cheaper mortgage")
    assert listed(brain, "whats on the shopping list") == [1, 2]
    assert brain.say("clear the shopping list").kind == "unclear"
    brain.say("yes")
    assert [it.seq_id for it in brain.thoughts(status="Cancelled")] == [2, 1]


def test_days_reminders_and_repeats(brain):
    told(brain, "oil the gate today", "feed the starter every day at 8pm", "remind me friday to ring the vet")
    assert sorted(listed(brain, "whats my day look like")) == [1, 2]
    assert sorted(listed(brain, "am i free friday")) == [2, 3]
    assert listed(brain, "what are my reminders") == [2, 3]
    assert listed(brain, "what repeats do i have") == [2]
    assert brain.say("anything i forgot?").text == "Nothing is overdue."
    [moved] = brain.say("put the starter reminder at 7 instead").thoughts
    assert moved.target_time == time(19)


def test_the_latest_note_answers_first(brain, clock):
    told(brain, "the shed code is 1234", "plumber is called Ruben")
    clock.now = WEDNESDAY.replace(day=12)
    told(brain, "shed code changed to 9876")
    assert listed(brain, "whats the shed code") == [3, 1]


def test_courtesies_are_answered_in_kind_and_can_still_be_kept(brain):
    reply = brain.say("thanks!")
    assert (reply.kind, reply.buttons[0][0].label) == ("rejected", "Keep anyway")
    assert reply.text.startswith("You're welcome")
    assert "/today" in brain.say("what can you do").text


def test_a_dated_heading_covers_its_list(brain):
    saved = brain.say("todo tomorrow: sweep the yard, print the tickets").thoughts
    assert [it.target_date for it in saved] == [date(2027, 3, 11)] * 2


def test_a_run_of_days_or_hours_is_dated_at_its_start():
    assert find_when("away 15th to 19th march", WEDNESDAY).day == date(2027, 3, 15)
    assert find_when("moved from the 15th to the 19th of march", WEDNESDAY).day == date(2027, 3, 19)
    assert find_when("delivery thursday between 8 and 12", WEDNESDAY).time == time(8)


def test_apostrophes():
    assert with_apostrophes("thats why im late, its broken") == "that's why i'm late, it's broken"
    assert with_apostrophes("change its date, they were late") == "change its date, they were late"


@pytest.mark.parametrize(
    ("text", "day", "hour"),
    [
        ("vet friday 9.15", 12, time(9, 15)),
        ("ring at half 3", 10, time(15, 30)),
        ("scan 16th at 10.20", 16, time(10, 20)),
    ],
)
def test_clipped_dates_and_times(text, day, hour):
    when = find_when(text, WEDNESDAY, "DMY")
    assert (when.day, when.time) == (date(2027, 3, day), hour)
