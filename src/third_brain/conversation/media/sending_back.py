"""Giving kept files back: "send me #7", "send me the school newsletter", or a button under an answer."""

from collections.abc import Sequence

from third_brain.conversation.handlers import answering
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button, Keyboard
from third_brain.display import thought_line
from third_brain.store import media, thoughts
from third_brain.thought import Filter, Origin, Thought
from third_brain.understanding import acts

_MOST_BUTTONS = 4


def buttons_for(shown: Sequence[Thought]) -> Keyboard:
    holders = [(thought, files) for thought in shown if (files := media.files_of(thought))][:_MOST_BUTTONS]
    return tuple(
        (Button(f"📎 #{thought.seq_id} {files[0].name[:32]}", f"files:{thought.seq_id}"),) for thought, files in holders
    )


def send(turn: Turn, act: acts.SendFile) -> Reply:
    wanted = thoughts.all_of(turn.core.database, act.targets)
    if not wanted:  # a reader sees only the titles of files
        found = turn.core.finder.search(act.subject or act.words, Filter(origins=(Origin.FORWARDED,)), now=turn.now)
        wanted = [hit.thought for hit in found.hits if hit.is_relevant and media.files_of(hit.thought)][:1]
    if not wanted:
        return answering.look_up(turn, act)
    lines = [thought_line(it, turn.now) + ("" if media.files_of(it) else " has no file.") for it in wanted]
    files = tuple(dict.fromkeys(file.id for thought in wanted for file in media.files_of(thought)))
    return Reply(Kind.ANSWERED, "\n".join(lines), wanted, files=files)
