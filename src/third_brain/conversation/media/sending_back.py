"""Giving kept files back: "send me #7", "send me the school newsletter", or a button under an answer."""

import re
from collections.abc import Sequence

from third_brain.conversation.reading import references
from third_brain.conversation.recent import last_shown
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button, Keyboard
from third_brain.display import thought_line
from third_brain.store import media, thoughts
from third_brain.thought import Filter, Origin, Thought

_REQUEST = re.compile(r"(?i)(?:(?:please|can you|could you) )*(?:send(?: me)?(?: back)?) (?P<what>.+?)(?: back)?[.!?]*")
_FILE_WORD = r"(?:file|photo|picture|image|pdf|document|attachment|recording|audio|voice note|video)s?"
_OF_A_THOUGHT = re.compile(rf"(?i)^(?:the|that|this) {_FILE_WORD}(?: (?:of|from|for|in) |$)")
_MOST_BUTTONS = 4


def buttons_for(shown: Sequence[Thought]) -> Keyboard:
    holders = [(thought, files) for thought in shown if (files := media.files_of(thought))][:_MOST_BUTTONS]
    return tuple(
        (Button(f"📎 #{thought.seq_id} {files[0].name[:32]}", f"files:{thought.seq_id}"),) for thought, files in holders
    )


def respond_to_press(turn: Turn) -> Reply | None:
    pressed = re.fullmatch(r"files:(\d+)", turn.message.action or "")
    return _send(turn, [thoughts.one(turn.core.database, int(pressed[1]))]) if pressed else None


def respond(turn: Turn) -> Reply | None:
    """None unless a kept file is plainly meant: "Send the form back" is a task."""
    asked = _REQUEST.fullmatch(turn.text) if len(turn.text) < 200 else None
    if not asked:
        return None
    what = _OF_A_THOUGHT.sub("", asked["what"])
    is_for_me = re.search(r"(?i)\bsend me\b", turn.text)
    if numbers := references.numbers_in(what):
        return _send(turn, thoughts.all_of(turn.core.database, numbers))
    if not what or references.is_reference(what):
        meant = thoughts.get(turn.core.database, last_shown(turn)) if is_for_me or turn.message.about else []
    elif is_for_me:
        hits = turn.core.finder.search(what, Filter(origins=(Origin.FORWARDED,)), limit=5, now=turn.now).hits
        meant = [hit.thought for hit in hits if hit.is_relevant]
    else:
        return None
    holders = [thought for thought in meant if media.files_of(thought)]
    return _send(turn, holders[:1]) if holders else None


def _send(turn: Turn, wanted: Sequence[Thought]) -> Reply:
    lines = [thought_line(it, turn.now, 80) + ("" if media.files_of(it) else " has no file.") for it in wanted]
    files = tuple(dict.fromkeys(file.id for thought in wanted for file in media.files_of(thought)))
    return Reply(Kind.ANSWERED, "\n".join(lines), list(wanted), files=files)
