"""Changes that wait for a tap or a yes."""

from datetime import date, timedelta

import pytest

from tests.support.homes import WEDNESDAY
from tests.support.readings import act, task
from tests.support.talking import numbers
from third_brain.conversation.message import Message
from third_brain.store import inbox

VALVES = [f"Check valve {letter}" for letter in "ABCDEF"]
ANSWERS = {
    "yes": lambda talk, _: talk("Yes!"),
    "ja": lambda talk, _: talk("ja", act("yes")),
    "number": lambda talk, _: talk("#1"),
    "tap": lambda talk, asked: talk.press(asked, "Yes"),
}
REFUSALS = {
    "no": lambda talk, _: talk("no"),
    "nein": lambda talk, _: talk("nein", act("no")),
    "tap": lambda talk, asked: talk.press(asked, "No"),
}


@pytest.fixture
def asked(talk):
    talk.tasks("Call the bank")
    return talk("the bank called", act("done", 1, is_unsure=True))


def test_a_less_sure_change_keeps_the_words_and_asks(talk, asked):
    assert asked.text.endswith("Shall I complete #1 Call the bank?")
    assert [it.seq_id for it in asked.offered] == [1]
    assert (talk.statuses(), talk.thought(2).content) == (["New", "New"], "the bank called")


@pytest.mark.parametrize("how", ANSWERS)
def test_accepting_makes_the_change_and_drops_the_note_until_undone(talk, asked, how):
    assert numbers(ANSWERS[how](talk, asked)) == [1]
    assert talk.statuses() == ["Done", "Cancelled"]
    talk("undo")
    assert talk.statuses() == ["New", "New"]


@pytest.mark.parametrize("how", REFUSALS)
def test_declining_leaves_both_and_closes_the_question(talk, asked, how):
    assert "nothing changed" in REFUSALS[how](talk, asked).text
    assert talk("yes", act("yes")).kind == "rejected"
    assert talk.statuses() == ["New", "New"]


def test_a_yes_answers_only_the_last_reply_but_a_tap_lasts(talk, asked, clock):
    talk.tasks("Oil the gate")
    talk("yes", act("yes"))
    assert talk.thought(1).status == "New"
    clock.now += timedelta(3)
    assert talk.press(asked, "Yes").thoughts[0].status == "Done"


@pytest.mark.parametrize(
    ("text", "name", "fields"),
    [
        ("it slipped", "later", {"date": "a week"}),
        ("not this time", "skip", {}),
        ("watered", "done", {}),
        ("use rainwater", "detail", {"new": "rainwater"}),
        ("and the ivy", "add", {"items": ["ivy"]}),
        ("not now", "snooze", {"reminder": "in an hour"}),
    ],
)
def test_a_second_tap_changes_nothing(talk, clock, text, name, fields):
    talk("Water the ferns every Thursday", task(date="every Thursday"))
    asked = talk(text, act(name, 1, is_unsure=True, **fields))
    assert talk.press(asked, "Yes").kind == "updated"
    after = talk.brain.thoughts()
    clock.now += timedelta(minutes=5)
    assert "has changed since I asked" in talk.press(asked, "Yes").text
    assert talk.brain.thoughts() == after


def test_an_offered_date_counts_from_when_it_was_said(talk, clock):
    talk.tasks("Oil the gate")
    asked = talk("gate can wait till Friday", act("move", 1, date="Friday", is_unsure=True))
    clock.now += timedelta(4)
    assert talk.press(asked, "Yes").thoughts[0].target_date == date(2027, 3, 12)


def test_several_matches_ask_and_the_answer_chooses(talk):
    talk.tasks("Buy almond milk", "Buy oat milk", "Oil the gate")
    asked = talk("drop the milk", act("cancel", 1, 2, is_choice=True))
    assert (asked.kind, numbers(asked), talk.statuses()) == ("unclear", [1, 2], ["New"] * 3)
    assert talk("yes").text == asked.text
    talk("#2")
    assert talk.statuses() == ["New", "Cancelled", "New"]
    talk.press(asked, "#1")
    assert talk.statuses() == ["Cancelled", "Cancelled", "New"]


@pytest.mark.parametrize(
    ("text", "acts", "statuses"),
    [("both", [], ["Done", "Done"]), ("the oat one", [act("yes", 2)], ["New", "Done"])],
)
def test_a_choice_is_made_in_words(talk, text, acts, statuses):
    talk.tasks("Buy almond milk", "Buy oat milk")
    talk("I bought the milk", act("done", 1, 2, is_choice=True))
    talk(text, *acts)
    assert talk.statuses() == [*statuses, "Cancelled"]


def test_five_changes_are_made_and_more_wait_for_a_yes(talk):
    talk.tasks(*VALVES)
    assert talk("#1, #2, #3, #4 and #5 done").kind == "updated"
    talk("undo")
    assert talk("#1, #2, #3, #4, #5 and #6 done").text.startswith("Shall I complete 6 thoughts?")
    assert talk.statuses() == ["New"] * 6
    assert len(talk("yes").thoughts) == 6 and talk.statuses() == ["Done"] * 6
    talk("undo")
    assert talk.statuses() == ["New"] * 6


def test_more_than_five_in_all_of_a_messages_acts_wait_too(talk):
    talk.tasks(*VALVES)
    acts = act("done", 1, 2, 3, words="did A B C"), act("cancel", 4, 5, 6, words="bin D E F")
    assert talk("did A B C, bin D E F", *acts).kind == "unclear" and talk.statuses() == ["New"] * 6
    talk("yes")
    assert talk.statuses() == ["Done"] * 3 + ["Cancelled"] * 3


def test_a_sweeping_order_waits_however_few_it_would_change(talk):
    talk.tasks("Invoice Acme", "Send the tender", domain="Work")
    talk.tasks("Oil the gate")
    asked = talk("complete all my work tasks", act("done", is_for_all=True, domain="Work"))
    assert (sorted(numbers(asked)), talk.statuses()) == ([1, 2], ["New"] * 3)
    talk.press(asked, "Yes, all 2")
    assert talk.statuses() == ["Done", "Done", "New"]
    assert "nothing changed" in talk("clear the overdue", act("cancel", is_for_all=True, only="overdue")).text


@pytest.mark.parametrize("more", [{}, {"seq_ids": [1]}], ids=["a question", "a report"])
@pytest.mark.parametrize("answer", [{"text": "yes"}, {"action": "choose:2:1"}], ids=["yes", "tap"])
def test_an_offer_of_the_last_release_has_expired(talk, more, answer):
    talk.tasks("Oil the gate")
    offer = {"changes": {"status": "Done"}, "is_for_all": True, **more}
    stored = {"kind": "unclear", "text": "This one?", "seq_ids": [1], "buttons": [], "files": [], "offer": offer}
    receive = inbox.receive(key="old", chat="local", payload=Message(text="oiled it"), sent_at=WEDNESDAY)
    _, row = talk.brain.core.database.commit([receive, inbox.lease("local", 60)])
    talk.brain.core.database.commit([inbox.finish(inbox.from_row(row), "oiled it", stored)])
    assert "expired" in talk.send(**answer).text and talk.statuses() == ["New"]


def test_an_offer_names_the_labels(talk):
    talk.tasks("Call the bank")
    reply = talk("office stuff, urgent", act("label", 1, domain="Work", is_important=True, is_unsure=True))
    assert "Shall I mark #1 Call the bank as Work and important?" in reply.text


@pytest.mark.parametrize("name", ["move", "later", "remind"])
def test_a_change_with_no_time_asks_when(talk, name):
    talk.tasks("Call the bank")
    reply = talk("bank some other time", act(name, 1, is_unsure=True))
    assert "when" in reply.text.lower() and "“”" not in reply.text and not reply.offer
