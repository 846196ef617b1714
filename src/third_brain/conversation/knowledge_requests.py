"""Messages and presses about the graph, the wiki and proposals."""

from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn


def respond(turn: Turn) -> Reply | None:
    return None
