import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

from tests.support.homes import WEDNESDAY
from tests.support.seeding import by_number
from third_brain.conversation.message import Message
from third_brain.store import inbox, leases


def test_a_message_held_by_a_killed_process_is_finished_first(brain, monkeypatch):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        gone.wait()
    held_by = f"{leases.holder().rpartition(':')[0]}:{gone.pid}"
    message, yesterday = Message(text="Wash the car tomorrow"), WEDNESDAY - timedelta(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(leases, "holder", lambda: held_by)
        receive = inbox.receive(key="k", chat="local", payload=message, sent_at=yesterday)
        brain.core.database.commit([receive, inbox.lease("local", 3600)])
    assert [it.content for it in brain.say("Call the bank").thoughts] == ["Call the bank"]
    assert by_number(brain, "target_date")[1] == date(2027, 3, 10)


def test_the_service_finishes_what_a_crashed_caller_left(brain):
    waiting = {"local": Message(text="Post the form"), "telegram:1": {"update_id": 1}}
    brain.core.database.commit(
        [inbox.receive(key=chat, chat=chat, payload=payload, sent_at=WEDNESDAY) for chat, payload in waiting.items()]
    )
    brain.conversation.finish_abandoned()
    assert by_number(brain, "content") == {1: "Post the form"}
    assert inbox.get(brain.core.database, 2).attempts == 0


def test_messages_and_taps_left_by_the_last_release_are_handled(talk):
    fields = {"text": "", "action": None, "is_repeat": False, "about": [], "edit_of": None, "is_verbatim": False}
    fields |= {"forward": None, "files": [], "is_speech": False, "problems": []}
    left = [fields | {"text": "Post the form"}, fields | {"action": "done:1"}]
    talk.brain.core.database.commit(
        [inbox.receive(key=str(n), chat="local", payload=it, sent_at=WEDNESDAY) for n, it in enumerate(left)]
    )
    talk.brain.conversation.finish_abandoned()
    assert (talk.thought(1).content, talk.statuses()) == ("Post the form", ["Done"])


def test_threads_each_get_their_own_reply(talk):
    brain = talk.brain
    texts = [f"Buy {count} hinges" for count in range(2, 14)]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(brain.say, texts))
    assert [reply.thoughts[0].content for reply in replies] == texts
    assert sorted(by_number(brain, "content").values()) == sorted(texts)


def test_a_message_that_always_fails_is_set_aside_and_can_be_kept(brain, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(brain.conversation.reader, "read", lambda *_: 1 / 0)
        failed = brain.say("Oil the gate")
    assert failed.kind == "rejected" and "Oil the gate" in failed.text
    assert inbox.get(brain.core.database, 1).state == "set_aside"
    assert brain.say("Wash the car").kind == "captured"
    brain.conversation.send(Message(action=failed.buttons[0][0].action), "local")
    assert sorted(by_number(brain, "content").values()) == ["Oil the gate", "Wash the car"]


def test_a_message_with_no_words_is_refused(brain):
    assert brain.say(" \n").kind == "rejected"
