import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.bots import sql
from tests.support.telegram import OWNER, labels_of
from third_brain.delivery import courier, telegram_sender
from third_brain.delivery.courier import Courier
from third_brain.delivery.floods import ShutChats, pause_before_sending
from third_brain.delivery.notice import Button, Notice
from third_brain.delivery.splitting import split_text, utf16_length
from third_brain.delivery.telegram import queue_file, queue_notice, tell_owner
from third_brain.store import media, outbox


@pytest.fixture
def tell(make_brain, telegram):
    """Queue notices, and deliver until the stand-in holds so many messages."""
    brain = make_brain(**telegram.variables)
    core = brain.core

    def tell(*notices, expecting):
        for notice in notices:
            core.database.commit(tell_owner(core.settings, core.database, notice.text[:20], notice))
        telegram.wait_for(lambda: brain.routines.courier.deliver_waiting() >= 0 and len(telegram.sent) >= expecting)
        return [message["text"] for message in telegram.sent]

    return tell


@given(st.text("ab \n🧺", max_size=200), st.integers(2, 30))
def test_parts_fit_and_join_to_the_whole(text, longest):
    parts = list(split_text(text, longest))
    assert "".join(parts) == text
    assert all(0 < utf16_length(part) <= longest for part in parts)


def test_a_list_is_cut_between_lines():
    assert list(split_text("#1 buy tofu\n#2 call the bank", 20)) == ["#1 buy tofu\n", "#2 call the bank"]


def test_a_long_reply_arrives_whole_with_its_buttons_last(tell, telegram):
    buttons = ((Button("Done", "done:1"), Button("Too long", "domain:1:" + "é" * 40)),)
    telegram.fail("sendMessage", None, "500")
    assert "".join(tell(Notice(text="🧺" * 3000, buttons=buttons), expecting=2)) == "🧺" * 3000
    assert [labels_of(message) for message in telegram.sent] == [[], ["Done"]]


@pytest.mark.parametrize("fault", ["error in 200", "malformed", "hang"])
def test_a_failed_send_is_tried_again_and_keeps_its_place(tell, telegram, fault):
    telegram.fail("sendMessage", fault)
    assert tell(Notice(text="one"), Notice(text="two"), expecting=2) == ["one", "two"]


def test_a_send_that_can_never_succeed_blocks_nothing(tell, telegram):
    telegram.fail("sendMessage", "403")
    assert tell(Notice(text="one"), Notice(text="two"), expecting=1) == ["two"]


def test_a_flood_limit_loses_nothing(tell, telegram):
    telegram.fail("sendMessage", "429")
    assert tell(Notice(text="one"), expecting=1) == ["one"]


def test_a_flooded_chat_is_shut_for_as_long_as_told():
    now = 100
    chats = ShutChats(lambda: now)
    chats.shut(1, 30)
    assert [chats.seconds_left(chat) for chat in (1, 2)] == [30, 0]
    now = 131
    assert chats.seconds_left(1) == 0


@pytest.mark.parametrize(
    ("ages", "pause"), [([], 0), ([0.25] * 9, 0), ([0.25] + [20] * 9, 0.75), ([2] * 10, 0), ([0] + [31] * 9, 0)]
)
def test_after_a_burst_a_chat_gets_one_message_a_second(ages, pause):
    assert pause_before_sending(ages, 1) == pause


def test_the_pace_counts_every_couriers_sends_and_chats_take_turns(make_brain, telegram, monkeypatch):
    brain, counted = make_brain(**telegram.variables), []
    monkeypatch.setattr(telegram_sender, "pause_before_sending", lambda ages, _: counted.append(len(ages)) or 0)
    brain.core.database.commit(queue_notice("earlier", 1, Notice(text="hi")))
    assert Courier(brain.core.database, {"telegram": lambda it: None}).deliver_waiting() == 1
    chats = enumerate((1, 1, 2, 2))
    brain.core.database.commit([call for key, chat in chats for call in queue_notice(f"{key}", chat, Notice(text="a"))])
    brain.routines.courier.deliver_waiting()
    assert ([it["chat"]["id"] for it in telegram.sent], counted) == ([2, 1, 2, 1], [0, 1, 1, 2])


def test_a_message_that_was_held_up_goes_in_its_late_wording(make_brain, telegram):
    brain = make_brain(**telegram.variables)
    for key in ("held", "prompt"):
        on_time, late = (queue_notice(key, OWNER, Notice(text=text)) for text in (key, f"{key}, late"))
        brain.core.database.commit(outbox.or_when_late(on_time, late, 3600))
    sql(brain, "update third_brain.outbox set queued_at = now() - interval '2 hours' where key = 'held'")
    brain.routines.courier.deliver_waiting()
    assert [it["text"] for it in telegram.sent] == ["held, late", "prompt"]


def test_without_a_bot_nothing_is_queued(make_brain):
    core = make_brain(TELEGRAM_BOT_CHAT_ID=5).core
    assert tell_owner(core.settings, core.database, "key", Notice(text="hello")) == []


@pytest.mark.parametrize(("data", "faults"), [(b"far too large", 0), (b"", 0), (b"slow", 99)])
def test_a_file_that_will_not_go_is_owned_up_to_and_blocks_nothing(make_brain, telegram, data, faults):
    brain = make_brain(**telegram.variables)
    telegram.largest_upload = 10
    telegram.fail("sendDocument", *["500"] * faults)
    file = media.put(brain.core.database, data, "talk.wav", "audio/wav")
    brain.core.database.commit([queue_file("file", OWNER, file, ()), *queue_notice("next", OWNER, Notice(text="next"))])
    for _ in range(6 if faults else 1):
        sql(brain, "update third_brain.outbox set available_at = now()")
        brain.routines.courier.deliver_waiting()
    assert [it["text"].partition(" (")[0] for it in telegram.sent] == ["I couldn't send talk.wav", "next"]


def test_a_long_spell_offline_does_not_delay_replies_afterwards(make_brain, telegram):
    brain = make_brain(**telegram.variables)
    brain.core.database.commit(queue_notice("key", OWNER, Notice(text="one")))
    sql(brain, "update third_brain.outbox set attempts = 5000")
    telegram.fail("sendMessage", "500")
    assert brain.routines.courier.deliver_waiting() == 0
    assert 0 < outbox.seconds_until_next(brain.core.database, "telegram") <= 10


def test_a_slow_send_keeps_its_lease(brain, telegram, monkeypatch):
    monkeypatch.setattr(courier, "LEASE_SECONDS", 0.3)
    brain.core.database.commit(queue_notice("key", OWNER, Notice(text="one")))

    def send_until_renewed(outgoing):
        query = "select available_at from third_brain.outbox"
        first = sql(brain, query)
        telegram.wait_for(lambda: sql(brain, query) > first, 20)

    assert Courier(brain.core.database, {"telegram": send_until_renewed}).deliver_waiting() == 1


def test_a_senders_own_fault_is_recorded_and_other_recipients_go_on(brain):
    brain.core.database.commit([call for chat in (0, 1) for call in queue_notice(f"{chat}", chat, Notice(text="hi"))])
    assert Courier(brain.core.database, {"telegram": lambda it: str(1 / int(it.recipient))}).deliver_waiting() == 1
    assert "ZeroDivisionError" in brain.routines.health().outbox[0].error


def test_an_empty_outbox_costs_no_write(make_brain, telegram):
    brain = make_brain(**telegram.variables)
    before = sql(brain, "select count(*) from third_brain.commits")
    assert brain.routines.courier.deliver_waiting() == 0
    assert sql(brain, "select count(*) from third_brain.commits") == before
