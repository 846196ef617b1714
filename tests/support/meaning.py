"""Giving a message its plan, for tests that are about what follows from a reading."""

from contextlib import contextmanager
from unittest.mock import patch

from third_brain.understanding.acts import Plan


@contextmanager
def meaning(brain, *acts):
    """Within it, every message that needs a reader is read as these acts."""
    with patch.object(brain.conversation.reader, "read", return_value=Plan(acts=acts)):
        yield


def mean(brain, *acts, at=None):
    with meaning(brain, *acts):
        return brain.say(". ".join(act.words for act in acts if act.words) or "Some words", at=at)
