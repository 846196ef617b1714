from datetime import date, time, timedelta

from tests.support.homes import WEDNESDAY
from tests.support.seeding import by_number, seed
from third_brain import Brain
from third_brain.conversation.message import Message


def press(brain, reply, label):
    [action] = [button.action for row in reply.buttons for button in row if button.label.startswith(label)]
    return brain.conversation.send(Message(action=action), "local")


def numbers(reply):
    return [thought.seq_id for thought in reply.thoughts]


def test_places_count_in_the_last_list_across_restarts_for_an_hour(brain, clock):
    seed(brain, "Oil the gate", "Return the drill", "Wash the car")
    listed = numbers(brain.say("list my open tasks"))
    with Brain.open(brain.settings.home, clock=clock) as restarted:
        assert numbers(restarted.say("mark the second one as done")) == listed[1:2]
        assert numbers(restarted.say("and cancel the third one")) == listed[2:]
        assert restarted.say("mark the first one as done", chat="another").kind == "unclear"
        assert restarted.say("mark the first one as done", at=WEDNESDAY + timedelta(minutes=61)).kind == "unclear"
    assert by_number(brain, "status")[listed[0]] == "New"


def test_several_matches_ask_and_the_answer_chooses(brain):
    seed(brain, "Buy almond milk", "Buy oat milk", "Oil the gate")
    asked = brain.say("I bought the milk")
    assert (asked.kind, set(numbers(asked))) == ("unclear", {1, 2})
    assert set(by_number(brain, "status").values()) == {"New"}
    assert brain.say("yes").kind == "unclear"
    brain.say("#2")
    assert by_number(brain, "status") == {1: "New", 2: "Done", 3: "New"}
    press(brain, asked, "#1")
    assert by_number(brain, "status")[1] == "Done"


def test_a_statement_that_says_something_else_is_saved(brain):
    seed(brain, "Buy almond milk", "Call the roofer")
    for text in ("I spilled the almond milk", "I called the roofer and he quoted 900", "I bought stamps"):
        reply = brain.say(text)
        assert (reply.kind, reply.thoughts[0].content) == ("captured", text)
    assert [by_number(brain, "status")[number] for number in (1, 2)] == ["New", "New"]


def test_saying_a_task_again_does_not_carry_it_out(brain):
    for _ in range(2):
        assert brain.say("Cancel the gym membership").kind == "captured"


def test_an_errand_that_ends_like_a_past_tense_finishes_nothing(brain):
    seed(brain, "Build a raised bed", "Paint garden shed door", "Leave the back door unlocked for the plumber")
    for text in ("build a bed", "paint shed", "leave the door unlocked"):
        assert brain.say(text).kind == "captured"
    assert brain.thoughts(status="Done") == []


def test_more_than_five_changes_wait_for_a_yes(brain):
    seed(brain, *(f"Check valve {letter}" for letter in "ABCDEF"), domain="Work")
    seed(brain, "Oil the gate")
    assert brain.say("mark all my work tasks as done").kind == "unclear"
    brain.say("no")
    assert brain.say("mark #1, #2, #3, #4, #5 and #6 as done").kind == "unclear"
    assert brain.thoughts(status="Done") == []
    assert len(brain.say("yes").thoughts) == 6
    assert [it.seq_id for it in brain.thoughts(status="New")] == [7]
    brain.say("undo")
    assert brain.thoughts(status="Done") == []


def test_an_unknown_number_changes_nothing_at_all(brain):
    seed(brain, "Oil the gate")
    reply = brain.say("mark #1 and #9 as done")
    assert reply.kind == "unclear" and "#9" in reply.text
    assert by_number(brain, "status") == {1: "New"}


def test_undo_walks_back_through_every_interface(brain):
    brain.say("Oil the gate")
    brain.update(1, target_date=date(2027, 4, 1))
    brain.say("move #1 to work")
    steps = [brain.say("undo").thoughts[0] for _ in range(3)]
    assert [(it.domain, it.target_date, it.date_is_default, it.status) for it in steps] == [
        ("Home", date(2027, 4, 1), False, "New"),
        ("Home", date(2027, 3, 17), True, "New"),
        ("Home", date(2027, 3, 17), True, "Cancelled"),
    ]
    assert brain.say("undo").kind == "unclear"


def test_an_old_undo_button_does_not_overwrite_a_later_change(brain):
    seed(brain, "Oil the gate")
    moved = brain.say("move #1 to Friday")
    brain.say("move #1 to next Monday")
    assert "changed since" in press(brain, moved, "Undo").text
    assert by_number(brain, "target_date") == {1: date(2027, 3, 15)}


def test_a_reply_corrects_the_thought_it_points_at(brain):
    seed(brain, "Oil the gate", "Wash the car")
    for words in ("Friday", "that's work", "make it 3pm"):
        brain.conversation.send(Message(text=words, about=(1,)), "local")
    second, first = brain.thoughts()
    assert (first.target_date, first.target_time, first.domain) == (date(2027, 3, 12), time(15), "Work")
    assert second.date_is_default


def test_a_refusal_is_kept_once_by_button_or_by_words(brain):
    refused = brain.say("asdf")
    assert press(brain, refused, "Keep anyway").kind == "captured"
    assert "already" in press(brain, refused, "Keep anyway").text
    brain.say("What is the wifi code at the cabin?")
    assert brain.say("save this instead").kind == "captured"
    assert by_number(brain, "content") == {1: "asdf", 2: "What is the wifi code at the cabin?"}
    assert set(by_number(brain, "status").values()) == {"New"}


def test_a_repeat_of_an_open_task_is_saved_and_pointed_out(brain):
    brain.say("Buy a new garden hose")
    assert "already have #1" in brain.say("buy new garden hose").text
    assert "already" not in brain.say("Buy a new bike lock").text
