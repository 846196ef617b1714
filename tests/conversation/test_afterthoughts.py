"""Messages that lean on the last exchange or reminder. They are said on Wednesday 10 March at 09:00."""

from datetime import UTC, date, datetime, time, timedelta

import pytest

from tests.support.homes import WEDNESDAY


@pytest.mark.parametrize(
    ("first", "correction", "day", "hour"),
    [
        ("Optician on Thursday at 2.15", "actually its 3.15", 11, time(15, 15)),
        ("Optician on Thursday at 2.15", "change that to 11.30", 11, time(11, 30)),
        ("Choir on Thursday at 7pm", "make it 7.30", 11, time(19, 30)),
        ("Choir on Thursday at 7pm", "sorry i meant friday", 12, time(19)),
        ("Choir next Saturday at 7pm", "no wait its the friday", 19, time(19)),
        ("Choir next Tuesday at 7pm", "sorry, wednesday", 17, time(19)),
        ("Optician on Thursday at four", "actually make that half four", 11, time(16, 30)),
        ("Pay the water bill", "its due friday", 12, None),
    ],
)
def test_a_correction_changes_the_last_thought_and_saves_nothing(brain, first, correction, day, hour):
    brain.say(first)
    assert brain.say(correction).kind == "updated"
    [thought] = brain.thoughts()
    assert (thought.target_date, thought.target_time) == (date(2027, 3, day), hour)


@pytest.mark.parametrize("remark", ["no school friday", "no work tomorrow", "actually its 4.30", "loved it", "tired"])
def test_a_remark_changes_nothing(brain, remark):
    [before] = brain.say("Watch the documentary about owls").thoughts
    assert brain.say(remark).kind == "captured"
    after = brain.thoughts()[-1]
    assert (after.seq_id, after.status, after.target_date) == (1, "New", before.target_date)


def test_a_reminder_is_added_to_what_was_just_saved_and_keeps_its_lead(brain):
    brain.say("Optician on Friday at 3pm")
    assert brain.say("remind me an hour before").thoughts[0].remind_at == datetime(2027, 3, 12, 14, tzinfo=UTC)
    assert brain.say("make it 5pm").thoughts[0].remind_at == datetime(2027, 3, 12, 16, tzinfo=UTC)
    assert brain.say("remind me a week before").kind == "unclear"
    assert brain.say("remind me at 4").thoughts[0].seq_id == 1
    assert brain.say("remind me at 6", at=WEDNESDAY + timedelta(minutes=30)).kind == "captured"


@pytest.mark.parametrize(("answer", "status"), [("not now", "New"), ("watered", "Done"), ("i watered them", "Done")])
def test_an_answer_to_a_reminder_is_about_its_thought(brain, clock, answer, status):
    brain.say("Remind me at 11 to water the ferns")
    clock.now += timedelta(hours=2)
    brain.routines.tick(show=print)
    clock.now += timedelta(minutes=1)
    assert brain.say(answer).kind == "updated"
    assert [it.status for it in brain.thoughts()] == [status]


def test_a_mistake_is_taken_back(brain):
    brain.say("Oil the gate")
    brain.say("done")
    assert brain.say("oops that wasnt done").thoughts[0].status == "New"
    brain.say("Order more twine")
    assert brain.say("never mind").thoughts[0].status == "Cancelled"


def test_a_list_is_narrowed_and_shifted(brain):
    for text in ("Send the client the tender on Friday", "Oil the gate on Friday", "Invoice the client next Tuesday"):
        brain.say(text)

    def listed(question):
        return sorted(it.seq_id for it in brain.say(question).thoughts)

    assert listed("whats on this week") == [1, 2]
    assert listed("just work stuff") == [1]
    assert listed("and the week after") == [3]
    assert brain.say("what about tomorrow").text == "Nothing in Work is planned for tomorrow, Thu 11 Mar."
    assert brain.say("and buy stamps tomorrow").kind == "captured"


@pytest.mark.parametrize(
    ("words", "until"),
    [("give me 15 mins", time(10, 15)), ("10 more minutes", time(10, 10)), ("remind me after lunch", time(14))],
)
def test_asking_a_reminder_for_more_time(brain, clock, words, until):
    brain.say("remind me at 10 to feed the starter")
    clock.now = WEDNESDAY.replace(hour=10)
    brain.routines.tick(clock.now, lambda _: None)
    [thought] = brain.say(words).thoughts
    assert (thought.seq_id, thought.remind_at.time()) == (1, until)


def test_chatter_after_a_reminder_does_not_change_what_is_done(brain, clock):
    brain.say("remind me at 10 to feed the starter")
    clock.now = WEDNESDAY.replace(hour=10)
    brain.routines.tick(clock.now, lambda _: None)
    clock.now += timedelta(minutes=1)
    assert brain.say("doing it now").kind == "rejected"
    assert [(it.seq_id, it.status) for it in brain.say("done").thoughts] == [(1, "Done")]


def test_never_mind_may_give_its_reason(brain):
    brain.say("ask Ola for the ladder")
    assert [it.status for it in brain.say("never mind she's away").thoughts] == ["Cancelled"]
