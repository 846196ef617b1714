"""Messages and presses about briefings, reminders, repeats and facts."""

from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn


def respond(turn: Turn) -> Reply | None:
    return None
