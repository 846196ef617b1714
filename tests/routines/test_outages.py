from datetime import time

import pytest

from tests.routines.helpers import QUIET, days, march, press, save, tick
from tests.support.homes import write_home
from tests.support.smtp import HOME_ADDRESS, WORK_ADDRESS, body
from tests.support.supabase import run_sql
from tests.support.telegram import OWNER
from third_brain import Brain
from third_brain.routines import post
from third_brain.routines.digest import Digest
from third_brain.routines.reminders import send_due

AT_WORK = {"domain": "Work", "is_cleared_for_work": True}


def sql(brain, statement):
    return run_sql(brain.settings.secret("DATABASE_URL"), statement)


def hold_up(brain, mail):
    mail.refusals |= dict.fromkeys((WORK_ADDRESS, HOME_ADDRESS), "451 Try later")
    tick(brain, march(10))
    brain.routines.brief()
    assert mail.messages == []


def recover(brain, mail):
    mail.refusals.clear()
    sql(brain, "update third_brain.outbox set available_at = now()")
    tick(brain, march(10))
    assert brain.routines.health().outbox == []


def said_to(mail, address):
    return "".join(body(message) + body(message, "html") for message in mail.to(address))


def with_settings(brain, clock, **variables):
    write_home(brain.settings.home, QUIET, DATABASE_URL=brain.settings.secret("DATABASE_URL"), **variables)
    return Brain.open(brain.settings.home, clock=clock)


@pytest.mark.parametrize("is_from_first_release", [False, True])
@pytest.mark.parametrize("change", [{"domain": "Home"}, {"content": "See the doctor again"}])
def test_what_stops_being_for_work_during_an_outage_does_not_go_there(make_brain, mail, change, is_from_first_release):
    brain = make_brain(QUIET, **mail.variables)
    number = save(brain, "See the doctor", remind_at=march(10), **AT_WORK)
    save(brain, "Send the report", **AT_WORK)
    hold_up(brain, mail)
    if is_from_first_release:
        sql(brain, "update third_brain.outbox set body = (body - 'grounds') #- '{when_late,body,grounds}'")
    brain.update(number, **change)
    recover(brain, mail)
    assert "doctor" not in said_to(mail, WORK_ADDRESS) and "Send the report" in said_to(mail, WORK_ADDRESS)
    assert [message["Subject"] for message in mail.to(HOME_ADDRESS)] == ["Reminder #1"]


def test_a_briefing_left_with_nothing_is_not_sent(make_brain, mail):
    brain = make_brain(QUIET, **mail.variables)
    number = save(brain, "See the doctor", **AT_WORK)
    hold_up(brain, mail)
    brain.update(number, domain="Home")
    recover(brain, mail)
    assert mail.messages == []


def test_waiting_mail_follows_changed_addresses(make_brain, mail, clock):
    brain = make_brain(QUIET, **mail.variables)
    save(brain, "Send the report", remind_at=march(10), **AT_WORK)
    brain.core.database.commit(post.tell(brain.core, "review:1", Digest(title="Your week")))
    hold_up(brain, mail)
    with with_settings(brain, clock, **mail.variables | {"WORK_EMAIL": "", "HOME_EMAIL": "new@home.example"}) as moved:
        recover(moved, mail)
    sent = sorted((message["X-Envelope-To"], message["Subject"]) for message in mail.messages)
    assert sent == [("new@home.example", "Reminder #1"), ("new@home.example", "Your week")]


def test_a_waiting_reminder_does_not_go_to_a_chat_that_is_no_longer_allowed(make_brain, chat, clock):
    before = dict.fromkeys(("TELEGRAM_BOT_CHAT_ID", "ALLOWED_TELEGRAM_USER_IDS"), OWNER + 1)
    brain = make_brain(QUIET, **chat.variables | before)
    save(brain, "See the doctor", remind_at=march(10))
    send_due(brain.core, march(10))
    with with_settings(brain, clock, **chat.variables) as moved:
        tick(moved, march(10))
    assert [sent["chat"]["id"] for sent in chat.sent] == [OWNER]


def test_a_waiting_reminder_is_dropped_once_dealt_with_and_follows_new_words(make_brain, chat):
    brain = make_brain(QUIET, **chat.variables)
    save(brain, "completed", "snoozed", "old words", "untouched", remind_at=march(10))
    save(brain, "pills", repeat="FREQ=DAILY", target_date=days(0), target_time=time(9), remind_at=march(10))
    send_due(brain.core, march(10))
    brain.update(1, status="Done"), press(brain, "snooze:2:hour")
    brain.update(3, content="new words"), brain.update(5, status="Done")
    tick(brain, march(10))
    assert sorted(sent["text"] for sent in chat.sent) == ["⏰ #3 new words", "⏰ #4 untouched"]
