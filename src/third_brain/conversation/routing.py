"""Acting on what the reader made of a message."""

from third_brain.conversation import agent, changing, filing
from third_brain.conversation.reading.reading import Edit, Route
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.targets import perhaps_reported
from third_brain.conversation.turn import Turn
from third_brain.thought import Status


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
    edit = reading.edit or Edit(target=turn.text)
    if reading.route == Route.CHANGE and (reply := changing.change(turn, edit)):
        return reply
    drafts = reading.drafts or [turn.reader.label(turn.text, turn.now)]
    is_report = reading.route == Route.CHANGE and edit.verb is not None and edit.status == Status.DONE
    task = perhaps_reported(turn, edit) if is_report else None
    return filing.file_report(turn, drafts, task) if task else filing.file_drafts(turn, drafts)
