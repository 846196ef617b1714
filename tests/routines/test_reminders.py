from concurrent.futures import ThreadPoolExecutor
from datetime import date, time

import pytest

from tests.routines.helpers import QUIET, days, march, press, save, stored, tick
from tests.support.meaning import mean
from tests.support.readings import reading, task
from tests.support.smtp import HOME_ADDRESS, WORK_ADDRESS, body
from tests.support.supabase import run_sql
from tests.support.telegram import buttons_of, labels_of
from third_brain.capture.draft import Draft
from third_brain.routines.reminders import send_due
from third_brain.understanding import acts


def daily(brain, content="Take the pills", hour=8, **fields):
    timing = {"target_date": days(1), "target_time": time(hour), "remind_at": march(11, hour)}
    return save(brain, content, repeat="FREQ=DAILY", **timing, **fields)


def test_a_reminder_is_sent_once_at_its_time_and_no_model_decides(make_brain, chat, gemini):
    brain = make_brain(QUIET, **chat.variables, **gemini.variables)
    gemini.script(reading(task(reminder="in 10 minutes")))
    brain.say("remind me in 10 minutes to flip the dough")
    asked = len(gemini.chats)
    tick(brain, march(10, 9, 9))
    assert chat.sent == []
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(brain.routines.tick, [march(10, 9, 10)] * 3))
    tick(brain, march(10, 9, 11))
    [sent] = chat.sent
    assert "flip the dough" in sent["text"] and "late" not in sent["text"]
    assert labels_of(sent) == ["Done", "Snooze 1 hour", "Snooze tonight", "Snooze tomorrow"]
    assert len(gemini.chats) == asked


def test_after_downtime_it_is_marked_late(quiet):
    quiet.say("remind me at 4pm to call the bank")
    [shown] = tick(quiet, march(11))
    assert "late: it was for Wed 10 Mar at 16:00" in shown


def test_held_by_an_outage_it_is_marked_late(make_brain, chat):
    brain = make_brain(QUIET, **chat.variables)
    save(brain, "Call the bank", remind_at=march(10, 16))
    send_due(brain.core, march(10, 16))
    run_sql(brain.settings.secret("DATABASE_URL"), "update third_brain.outbox set queued_at = now() - interval '1h'")
    brain.routines.courier.deliver_waiting()
    assert "late: it was for Wed 10 Mar at 16:00" in chat.sent[0]["text"]


def test_with_no_channel_it_waits_for_a_terminal(quiet):
    save(quiet, "Call the bank", remind_at=march(10, 16))
    quiet.routines.tick(march(10, 16))
    assert len(tick(quiet, march(10, 17))) == 1
    assert tick(quiet, march(10, 18)) == []


def test_by_email_only_work_reminders_reach_the_work_address(make_brain, mail):
    brain = make_brain(QUIET, **mail.variables | {"HOME_EMAIL": ""})
    save(brain, "Send the invoice", domain="Work", is_cleared_for_work=True, remind_at=march(10))
    save(brain, "Ring the clinic", remind_at=march(10))
    [shown] = tick(brain, march(10))
    assert "clinic" in shown and mail.to(HOME_ADDRESS) == []
    assert ["invoice" in body(message) for message in mail.to(WORK_ADDRESS)] == [True]


def test_finished_journal_and_long_past_imported_thoughts_do_not_remind(quiet):
    save(quiet, "a", remind_at=march(10), status="Done")
    save(quiet, "b", remind_at=march(10), origin="journal")
    save(quiet, "c", remind_at=march(1), origin="imported")
    assert tick(quiet, march(10)) == []


@pytest.mark.parametrize(
    ("length", "until"), [("hour", march(10, 17)), ("tonight", march(10, 20)), ("tomorrow", march(11))]
)
def test_snoozing_moves_no_deadline(quiet, length, until):
    number = save(quiet, "File the return", target_date=days(0), target_time=time(16), remind_at=march(10, 16))
    tick(quiet, march(10, 16))
    assert press(quiet, f"snooze:{number}:{length}", march(10, 16)).kind == "updated"
    thought = stored(quiet, number)
    assert (thought.target_date, thought.target_time, thought.remind_at) == (days(0), time(16), until)
    assert tick(quiet, march(10, 16, 59)) == []
    assert len(tick(quiet, until)) == 1


def test_a_snooze_button_pressed_late_at_night_does_not_skip_a_day(quiet):
    number = save(quiet, "Lock up")
    for length, at, until in [("tonight", march(10, 21), march(10, 22)), ("tomorrow", march(11, 1), march(11))]:
        press(quiet, f"snooze:{number}:{length}", at)
        assert stored(quiet, number).remind_at == until


@pytest.fixture
def reminded(quiet):
    save(quiet, "File the tax return", target_date=days(5), remind_at=march(10))
    tick(quiet, march(10))
    return quiet


@pytest.mark.parametrize(
    ("words", "until"),
    [
        ("snooze #1", march(10, 10)),
        ("snooze", march(10, 10)),
        ("snooze #1 until Friday", march(12)),
        ("remind me about #1 at 4pm", march(10, 16)),
        ("remind me again in 20 minutes", march(10, 9, 20)),
    ],
)
def test_snoozing_in_the_manuals_words(reminded, words, until):
    assert reminded.say(words).kind == "updated"
    assert [(it.remind_at, it.target_date) for it in reminded.thoughts()] == [(until, days(5))]


@pytest.mark.parametrize(
    ("kind", "when", "until"),
    [
        (acts.Snooze, "until tomorrow", march(11)),
        (acts.Snooze, "for 20 minutes", march(10, 9, 20)),
        (acts.Snooze, "until 4pm", march(10, 16)),
        (acts.Snooze, "to Monday", march(15)),
        (acts.Snooze, "till 3", march(10, 15)),
        (acts.Snooze, "later", march(10, 10)),
        (acts.Remind, "on Friday", march(12)),
    ],
)
def test_a_snooze_or_a_reminder_leaves_the_date(reminded, kind, when, until):
    assert mean(reminded, kind(targets=(1,), when=when)).kind == "updated"
    assert [(it.remind_at, it.target_date) for it in reminded.thoughts()] == [(until, days(5))]


def test_an_errand_or_a_password_is_no_fact(quiet):
    for words in ("Remember that my wifi password is hunter2", "Remember that I need to call the bank tomorrow"):
        assert mean(quiet, acts.Remember(words=words, draft=Draft(text=words))).kind == "captured"
    assert len(quiet.thoughts()) == 2 and quiet.facts.learnt() == []


def test_done_means_the_reminder_that_just_came(quiet):
    quiet.say("remind me in 10 minutes to flip the dough")
    quiet.say("Buy almond milk and tofu", at=march(10, 9, 5))
    tick(quiet, march(10, 9, 10))
    quiet.say("done", at=march(10, 9, 12))
    assert [stored(quiet, number).status for number in (1, 2)] == ["Done", "New"]


def test_a_repeat_fires_whether_or_not_it_was_completed(quiet):
    quiet.say("remind me every other Tuesday at 7pm to put the bins out")
    fired = [day for day in range(10, 32) for _ in tick(quiet, march(day, 19))]
    assert fired == [16, 30]


def test_of_missed_occurrences_only_the_last_is_sent(quiet):
    number = daily(quiet, hour=22)
    [shown] = tick(quiet, march(15, 7))
    assert "late: it was for Sun 14 Mar at 22:00" in shown
    assert stored(quiet, number).remind_at == march(15, 22)


def test_an_event_moves_on_but_an_undone_task_stays_overdue(quiet):
    weekly = {"target_date": days(0), "remind_at": march(10), "repeat": "FREQ=WEEKLY"}
    event, task = save(quiet, "Choir", type="Note", **weekly), save(quiet, "Bins", **weekly)
    tick(quiet, march(11))
    assert [stored(quiet, it).target_date for it in (event, task)] == [days(7), days(0)]


def test_a_snoozed_repeat_returns_to_its_usual_time(quiet):
    number = daily(quiet)
    tick(quiet, march(11, 8))
    press(quiet, f"snooze:{number}:hour", march(11, 8))
    press(quiet, f"snooze:{number}:tonight", march(11, 8, 5))
    assert len(tick(quiet, march(11, 20))) == 1
    [shown] = tick(quiet, march(12, 8))
    assert "late" not in shown and stored(quiet, number).remind_at == march(12, 8)


def test_an_extra_reminder_does_not_replace_a_repeats_own(quiet):
    daily(quiet)
    mean(quiet, acts.Remind(targets=(1,), when="at 4pm"))
    assert [len(tick(quiet, at)) for at in (march(10, 16), march(11, 7), march(11, 8))] == [1, 0, 1]


@pytest.mark.parametrize("label", ["Done", "Skip next"])
def test_a_button_acts_once(make_brain, chat, label):
    brain = make_brain(QUIET, **chat.variables)
    daily(brain)
    tick(brain, march(11, 8))
    [action] = [it["callback_data"] for it in buttons_of(chat.sent[0]) if it["text"] == label]
    assert press(brain, action, march(11, 8, 1)).kind == "updated"
    before = brain.thoughts()
    assert "Nothing changed" in press(brain, action, march(11, 8, 2)).text and brain.thoughts() == before


def test_an_old_reminders_buttons_leave_later_occurrences_alone(make_brain, chat):
    brain = make_brain(QUIET, **chat.variables)
    daily(brain)
    tick(brain, march(11, 8)), tick(brain, march(12, 8))
    before = brain.thoughts()
    replies = [press(brain, it["callback_data"], march(12, 9)).text for it in buttons_of(chat.sent[0])]
    assert ["behind you already" in it for it in replies] == [True] * 5 and brain.thoughts() == before


@pytest.mark.parametrize(
    ("meant", "fired"),
    [
        ("skip #1", [12, 13, 14, 15]),
        (acts.Skip(targets=(1,), when="on Saturday"), [11, 12, 14, 15]),
        (acts.Skip(targets=(1,), when="this week"), [15]),
        ("stop #1", []),
        ("stop reminding me about the pills", []),
    ],
)
def test_skipping_and_stopping(quiet, meant, fired):
    daily(quiet)
    assert (quiet.say(meant) if isinstance(meant, str) else mean(quiet, meant)).kind == "updated"
    assert [day for day in range(11, 16) for _ in tick(quiet, march(day, 8))] == fired


def test_a_bare_word_after_two_reminders_asks_which(quiet):
    daily(quiet), daily(quiet, "Order the pills")
    tick(quiet, march(11, 8))
    reply = quiet.say("stop", at=march(11, 8, 1))
    assert [it.seq_id for it in reply.offered] == [1, 2] and len(tick(quiet, march(12, 8))) == 2


def test_skip_next_leaves_the_occurrence_that_just_reminded(quiet):
    number = daily(quiet)
    tick(quiet, march(11, 8))
    assert "next is Sat 13 Mar" in press(quiet, f"skip:{number}", march(11, 8, 1)).text
    assert stored(quiet, number).target_date == date(2027, 3, 11)
    assert [day for day in (12, 13) for _ in tick(quiet, march(day, 8))] == [13]


def test_stopping_can_be_undone(quiet):
    daily(quiet), daily(quiet, "Order the pills")
    quiet.say("stop #1")
    quiet.say("undo")
    assert len(tick(quiet, march(11, 8))) == 2


def test_requests_that_cannot_be_met_say_why(quiet):
    save(quiet, "Buy stamps")
    save(quiet, "Buy glue", status="Done")
    for words, reason in [
        ("skip #1", "does not repeat"),
        ("snooze #2", "is Done"),
        ("snooze #9", "no thought #9"),
    ]:
        reply = quiet.say(words)
        assert reply.kind == "unclear" and reason in reply.text
    assert "When should I remind you?" in mean(quiet, acts.Remind(targets=(1,))).text
    assert "couldn't read" in mean(quiet, acts.Snooze(targets=(1,), when="until the cows come home")).text
