"""New thoughts, refusals and facts. It is Wednesday 10 March at 09:00."""

from datetime import UTC, date, datetime, time, timedelta

import pytest

from tests.support.homes import WEDNESDAY
from tests.support.readings import act, note, task
from tests.support.seeding import by_number
from tests.support.talking import Talk
from third_brain.store import unsaved


def test_the_words_are_kept_and_the_reply_shows_the_title_and_what_matters(talk):
    text = "um I have to call the vet on Friday, urgent"
    reply = talk(text, task(title="call the vet", date="on Friday", is_important=True))
    assert reply.text == "Saved #1 call the vet · Task · Home · important · due Fri 12 Mar"
    assert talk.thought(1).content == text
    assert talk("Oil the gate", task()).text == "Saved #2 Oil the gate · Task · Home"


def test_a_reminder_is_kept_apart_from_the_date(talk):
    text = "remind me tomorrow morning to book the table for Saturday at 7pm"
    [thought] = talk(text, task(date="Saturday at 7pm", reminder="tomorrow morning")).thoughts
    assert (thought.target_date, thought.target_time) == (date(2027, 3, 13), time(19))
    assert thought.remind_at == datetime(2027, 3, 11, 9, tzinfo=UTC)


def test_a_date_in_another_language_is_read_from_its_english(talk):
    [thought] = talk("Termin morgen 10:30", task(date="tomorrow at 10:30", is_event=True)).thoughts
    assert (thought.target_date, thought.target_time, thought.remind_at) == (date(2027, 3, 11), time(10, 30), None)


def test_dates_count_from_when_it_was_sent_in_the_owners_zone(make_brain, openrouter):
    sydney = Talk(make_brain({"timezone": "Australia/Sydney"}, **openrouter.variables), openrouter)
    evening_in_utc = WEDNESDAY - timedelta(hours=13)
    [thought] = sydney("water ferns today", task(date="today"), at=evening_in_utc).thoughts
    assert (thought.target_date, thought.created_at) == (date(2027, 3, 10), evening_in_utc)
    assert sydney("what's overdue?", act("list", only="overdue")).thoughts == []


def test_after_midnight_tomorrow_is_asked_about(talk):
    reply = talk("Ring the vet tomorrow", task(date="tomorrow"), at=WEDNESDAY.replace(hour=1))
    assert "Which day" in reply.text
    assert talk.press(reply, "Thu").thoughts[0].target_date == date(2027, 3, 11)
    assert talk.press(reply, "Wed").thoughts[0].target_date == date(2027, 3, 10)


def test_time_words_that_were_not_read_are_named_and_can_be_answered(talk):
    reply = talk("remind me twice a day to take the drops", task(reminder="twice a day"))
    assert "No reminder set: I couldn't read “twice a day”" in reply.text and not reply.thoughts[0].remind_at
    assert "10:00 and 20:00" in talk("10am and 8pm", act("remind", 1, reminder="every day at 10am and 8pm")).text
    reply = talk("Paint the shed when the swallows return", task(date="when the swallows return"))
    assert "No date set: I couldn't read" in reply.text and reply.thoughts[0].date_is_default


def test_a_vague_thought_waits_in_review_until_it_is_approved(talk):
    reply = talk("that other matter", note(vague_because="it does not say which"))
    assert "In Review because it does not say which." in reply.text
    assert "#1" in talk("/review").text
    assert talk.press(reply, "Approve").thoughts[0].status == "New"


def test_a_repeat_of_an_open_task_is_saved_and_pointed_out(talk):
    talk.tasks("Buy a new garden hose")
    assert "already have #1" in talk("buy new garden hose", task()).text
    assert "already have #1" in talk("get a hosepipe", act("save", 1, type="Task")).text
    assert "already" not in talk("Buy a new bike lock", task()).text
    assert talk.statuses() == ["New"] * 4


def test_a_refusal_is_kept_once_by_button_or_by_words(talk):
    refused = talk("asdf", act("chat"))
    assert talk.press(refused, "Keep anyway").kind == "captured"
    assert "already" in talk.press(refused, "Keep anyway").text
    talk("What is the cabin's wifi code?", act("ask"), then=["NOTHING"])
    assert talk("save this instead", act("keep"), then=[{"type": "Idea"}]).kind == "captured"
    assert by_number(talk.brain, "content") == {1: "asdf", 2: "What is the cabin's wifi code?"}
    assert talk.statuses() == ["New", "New"]


def test_courtesies_are_answered_in_kind_and_can_still_be_kept(talk):
    reply = talk("thanks!")
    assert (reply.kind, reply.text, reply.buttons[0][0].label) == ("rejected", "You're welcome.", "Keep anyway")
    assert unsaved.count(talk.brain.core.database) == 0
    assert "/today" in talk("what can you do", act("help")).text


def test_a_fact_is_remembered_shown_forgotten_and_brought_back(talk):
    def known():
        return talk("What do you know about me?", act("facts")).text

    assert "I'll remember" in talk("Remember that I'm allergic to nuts", act("fact")).text
    assert "allergic to nuts" in known()
    forgotten = talk("Forget that I'm allergic to nuts", act("forget", subject="I'm allergic to nuts"))
    assert forgotten.kind == "updated" and "nuts" not in known()
    talk.press(forgotten, "Undo")
    assert "allergic to nuts" in known()
    assert talk("Forget that I ski", act("forget", subject="I ski")).kind == "unclear"


def test_travel_shifts_the_clock_until_its_last_day(talk, clock):
    def hour_in_utc():
        return (
            talk("remind me tomorrow at 10am", task(reminder="tomorrow at 10am"))
            .thoughts[0]
            .remind_at.astimezone(UTC)
            .hour
        )

    reply = talk("I'm in Tokyo until the 20th", act("travel", new="Tokyo", date="until the 20th"))
    assert "Tokyo" in reply.text and "until Sat 20 Mar" in reply.text
    assert hour_in_utc() == 1
    clock.now += timedelta(11)
    assert hour_in_utc() == 10


@pytest.mark.parametrize(("place", "kind", "hour"), [(None, "updated", 10), ("Narnia", "unclear", 19)])
def test_coming_home_ends_a_trip_and_an_unknown_place_does_not(talk, clock, place, kind, hour):
    talk("I'm in Tokyo", act("travel", new="Tokyo"))
    clock.now += timedelta(hours=1)
    assert talk(f"I'm in {place or 'my own bed'}", act("travel", new=place)).kind == kind
    assert talk.brain.core.now().hour == hour


def test_undo_after_a_trip_ends_it_and_changes_no_thought(talk):
    talk.tasks("Oil the gate")
    talk("I'm in Tokyo", act("travel", new="Tokyo"))
    talk("undo")
    assert talk.brain.core.now().hour == 9 and talk.thought(1).status == "New"
