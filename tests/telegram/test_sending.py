import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.telegram import labels_of
from third_brain.delivery.courier import SendFailed
from third_brain.delivery.floods import Floods
from third_brain.delivery.notice import Button, Notice
from third_brain.delivery.splitting import split_text, utf16_length
from third_brain.delivery.telegram import tell_owner


@pytest.fixture
def tell(make_brain, telegram):
    """Queue notices, and deliver until the stand-in holds so many messages."""
    core = make_brain(**telegram.variables).core

    def tell(*notices, expecting):
        for notice in notices:
            core.database.commit(tell_owner(core.settings, core.database, notice.text[:20], notice))
        telegram.wait_for(lambda: core.courier.deliver_waiting() >= 0 and len(telegram.sent) >= expecting)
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


def test_a_flooded_chat_waits_as_told_and_is_then_paced():
    now = 100
    floods = Floods(lambda: now)
    floods.shut(1, 30)
    assert floods.take_turn(2) == 0
    with pytest.raises(SendFailed) as refusal:
        floods.take_turn(1)
    assert refusal.value.retry_after == 30
    now = 130
    assert [floods.take_turn(1), floods.take_turn(1)] == [0, 1]
    now = 200
    assert [floods.take_turn(1), floods.take_turn(1)] == [0, 0]


def test_without_a_bot_nothing_is_queued(make_brain):
    core = make_brain(TELEGRAM_BOT_CHAT_ID=5).core
    assert tell_owner(core.settings, core.database, "key", Notice(text="hello")) == []
