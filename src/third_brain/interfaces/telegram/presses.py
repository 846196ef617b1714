"""Keeping a message's buttons true after some were pressed."""

from collections.abc import Sequence
from datetime import timedelta

from third_brain.conversation.reply import Kind
from third_brain.delivery.notice import Button, Keyboard
from third_brain.interfaces.telegram.updates import Json
from third_brain.store.inbox import Entry
from third_brain.understanding.exact import PAGE_VERB, TICK_VERB

_DOUBLE_TAP = timedelta(seconds=10)
_ANSWERS_AN_OFFER = ("choose", "dismiss")  # their last argument names the offer
_LEAVES_ITS_THOUGHT_OPEN = ("domain", "date", "approve")


def action_of(entry: Entry) -> str:
    return str(entry.payload["callback_query"].get("data", "none:"))


def turns_the_page(action: str) -> bool:
    return action.startswith(f"{PAGE_VERB}:")


def had_effect(action: str, kind: str) -> bool:
    """A button whose press failed, or only fetched something, can be pressed again. So can an item's."""
    if action.startswith(f"{TICK_VERB}:"):
        return False
    return kind in (Kind.CAPTURED, Kind.UPDATED) or action.startswith("dismiss:")


def effective(presses: Sequence[Entry]) -> list[Entry]:
    """Those of a message's presses that did something to the page it now shows."""
    last_turn = max((entry.id for entry in presses if turns_the_page(action_of(entry))), default=0)
    return [it for it in presses if it.id > last_turn and it.reply and had_effect(action_of(it), it.reply["kind"])]


def is_second_tap(entry: Entry, earlier: Sequence[Entry]) -> bool:
    """Without this, two quick taps on Done would complete a repeating task twice."""
    recent = (it for it in effective(earlier) if entry.sent_at - it.sent_at < _DOUBLE_TAP)
    return any(action_of(it) == action_of(entry) for it in recent)


def keyboard_of(message: Json) -> Keyboard:
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    return tuple(tuple(Button(button["text"], button.get("callback_data", "")) for button in row) for row in rows)


def remaining(keyboard: Keyboard, pressed: Sequence[str]) -> Keyboard:
    """Takes every press so far, because each shows the buttons as they were when it was made."""
    rows = (
        tuple(button for button in row if not any(_settles(it, button.action) for it in pressed)) for row in keyboard
    )
    return tuple(filter(None, rows))


def _settles(pressed: str, other: str) -> bool:
    (verb, subject, *_), (other_verb, other_subject, *_) = f"{pressed}:".split(":"), f"{other}:".split(":")
    if verb in _ANSWERS_AN_OFFER and other_verb in _ANSWERS_AN_OFFER:
        return pressed.rpartition(":")[2] == other.rpartition(":")[2]
    if verb in ("undo", "choose"):  # accepting takes away the note that the other buttons are for
        return other_verb != PAGE_VERB
    if verb == "keep":
        return other_verb in (verb, *_ANSWERS_AN_OFFER)
    if verb == "dismiss" or other_verb in ("keep", *_ANSWERS_AN_OFFER):  # their numbers are messages', not thoughts'
        return False
    if verb in _LEAVES_ITS_THOUGHT_OPEN:
        return subject == other_subject and other_verb in (verb, "discard")
    return subject == other_subject
