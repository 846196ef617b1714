"""Changes, questions and courtesies as people type them."""

from datetime import date, time

import pytest
from third_brain.conversation.reading.spelling import with_apostrophes

from tests.support.homes import WEDNESDAY
from tests.support.seeding import told
from third_brain.dates import find_when
from third_brain.store import unsaved


def listed(brain, question):
    reply = brain.say(question)
    assert reply.kind == "answered"
    return [it.seq_id for it in reply.thoughts]


@pytest.mark.parametrize(
    ("first", "change", "day", "hour"),
    [
        ("vet appointment thursday 3:30", "push the vet to 4", 11, time(16)),
        ("wash the car today", "the car will have to wait til saturday", 13, None),
        ("cello lesson every thursday 4pm", "no cello this week", 18, time(16)),
    ],
)
def test_putting_off(brain, first, change, day, hour):
    told(brain, first)
    assert brain.say(change).kind == "updated"
    [thought] = brain.thoughts()
    assert (thought.target_date, thought.target_time) == (date(2027, 3, day), hour)


def test_a_to_do_after_a_remark_is_to_be_done_by_its_own_date(brain):
    [thought] = brain.say("the shed leaked again today and it's a mess, so I need to patch the roof on friday").thoughts
    assert thought.is_owed and thought.target_date == date(2027, 3, 12)


@pytest.mark.parametrize(
    "text",
    [
        "call the bank, the card got declined twice",
        "get Ola a present, maybe that scarf she liked",
        "write recommendation for Ola",
        "weekend jobs\n- mow lawn\n- oil the gate",
    ],
)
def test_a_remark_beside_a_to_do_does_not_make_it_a_note(brain, text):
    assert all(thought.is_owed for thought in brain.say(text).thoughts)


@pytest.mark.parametrize("remark", ["Ola prefers no calls on fridays", "note to self don't book trains on sundays"])
def test_a_remark_about_a_weekday_sets_no_weekly_reminder(brain, remark):
    [thought] = brain.say(remark).thoughts
    assert (thought.repeat, thought.remind_at) == (None, None)


@pytest.mark.parametrize(("order", "count"), [("clear the overdue ones", 1), ("delete everything", 2)])
def test_sweeping_orders_say_what_they_would_do_and_wait(brain, clock, order, count):
    told(brain, "oil the gate today", "wash the car")
    clock.now = WEDNESDAY.replace(day=12)
    assert brain.say(order).text.startswith(f"That would cancel {count} thought")
    assert brain.thoughts(status="Cancelled") == []
    assert len(brain.say("yes").thoughts) == count


def test_a_named_thought_gets_a_reminder_ahead_and_a_named_repeat_stops(brain):
    told(brain, "apply for the grant by the 26th", "swim every monday at 7")
    assert brain.say("remind me about the grant 3 days before").thoughts[0].remind_at.day == 23
    assert brain.say("stop by the swim shop").kind == "captured"
    assert [(it.seq_id, it.status) for it in brain.say("stop swim").thoughts] == [(2, "Cancelled")]


def test_a_number_is_looked_for_by_its_shape(brain):
    told(brain, "roofer is Gus, 020 7946 0958", "Gus didn't turn up", "ring Gus")
    assert listed(brain, "what's Gus's number?")[0] == 1
    assert brain.say("what's Gus's email?").text.startswith("I found nothing")


def test_a_colleagues_name_tells_the_domain(brain):
    assert brain.capture("ask Ingrid about thursday").domain == "Home"
    brain.update(1, status="Cancelled")
    told(brain, "send Ingrid the sprint roadmap", "ask Ingrid about the client invoice", "demo for Ingrid's team")
    assert brain.capture("ask ingrid about thursday").domain == "Work"
    assert brain.capture("buy Ingrid a birthday present").domain == "Home"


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
    assert unsaved.count(brain.core.database) == 0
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
        ("send it by 5", 10, time(17)),
        ("stall sat 7-3", 13, time(7)),
        ("quiz 19th 8pm", 19, time(20)),
        ("swap the saturday shift next week", 20, None),
        ("ring on friday about next week", 12, None),
        ("swim mon wed fri at 7", 12, time(7)),
    ],
)
def test_clipped_dates_and_times(text, day, hour):
    when = find_when(text, WEDNESDAY, "DMY")
    assert (when.day, when.time) == (date(2027, 3, day), hour)


@pytest.mark.parametrize(
    "text",
    ["cut the order by 5", "we won by 3", "enter the june 10k", "wash up after dinner", "havent been in 2 years"],
)
def test_figures_and_meals_that_are_no_dates(text):
    assert find_when(text, WEDNESDAY) is None
