"""Acting on what the reader made of a message."""

from third_brain.conversation import agent, changing, filing
from third_brain.conversation.reading.reading import Edit, Route
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn


def respond(turn: Turn) -> Reply:
    if not turn.text:
        return Reply(Kind.REJECTED, "Not saved: the message is empty.")
    reading = turn.reader.read(turn.text, turn.now, turn.memory)
    if reading.caveat:
        turn.caveats.append(reading.caveat)
    if reading.route == Route.FILLER:
        return filing.refuse(turn, reading.reason)
    if reading.route == Route.ASK:
        return agent.answer(turn, reading)
    if reading.route == Route.CHANGE and (reply := changing.change(turn, reading.edit or Edit(target=turn.text))):
        return reply
    return filing.file_drafts(turn, reading.drafts or [turn.reader.label(turn.text, turn.now)])
