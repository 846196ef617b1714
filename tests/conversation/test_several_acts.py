"""One message that does several things."""

from datetime import date

from tests.support.readings import act, task
from tests.support.talking import numbers


def test_a_change_and_a_new_thought_are_one_request_and_one_undo(talk):
    talk.tasks("Update the sales deck")
    acts = act("done", 1, words="Sales deck updated."), task(words="Next: record a demo by Friday", date="by Friday")
    reply = talk("Sales deck updated. Next: record a demo by Friday", *acts)
    assert (numbers(reply), talk.statuses()) == ([1, 2], ["Done", "New"])
    assert talk.thought(2).target_date == date(2027, 3, 12)
    talk.press(reply, "Undo")
    assert talk.statuses() == ["New", "Cancelled"]


def test_a_ramble_becomes_several_thoughts_in_the_owners_words(talk):
    text = "Um, I need to Call Dr. Okafor on Friday, and also buy milk and tofu."
    acts = act("chat", words="Um, I need to"), task(words="call dr. okafor on friday", date="Friday")
    call, buy = talk(text, *acts, task(words="buy milk and tofu.")).thoughts
    assert (call.content, call.target_date) == ("Call Dr. Okafor on Friday", date(2027, 3, 12))
    assert (buy.content, buy.date_is_default) == ("buy milk and tofu", True)


def test_two_changes_to_one_thought_both_hold(talk):
    talk.tasks("Order name badges")
    talk(
        "that's work, due Friday",
        act("label", 1, domain="Work", words="that's work"),
        act("move", 1, date="Friday", words="due Friday"),
    )
    assert (talk.thought(1).domain, talk.thought(1).target_date) == ("Work", date(2027, 3, 12))


def test_a_question_is_answered_first_and_sees_what_the_message_finished(talk):
    talk.tasks("Oil the gate", "Wash the car")
    reply = talk("what's left? gate's oiled", act("list", words="what's left?"), act("done", 1, words="gate's oiled"))
    assert reply.text.splitlines() == ["1 item:", "#2 Wash the car (saved Wed 10 Mar)", "#1 Oil the gate → Done"]


def test_an_act_that_fails_stops_no_other(talk):
    reply = talk("cancel #9 and buy oat milk", act("cancel", 9, words="cancel #9"), task(words="buy oat milk"))
    assert "#9" in reply.text and {it.content for it in talk.brain.thoughts()} == {"cancel #9", "buy oat milk"}


def test_the_words_of_a_change_that_matches_nothing_are_saved(talk):
    reply = talk("Buy milk and cancel the gym", task(words="Buy milk"), act("cancel", words="cancel the gym"))
    assert talk.thought(2).content == "cancel the gym"
    assert "nothing changed" in reply.text and "save it" not in reply.text


def test_the_sure_change_is_made_and_the_other_is_offered(talk):
    talk.tasks("Oil the gate", "Book the dentist")
    unsure = act("cancel", 2, words="teeth feel fine", is_unsure=True)
    reply = talk("gate's oiled; teeth feel fine", act("done", 1, words="gate's oiled"), unsure)
    assert ([it.seq_id for it in reply.offered], talk.statuses()) == ([2], ["Done", "New", "New"])
    talk("yes")
    assert talk.statuses() == ["Done", "Cancelled", "Cancelled"]
