"""The order in which handlers get to see a message."""

from dataclasses import replace

from third_brain.conversation import actions, commands, knowledge_requests, routine_requests, routing, slash_commands
from third_brain.conversation.media import handling as media
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput, UnknownThought

# Each returns None for a message that is not its own. What none of them takes goes to the reader.
_HANDLERS = (
    media.respond,
    routine_requests.respond,
    knowledge_requests.respond,
    slash_commands.respond,
    actions.respond,
    commands.respond,
)


def respond(turn: Turn) -> Reply:
    try:
        reply = next(filter(None, (handler(turn) for handler in _HANDLERS)), None) or routing.respond(turn)
    except (InvalidInput, UnknownThought) as error:
        turn.batch.calls.clear()
        turn.after_commit.clear()
        reply = Reply(Kind.UNCLEAR, f"{error} Nothing changed.")
    return replace(reply, text="\n".join([*turn.preface, reply.text, *dict.fromkeys(turn.caveats)]))
