import logging
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from tests.support.bots import running_bot, sql
from tests.support.telegram import OWNER, TOKEN
from third_brain.errors import SettingsError
from third_brain.interfaces.telegram.access import bot_name, pairing_link
from third_brain.interfaces.telegram.bot import Bot

NOBODY = {"TELEGRAM_BOT_CHAT_ID": None, "ALLOWED_TELEGRAM_USER_IDS": None}


def test_a_burst_with_a_duplicate_and_a_failing_write(served, telegram):
    sql(
        served,
        """create sequence writes;
        create function fail_second() returns trigger language plpgsql as $$
        begin if nextval('public.writes') = 2 then raise exception 'disk hiccup'; end if; return new; end $$;
        create trigger hiccup before insert on thoughts for each row execute function fail_second()""",
    )
    texts = [f"Buy {thing}" for thing in ("tofu", "stamps", "light bulbs", "dog food", "a birthday card")]
    burst = [telegram.send(text) for text in texts]
    telegram.deliver(message=burst[2])
    replies = [telegram.reply_to(message)["text"] for message in burst]
    telegram.wait_for(lambda: not telegram.unconfirmed)

    saved = served.thoughts()[::-1]
    assert [it.content for it in saved] == texts
    assert all(f"#{it.seq_id} " in reply for it, reply in zip(saved, replies, strict=True))
    assert len(telegram.sent) == 5 and sql(served, "select last_value from writes") == [(6,)]


def test_a_message_stays_with_telegram_while_the_database_is_away(served, telegram, databases):
    name = urlsplit(served.settings.secret("DATABASE_URL")).path[1:]
    databases.run(f"alter database {name} allow_connections false")
    databases.run(f"select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '{name}'")
    message = telegram.send("Buy tofu")
    assert "can't save" in telegram.wait_for(lambda: telegram.sent)[0]["text"]
    assert len(telegram.unconfirmed) == 1 and not telegram.called("setMessageReaction")

    databases.run(f"alter database {name} allow_connections true")
    assert "Saved #1" in telegram.reply_to(message)["text"]
    assert len(telegram.sent) == 2


def test_strangers_groups_and_odd_updates_are_passed_over(served, telegram):
    telegram.send("Buy a stranger's tofu", user=99)
    telegram.send("Buy tofu for the group", chat={"id": -5, "type": "group"})
    telegram.deliver(message={"message_id": "?"})
    telegram.deliver(poll_answer={})
    telegram.send(pinned_message={})
    telegram.say("Buy stamps")
    assert sql(served, "select said from third_brain.inbox") == [("Buy stamps",)]
    assert len(telegram.sent) == 1


def test_a_new_bots_message_ids_are_not_taken_for_duplicates(served, telegram):
    first = telegram.send("Buy tofu")
    telegram.reply_to(first)
    telegram.answer_to(telegram.send, "Buy stamps", message_id=first["message_id"], date=first["date"] + 60)
    assert len(served.thoughts()) == 2


def test_pairing_serves_the_first_to_open_the_link_and_nobody_else(make_brain, telegram):
    brain = make_brain(**telegram.variables | NOBODY)
    link = pairing_link(brain)
    code = link.removeprefix("https://t.me/third_brain_test_bot?start=")
    with running_bot(brain) as bot:
        assert link in bot.next_step()
        telegram.send("Buy tofu", user=7)
        telegram.send("/start güess", user=7)
        telegram.say(f"/start {code}", user=8)
        telegram.send(f"/start {code}", user=7)
    with running_bot(brain):
        telegram.say("Buy stamps", user=8)
    assert {it["chat"]["id"] for it in telegram.sent} == {8}
    assert [it.content for it in brain.thoughts()] == ["Buy stamps"]
    assert pairing_link(brain) is None


def test_a_gap_of_over_a_day_is_named_once(make_brain, telegram, clock):
    brain = make_brain(**telegram.variables)
    for away in (timedelta(), timedelta(hours=23), timedelta(days=3), timedelta()):
        clock.now += away
        with running_bot(brain):
            telegram.say("/help")
            telegram.say("/help")
    [notice] = [it for it in telegram.sent if "forward me" in it["text"]]
    assert "Thu 11 Mar 08:00 and Sat 13 Mar 08:00" in notice["text"] and notice["chat"]["id"] == OWNER


def test_the_token_reaches_no_log_row_or_reply(served, telegram, caplog):
    caplog.set_level(logging.INFO, "third_brain")
    telegram.fail("getUpdates", "500", "401")
    telegram.fail("download", "500")
    telegram.fail("sendMessage", "401", "500")
    telegram.say(document=telegram.upload(b"Gate code", file_name="gate.txt"))
    rows = sql(served, "select i::text from third_brain.inbox i union all select o::text from third_brain.outbox o")
    assert "Internal Server Error" in caplog.text
    assert TOKEN.partition(":")[2] not in f"{caplog.text} {rows} {telegram.sent}"


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"TELEGRAM_BOT_TOKEN": "1:wrong"}, "refused TELEGRAM_BOT_TOKEN"),
        ({"TELEGRAM_BOT_TOKEN": None}, "no TELEGRAM_BOT_TOKEN"),
        ({"ALLOWED_TELEGRAM_USER_IDS": "@sam"}, "ALLOWED_TELEGRAM_USER_IDS"),
    ],
)
def test_wrong_settings_are_named(make_brain, telegram, variables, named):
    with pytest.raises(SettingsError, match=named):
        Bot(make_brain(**telegram.variables | variables), print)


def test_a_token_can_be_checked(make_brain, telegram):
    assert bot_name(make_brain(**telegram.variables).settings) == "third_brain_test_bot"
