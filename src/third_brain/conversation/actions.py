"""Button presses, and the words that stand for them: "yes", "the second one", "keep it"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from third_brain.capture.bouncer import CONFIDENT
from third_brain.conversation import changing, filing
from third_brain.conversation.reading.lessons import stage_route_lesson
from third_brain.conversation.reading.reading import Route
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput
from third_brain.store import inbox, media, thoughts
from third_brain.store.inbox import Entry
from third_brain.thought import Status

_STATUS_ACTIONS = {"done": Status.DONE, "approve": Status.NEW, "discard": Status.CANCELLED}
_EXPIRED = "That button no longer works. Tell me in words instead."


def respond(turn: Turn) -> Reply | None:
    if turn.message.action is None:
        return None
    match turn.message.action.split(":", 2):
        case [verb, number] if verb in _STATUS_ACTIONS and number.isdecimal():
            return _set(turn, number, status=_STATUS_ACTIONS[verb].value)
        case ["domain", number, domain] if number.isdecimal():
            return _set(turn, number, domain=domain)
        case ["date", number, day] if number.isdecimal():
            return _set(turn, number, target_date=day)
        case ["undo", change_set]:
            return changing.undo(turn, change_set)
        case ["keep", message_id] if message_id.isdecimal():
            return keep(turn, _earlier(turn, message_id))
        case ["choose", message_id, choice] if message_id.isdecimal():
            return accept_offer(turn, _earlier(turn, message_id), [int(choice)] if choice.isdecimal() else None)
        case ["dismiss", _]:
            return dismiss()
    raise InvalidInput(_EXPIRED)


def keep(turn: Turn, earlier: Entry) -> Reply:
    """Save a message that was refused, set aside, or taken as a question or a change."""
    if not earlier.said:
        raise InvalidInput("That message has no words to save.")
    if kept := inbox.thoughts_from(turn.core.database, earlier.id):
        return Reply(Kind.UNCLEAR, f"That is saved already, as #{kept[0].seq_id}.", kept)
    draft = turn.reader.label(earlier.said, turn.core.now(earlier.sent_at))
    stage_route_lesson(turn.batch, earlier.said, Route.CAPTURE)
    turn.details |= {"message_id": earlier.id, **media.as_details(media.of_message(turn.core.database, earlier.id))}
    turn.batch.now = turn.core.now(earlier.sent_at)  # its dates count from when it was said
    return filing.file_drafts(turn, [replace(draft, confidence=max(draft.confidence, CONFIDENT))])


def accept_offer(turn: Turn, asked: Entry, chosen: Sequence[int] | None) -> Reply:
    """Make the change that an earlier reply asked about, to the chosen thoughts or to all it showed."""
    if not asked.reply or not asked.reply["offer"]:
        raise InvalidInput(_EXPIRED)
    targets = thoughts.all_of(turn.core.database, chosen or offered(asked.reply))
    return changing.apply(turn, targets, asked.reply["offer"]["changes"])


def offered(reply: Mapping[str, Any]) -> list[int]:
    """The thoughts that a stored reply's offer is about: those it showed, unless it names others."""
    return list(reply["offer"].get("seq_ids") or reply["seq_ids"])


def dismiss() -> Reply:
    return Reply(Kind.ANSWERED, "All right, nothing changed.")


def _set(turn: Turn, number: str, **fields: str) -> Reply:
    return changing.apply(turn, [thoughts.one(turn.core.database, int(number))], fields)


def _earlier(turn: Turn, message_id: str) -> Entry:
    entry = inbox.get(turn.core.database, int(message_id))
    if entry is None:
        raise InvalidInput(_EXPIRED)
    return entry
