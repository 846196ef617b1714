"""A message's way from its words to its reply."""

from dataclasses import replace

from third_brain.conversation.handlers.dispatch import carry_out
from third_brain.conversation.media import handling as media
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput, UnknownThought
from third_brain.understanding import exact
from third_brain.understanding.acts import Plan


def respond(turn: Turn) -> Reply:
    try:
        reply = media.respond(turn) or carry_out(turn, _plan(turn))
    except (InvalidInput, UnknownThought) as error:
        turn.batch.calls.clear()
        turn.after_commit.clear()
        reply = Reply(Kind.UNCLEAR, f"{error} Nothing changed.")
    return replace(reply, text="\n".join([*turn.preface, reply.text, *dict.fromkeys(turn.caveats)]))


def _plan(turn: Turn) -> Plan:
    act = exact.pressed(turn.message.action) if turn.message.action is not None else exact.said(turn.situation)
    return Plan(acts=(act,)) if act else turn.reader.read(turn.situation)
