"""Deciding what to do with a message that is more than typed text."""

from third_brain.conversation.media import edits, keeping, links, speech
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.store import media


def respond(turn: Turn) -> Reply | None:
    """None for the owner's own words, typed or spoken, and for a press, which go on to be read."""
    message = turn.message
    turn.caveats += message.problems
    if message.is_repeat:
        return Reply(Kind.ANSWERED, "")
    if message.action:
        return None
    if message.edit_of and (reply := edits.respond(turn, message.edit_of)):
        return reply
    if message.files:
        turn.details |= media.as_details(message.files) | {"caption": message.text}
        turn.batch.add(media.attach(turn.entry.id, message.files))
    if message.is_speech and (reply := speech.transcribe(turn)):
        return reply
    if message.forward or message.is_verbatim or (message.files and not message.is_speech):
        return keeping.keep(turn)
    if message.problems and not turn.text:
        turn.caveats.clear()
        return Reply(Kind.REJECTED, "\n".join(message.problems))
    return links.respond(turn)
