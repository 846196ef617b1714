"""Saying that something was done, and statements that only sound like it."""

import pytest

from tests.support.seeding import told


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
        ("clean out the attic", "attic is clean", "Done"),
        ("do the ironing", "did the ironing", "Done"),
        ("hoover the stairs", "hoovered", "Done"),
        ("we need lemons and rice", "picked up lemons and rice", "Done"),
        ("get the exhaust done", "exhaust's been replaced", "Done"),
        ("drinks with Ola friday 7pm", "drinks w Ola are off", "Cancelled"),
        ("fix the heating by friday", "the heating is off", "New"),
        ("print the tickets", "ok printed 🎉", "Done"),
        ("essay due friday", "handed in the essay", "Done"),
        ("drinks with Ola friday 7pm", "can't make the drinks", "Cancelled"),
        ("buy tires", "tired", "New"),
        ("clear the drain", "drained", "New"),
        ("pay the rent", "rent paid", "Done"),
        ("gas bill due friday", "paid", "Done"),
        ("eye test on friday", "eye test got called off", "Cancelled"),
        ("book an eye test", "eye test cancelled", "New"),
        ("return the books to the library", "library closed", "New"),
        ("buy coffee", "finished the coffee", "New"),
        ("tell Ola about the party", "Ola told me about the party", "New"),
        ("paint the attic", "bought paint", "New"),
        ("paint the attic", "started painting the attic", "New"),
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


@pytest.mark.parametrize(
    ("task", "report"),
    [
        ("fix the gate", "gate fixed, 40 quid, it was the hinge"),
        ("interview with the designer tomorrow 10am", "interview went well"),
        ("make an optician appointment", "optician booked for the 22nd"),
        ("call the bank", "the bank called"),
        ("transcribe tapes 1-3", "transcribed tape 1"),
        ("pay Ola", "Ola paid"),
        ("call someone about the boiler", "boiler fixed"),
        ("ring Ola", "rang her, she's away until may"),
    ],
)
def test_a_report_that_may_not_finish_the_task_only_asks(brain, task, report):
    told(brain, task)
    assert brain.say(report).text.endswith(f"Does that finish #1 {task}?")
    assert brain.thoughts()[-1].status == "New"


def test_a_word_of_a_date_links_no_report_to_a_task(brain):
    told(brain, "do the accounts every sunday evening")
    assert "finish" not in brain.say("quiz evening went well").text


def test_a_question_without_its_mark_is_no_report(brain):
    told(brain, "call the plumber")
    assert brain.say("did the plumber call").kind == "answered"


def test_what_a_report_leaves_off_a_list_is_pointed_out(brain):
    told(brain, "buy soap, string and two candles", "buy salt and pepper")
    assert brain.say("got the string").text.endswith(
        "You didn't mention soap, two candles. Undo if that is still to get."
    )
    assert "mention" not in brain.say("bought pepper and salt").text


def test_one_verb_finds_its_task_in_any_chat(brain):
    told(brain, "todo today: mow the lawn", "wash the car")
    assert [(it.seq_id, it.status) for it in brain.say("mowed", chat="another").thoughts] == [(1, "Done")]


def test_a_done_that_points_at_nothing_asks_and_saves_nothing(brain):
    assert brain.say("done").kind == "unclear"
    told(brain, "oil the gate today", "wash the car")
    assert [it.seq_id for it in brain.say("did it", chat="another").thoughts] == [1]
    brain.say("yes", chat="another")
    assert [it.status for it in brain.thoughts()] == ["New", "Done"]
