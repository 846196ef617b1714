import pytest

from tests.support.bots import sql
from tests.support.homes import WEDNESDAY
from third_brain.conversation.message import Message
from third_brain.errors import Conflict, DatabaseUnavailable
from third_brain.store import inbox, media


def keep(brain, reply):
    [thought] = brain.conversation.send(Message(action=reply.buttons[0][0].action), "local").thoughts
    return thought


@pytest.mark.parametrize("error", [Conflict, DatabaseUnavailable])
@pytest.mark.parametrize(("times", "kind"), [(5, "captured"), (1000, "rejected")])
def test_passing_faults_are_tried_again_but_not_for_ever(brain, monkeypatch, error, times, kind):
    read, left = brain.conversation.reader.read, iter(range(times, 0, -1))

    def contested(*arguments):
        if next(left, 0):
            raise error("Try again.")
        return read(*arguments)

    monkeypatch.setattr(brain.conversation.reader, "read", contested)
    assert brain.say("Oil the gate").kind == kind


def test_a_message_that_was_set_aside_is_kept_with_its_file(brain, monkeypatch):
    photo = media.put(brain.core.database, b"picture", "photo.jpg", "image/jpeg")
    with monkeypatch.context() as patch:
        patch.setattr(brain.conversation.reader, "label", lambda *_: 1 / 0)
        failed = brain.conversation.send(Message(text="The boiler's serial number", files=(photo,)), "local")
    assert media.files_of(keep(brain, failed)) == [photo]


def test_a_message_that_kills_its_workers_keeps_its_words(brain):
    message = Message(text="Oil the gate")
    brain.core.database.commit([inbox.receive(key="k", chat="local", payload=message, sent_at=WEDNESDAY)])
    sql(brain, "update third_brain.inbox set attempts = 10")
    brain.conversation.finish_abandoned()
    entry = inbox.get(brain.core.database, 1)
    assert (entry.state, entry.said) == ("set_aside", "Oil the gate")
