"""Messages and presses about briefings, reminders, repeats and facts."""

from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.conversation.reply import Reply
from third_brain.conversation.routine_requests import briefs, facts, presses, reminders
from third_brain.conversation.turn import Turn

_LONGEST_REQUEST = 1000


def respond(turn: Turn) -> Reply | None:
    if turn.message.action is not None:
        return presses.respond(turn, turn.message.action)
    if len(turn.text) > _LONGEST_REQUEST:
        return None
    words = " ".join(with_apostrophes(turn.text).split()).rstrip(".!? ")
    return briefs.respond(turn, words) or facts.respond(turn, words) or reminders.respond(turn, words)
