"""Telling the owner that a scan or recording has been read."""

from functools import partial

from third_brain.core import Core
from third_brain.exchange.late_reading import Outcome, read_waiting
from third_brain.routines import post
from third_brain.routines.digest import Digest
from third_brain.store import unread
from third_brain.store.database import Call
from third_brain.text import counted


def read_and_tell(core: Core) -> None:
    read_waiting(core, partial(_tell, core))


def _tell(core: Core, outcome: Outcome) -> list[Call]:
    thought, speaker = outcome.thought, unread.of(outcome.thought).speaker
    if speaker is None:
        return []
    words = sum(len(text.split()) for text in outcome.texts)
    found = f"is read: {counted(words, 'word')} to search" if words else "is kept, but I got no words from it"
    digest = Digest(title=f"#{thought.seq_id} {found}", closing=outcome.problems, also_shows=(thought.seq_id,))
    key = f"read:{thought.seq_id}:{thought.updated_at.isoformat()}"
    if words and not outcome.problems:  # good news is not worth an email
        return post.by_telegram(core, key, digest, speaker)
    return post.tell(core, key, digest, speaker=speaker)
