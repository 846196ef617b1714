"""What a chat has lately shown, which "it" and "the second one" point at."""

from dataclasses import replace
from datetime import timedelta

from third_brain.conversation.reply import Kind
from third_brain.conversation.turn import Turn
from third_brain.store import reminders, thoughts
from third_brain.store.inbox import Entry
from third_brain.thought import Thought

_FRESH_FOR = timedelta(hours=12)
_AFTERTHOUGHT = timedelta(minutes=10)


def point_at_last_reminder(turn: Turn) -> bool:
    """A reminder is no reply, so memory lacks it. If it is the last thing in the chat, "it" means that.

    Returns whether the message now points at anything.
    """
    if not turn.message.about:
        said = [entry.sent_at for entry in turn.memory if not _is_chatter(entry)]
        last_said = said[-1] if said else turn.now - _FRESH_FOR
        reminded = reminders.last_sent(turn.core.database, turn.batch.speaker, last_said, turn.now)
        turn.message = replace(turn.message, about=tuple(reminded))
    return bool(turn.message.about)


def just_handled(turn: Turn) -> Thought | None:
    """The one open thought that an afterthought can be about: replied to, or saved or changed moments ago."""
    recent = [entry.reply for entry in turn.memory[-1:] if turn.now - entry.sent_at <= _AFTERTHOUGHT]
    handled = [reply["seq_ids"] for reply in recent if reply and reply["kind"] != Kind.ANSWERED]
    found = thoughts.get(turn.core.database, turn.message.about or next(iter(handled), []))
    return found[0] if len(found) == 1 and found[0].is_open else None


def last_shown(turn: Turn) -> list[int]:
    """The thoughts in the message that was replied to, or else in the latest reply that showed any."""
    earlier = (entry.reply["seq_ids"] for entry in reversed(turn.memory) if entry.reply)
    return list(turn.message.about) or next((shown for shown in earlier if shown), [])


def last_list(turn: Turn) -> list[int]:
    replies = (entry.reply for entry in reversed(turn.memory) if entry.reply)
    lists = (reply["seq_ids"] for reply in replies if reply["kind"] == "answered" or len(reply["seq_ids"]) > 1)
    return list(turn.message.about) or next(lists, [])


def last_button(turn: Turn, verb: str) -> str | None:
    """The argument of the last reply's button for this action, so that words can stand for a press."""
    last = turn.memory[-1].reply if turn.memory else None
    actions = (button["action"].partition(":") for row in (last["buttons"] if last else ()) for button in row)
    return next((argument for name, _, argument in actions if name == verb), None)


def just_shown(turn: Turn) -> list[int]:
    """The thoughts in the message that was replied to, or else in the last reply."""
    reply = next((entry.reply for entry in reversed(turn.memory) if not _is_chatter(entry)), None)
    return list(turn.message.about) or (reply["seq_ids"] if reply else [])


def _is_chatter(entry: Entry) -> bool:
    """A "thanks" or an "on it" does not change what "it" means."""
    return entry.reply is not None and entry.reply["kind"] == Kind.REJECTED
