from datetime import date, timedelta

import vobject

from tests.support.homes import WEDNESDAY
from tests.support.meaning import meaning
from tests.support.seeding import by_number, seed
from tests.support.telegram import labels_of
from third_brain.capture.draft import Draft
from third_brain.conversation.message import Message
from third_brain.interfaces.telegram import presses
from third_brain.understanding import acts


def press(telegram, sent, label):
    return telegram.answer_to(telegram.press, sent, label)


def test_presses_change_the_thought_and_tidy_the_buttons(served, telegram):
    confirmation = telegram.say("Buy tofu")
    press(telegram, confirmation, "Work")
    telegram.wait_for(lambda: labels_of(confirmation) == ["Done", "Undo"])
    done = press(telegram, confirmation, "Done")
    assert (served.thoughts()[0].domain, served.thoughts()[0].status) == ("Work", "Done")
    press(telegram, done, "Undo")
    assert served.thoughts()[0].status == "New"
    telegram.wait_for(lambda: labels_of(done) == [] and len(telegram.called("answerCallbackQuery")) == 3)


def test_a_double_tap_completes_a_repeating_task_once(served, telegram):
    confirmation = dict(telegram.say("Water the ferns every Friday"))
    telegram.press(confirmation, "Done")
    telegram.press(confirmation, "Done")
    telegram.say("/help")
    assert served.thoughts()[0].target_date == date(2027, 3, 19)
    assert len(telegram.sent) == 3


def test_answering_one_offer_leaves_the_others(served, telegram):
    seed(served, "Oil the gate", "Paint the shed", "Wash the car")
    with meaning(served, *(acts.Complete(targets=(number,), confidence=0.5) for number in (1, 2, 3))):
        asked = telegram.say("gate, shed and car")
    press(telegram, asked, "Yes, #1")
    telegram.wait_for(lambda: labels_of(asked) == ["Yes, #2", "No", "Yes, #3", "No"])
    press(telegram, asked, "Yes, #3")
    telegram.wait_for(lambda: labels_of(asked) == ["Yes, #2", "No"])
    assert by_number(served, "status") == {1: "Done", 2: "New", 3: "Done"}


def test_two_offers_about_one_thought_are_taken_apart(brain):
    seed(brain, "Oil the gate")
    unsure = {"targets": (1,), "confidence": 0.5}
    with meaning(brain, acts.Relabel(domain="Work", **unsure), acts.Cancel(**unsure)):
        keyboard = brain.say("the gate").buttons
    (relabel, no), (cancel, other_no) = (row for row in keyboard if row[0].label == "Yes, #1")
    assert brain.conversation.send(Message(action=relabel.action), "local").kind == "updated"
    assert [(it.domain, it.status) for it in brain.thoughts()] == [("Work", "New")]
    assert presses.remaining(keyboard, [relabel.action]) == ((cancel, other_no),)
    assert (cancel, other_no) in presses.remaining(keyboard, [no.action, "done:1"])


def test_declining_an_offer_leaves_the_buttons_of_what_was_saved(served, telegram):
    seed(served, "Oil the gate")
    with meaning(served, acts.Complete(targets=(1,), confidence=0.5, otherwise=Draft(text="The gate is quiet"))):
        asked = telegram.say("The gate is quiet")
    press(telegram, asked, "No")
    telegram.wait_for(lambda: labels_of(asked) == ["→ Work", "Undo"])
    assert by_number(served, "status") == {1: "New", 2: "New"}


def test_review_refusal_and_question_buttons(served, telegram):
    press(telegram, telegram.say("maybe something about the thing"), "Approve")
    press(telegram, telegram.say("asdf"), "Keep anyway")
    with meaning(served, acts.Lookup(words="Can we afford a van?")):
        press(telegram, telegram.say("Can we afford a van?"), "Save this instead")
    saved = {it.content: it.status for it in served.thoughts()}
    assert saved == dict.fromkeys(["maybe something about the thing", "asdf", "Can we afford a van?"], "New")


def test_tomorrow_after_midnight_offers_both_days(served, telegram):
    confirmation = telegram.say("Call the bank tomorrow", date=int((WEDNESDAY - timedelta(hours=8)).timestamp()))
    assert labels_of(confirmation)[-2:] == ["Wed 10 Mar", "Thu 11 Mar"]
    press(telegram, confirmation, "Wed 10 Mar")
    assert served.thoughts()[0].target_date == date(2027, 3, 10)
    telegram.wait_for(lambda: labels_of(confirmation) == ["Done", "→ Work", "Undo"])


def test_today_is_paged_in_place_and_skips_nothing(served, telegram):
    assert "Nothing is due" in telegram.say("/today")["text"]
    seed(served, *(f"Water plant P{number}" for number in range(1, 12)), date_phrase="today")
    seed(served, "Call the bank", date_phrase="on Friday")
    page = telegram.say("/today")
    assert "1–9 of 11" in page["text"] and labels_of(page)[-2:] == ["Done #9", "Next ›"]

    as_first_shown = dict(page)
    press(telegram, as_first_shown, "Done #1")
    press(telegram, as_first_shown, "Done #2")
    telegram.wait_for(lambda: labels_of(page)[0] == "Done #3")
    telegram.press(page, "Next")
    telegram.wait_for(lambda: labels_of(page) == ["Done #10", "Done #11", "‹ Back"])

    telegram.say("move the first one to Friday", reply_to_message=page)
    assert next(it for it in served.thoughts() if it.seq_id == 10).target_date == date(2027, 3, 12)


def test_review_lists_with_buttons(served, telegram):
    for text in ("Buy tofu", "Buy stamps"):
        served.update(served.capture(text).seq_id, status="Review")
    page = telegram.say("/review")
    press(telegram, page, "Discard #2")
    telegram.wait_for(lambda: labels_of(page) == ["Approve #1", "Discard #1"])
    assert [it.status for it in served.thoughts()] == ["Cancelled", "Review"]


def test_a_list_is_ticked_in_place(served, telegram):
    seed(served, "Buy milk and eggs", items=("milk", "eggs"), list_name="shopping")
    shown = telegram.say("/list")
    for label in ("✅ milk", "⬜ milk", "✅ milk"):  # sooner than a double tap's span
        telegram.press(shown, "milk")
        telegram.wait_for(lambda label=label: labels_of(shown) == [label, "⬜ eggs"])
    assert shown["text"] == "Shopping list:\n☑ milk (#1)\n☐ eggs (#1)" and len(telegram.sent) == 1
    assert "edit your message" in telegram.say("/help")["text"] and "edit your" not in served.say("/help").text


def test_an_event_can_be_added_to_a_calendar(served, telegram):
    with meaning(served, acts.Save(draft=Draft(text="Dentist", is_event=True, date_phrase="Friday at 3pm"))):
        telegram.press(telegram.say("Dentist on Friday at 3pm"), "Add to calendar")
    telegram.wait_for(lambda: "document" in telegram.sent[-1])
    name, data = telegram.called("sendDocument")[0]["document"]
    start = vobject.readOne(data.decode()).vevent.dtstart.value
    assert (name, f"{start:%d %H:%M}") == ("event-1.ics", "12 15:00")
