"""Voice, files, forwards, links and edits."""

from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn


def respond(turn: Turn) -> Reply | None:
    return None
