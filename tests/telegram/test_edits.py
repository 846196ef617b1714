from datetime import date, timedelta

import pytest

from tests.support.homes import WEDNESDAY


@pytest.fixture
def said(served, telegram):
    def said(text=None, **fields):
        message = telegram.send(text, **fields)
        telegram.reply_to(message)
        return message

    return said


def edit(telegram, message, **fields):
    return telegram.answer_to(telegram.edit, message, **fields)


def test_an_edit_updates_its_thought(served, telegram, said):
    message = said("buy 2 hinges")
    edit(telegram, message, text="buy 6 hinges")
    assert [it.content for it in served.thoughts()] == ["buy 6 hinges"]
    edit(telegram, message, text="buy 6 escutcheons")  # within the same second
    assert [it.content for it in served.search("escutcheons")] == ["buy 6 escutcheons"]


def test_a_date_moves_only_when_the_words_for_it_do(served, telegram, said):
    message = said("Call the plumer tomorrow")
    served.update(1, domain="Work")
    telegram.now = lambda: WEDNESDAY + timedelta(days=1)
    edit(telegram, message, text="Call the plumber tomorrow")
    assert (served.thoughts()[0].target_date, served.thoughts()[0].domain) == (date(2027, 3, 11), "Work")
    edit(telegram, message, text="Call the plumber on Monday")
    assert served.thoughts()[0].target_date == date(2027, 3, 15)


def test_an_edit_of_a_list_adds_rewords_and_cancels(served, telegram, said):
    message = said("Buy tofu\nCall the bank\nBook the dentist")
    edit(telegram, message, text="Buy tofu\nBook the dentist for Sam")
    assert [(it.content, it.status) for it in served.thoughts()] == [
        ("Book the dentist for Sam", "New"),
        ("Call the bank", "Cancelled"),
        ("Buy tofu", "New"),
    ]
    edit(telegram, message, text="Buy tofu\nBook the dentist for Sam\nRenew the passport")
    assert len(served.thoughts()) == 4


def test_an_edited_refusal_is_saved_once(served, telegram, said):
    message = said("asdf")
    edit(telegram, message, text="Buy tofu")
    edit(telegram, message, text="Buy smoked tofu")
    assert [it.content for it in served.thoughts()] == ["Buy smoked tofu"]


def test_an_edit_that_changes_no_word_is_not_answered(served, telegram, said):
    telegram.edit(said("Buy tofu"), link_preview_options={"is_disabled": True})
    telegram.say("mark it done")
    assert len(telegram.sent) == 2 and served.thoughts()[0].status == "Done"


def test_a_caption_added_later_takes_a_photo_out_of_review(served, telegram, said):
    message = said(photo=[telegram.upload(b"jpeg", width=9)])
    assert served.thoughts()[0].status == "Review"
    edit(telegram, message, caption="Pay this bill by Friday")
    [thought] = served.thoughts()
    assert (thought.content, thought.status, thought.target_date) == (
        "Pay this bill by Friday",
        "New",
        date(2027, 3, 12),
    )


def test_an_appointment_edited_into_a_deadline_can_be_overdue(served, telegram, said):
    message = said("Dentist appointment on Friday at 3pm")
    assert not served.thoughts()[0].is_owed
    reply = edit(telegram, message, text="Pay the dentist by Monday")
    assert served.thoughts()[0].is_owed and "event" not in reply["text"]


def test_an_edit_does_not_carry_a_clearance_to_new_words(served, telegram, said):
    message = said("Work: send the client report")
    assert served.thoughts()[0].is_cleared_for_work
    edit(telegram, message, text="Look for a new job, my client is awful")
    assert not any(thought.is_cleared_for_work for thought in served.thoughts())
