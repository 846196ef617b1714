"""The same behaviour through psycopg and through the Supabase client."""

from datetime import date, timedelta

import pytest

from tests.support.homes import WEDNESDAY
from third_brain import Thought
from third_brain.errors import Conflict, DatabaseUnavailable, LeaseLost, StoreError
from third_brain.store import inbox, state, thoughts
from third_brain.store.database import Call
from third_brain.thought import Filter


def test_awkward_text_is_stored_as_text(any_brain):
    awkward = "O'Brien's \\u0000 \"quote\" $1 %s '); drop table thoughts; -- 🧺 明天"
    assert any_brain.capture(awkward).content == awkward
    assert any_brain.capture("shed\x00key \ud83d").content == "shedkey"
    assert any_brain.say("garage\x00code is 41").thoughts[0].content == "garagecode is 41"
    assert [it.content for it in any_brain.thoughts()][1:] == ["shedkey", awkward]


def test_no_row_cap_cuts_a_list_or_a_count(any_brain, monkeypatch):
    monkeypatch.setattr(thoughts, "PAGE_SIZE", 1100)
    database = any_brain.core.database
    many = [
        Thought(
            seq_id=number,
            content=f"errand {number}",
            created_at=WEDNESDAY + timedelta(seconds=number),
            updated_at=WEDNESDAY,
            type="Task",
            target_date=date(2027, 3, 1 if number == 1 else 31),
        )
        for number in thoughts.reserve_numbers(database, 1205)
    ]
    database.commit([thoughts.insert(many)])
    assert any_brain.thoughts() == many[::-1]
    assert thoughts.count(database) == 1205
    assert thoughts.page(database, Filter(due_to=date(2027, 3, 9)), limit=5) == many[:1]


def test_a_commit_is_all_or_nothing(any_brain):
    database = any_brain.core.database
    with pytest.raises(StoreError, match="no_such_function"):
        database.commit([state.put(colour="green"), Call("no_such_function")])
    assert state.get(database, "colour") is None


def test_a_write_whose_answer_was_lost_happens_once(any_brain, monkeypatch):
    connection = any_brain.core.database.connection
    send, answered = connection.send, set()

    def lose_first_answer(calls, commit_key):
        results = send(calls, commit_key)
        if commit_key and commit_key not in answered:
            answered.add(commit_key)
            raise DatabaseUnavailable("the connection dropped")
        return results

    monkeypatch.setattr(connection, "send", lose_first_answer)
    assert any_brain.say("Buy lamp oil").kind == "captured"
    assert len(any_brain.thoughts()) == 1


def test_a_change_made_from_a_stale_reading_is_refused(any_brain):
    stale = any_brain.capture("Buy lamp oil")
    any_brain.update(1, status="Done")
    batch = any_brain.core.batch("test")
    any_brain.core.editor.stage(batch, stale, status="Cancelled")
    with pytest.raises(Conflict):
        any_brain.core.database.commit(batch.calls)

    batch = any_brain.core.batch("test")
    any_brain.core.editor.stage(batch, stale, domain="Work")
    any_brain.core.database.commit(batch.calls)
    assert [(it.status, it.domain) for it in any_brain.thoughts()] == [("Done", "Work")]


def test_leases_keep_each_chat_in_order_and_a_lost_one_commits_nothing(any_brain):
    database = any_brain.core.database
    messages = [("a1", "a"), ("a2", "a"), ("a1", "a"), ("b1", "b")]
    receipts = database.commit(
        [inbox.receive(key=key, chat=chat, payload={}, sent_at=WEDNESDAY) for key, chat in messages]
    )
    assert [receipt["is_new"] for receipt in receipts] == [True, True, False, True]

    def lease(seconds):
        return database.commit([inbox.lease("%", seconds)])[0]

    expired, current, other = lease(0), lease(60), lease(60)
    assert [row["key"] for row in (expired, current, other)] == ["a1", "a1", "b1"]
    assert lease(60) is None
    with pytest.raises(LeaseLost):
        database.commit([state.put(effect=True), inbox.finish(inbox.from_row(expired), "", {})])
    assert state.get(database, "effect") is None
    database.commit([inbox.finish(inbox.from_row(current), "", {})])
    assert lease(60)["key"] == "a2"
