"""Messages and presses about briefings, reminders, repeats and facts."""

from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.conversation.reply import Reply
from third_brain.conversation.routine_requests import briefs, facts, presses, reminders, skips
from third_brain.conversation.turn import Turn

_LONGEST_REQUEST = 1000


def respond(turn: Turn) -> Reply | None:
    if turn.message.action is not None:
        return presses.respond(turn, turn.message.action)
    if len(turn.text) > _LONGEST_REQUEST:
        return None
    words = " ".join(with_apostrophes(turn.text).split()).rstrip(".!? ")
    replies = (subject.respond(turn, words) for subject in (briefs, facts, reminders, skips))
    return next(filter(None, replies), None)
