"""A conversation in which the test says how each message is read, so that it needs no reader's judgement."""

import pytest

from tests.support.readings import reading, task
from third_brain.conversation.message import Message


class Talk:
    def __init__(self, brain, model):
        self.brain = brain
        self.model = model

    def __call__(self, text, *acts, then=(), **options):
        """The reply to a message that is read as these acts; without any, it must need no reader.

        `then` is what the model answers after the reading.
        """
        answers, before = [*[reading(*acts)] * bool(acts), *then], len(self.model.chats)
        self.model.script(*answers)
        reply = self.brain.say(text, **options)
        assert len(self.model.chats) - before == len(answers), reply.text
        assert "locally instead" not in reply.text and "couldn't handle" not in reply.text
        return reply

    def tasks(self, *texts, **fields):
        for text in texts:
            self(text, task(**fields))

    def press(self, reply, label):
        [action] = [button.action for row in reply.buttons for button in row if button.label.startswith(label)]
        return self.send(action=action)

    def send(self, **fields):
        return self.brain.conversation.send(Message(**fields), "local")

    def thought(self, seq_id):
        return next(it for it in self.brain.thoughts() if it.seq_id == seq_id)

    def statuses(self):
        return [it.status for it in reversed(self.brain.thoughts())]


@pytest.fixture
def talk(make_brain, openrouter):
    return Talk(make_brain(**openrouter.variables), openrouter)


def numbers(reply):
    return [thought.seq_id for thought in reply.thoughts]
