"""The new values that a change can name: "done", "a work task", "next Monday", "work and due Friday"."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Any

from third_brain.config import Config
from third_brain.conversation.reading.reading import Edit
from third_brain.dates import find_when
from third_brain.thought import HOME, Status, Type

_DONE = r"(?:all )?done|complete|completed|finished|closed|sorted|paid|bought|sent|fixed|handled"
_CANCELLED = r"cancell?ed|called off|dropped|no longer needed|not needed(?: any ?more)?"
_LABELS: dict[str, dict[str, Any]] = {
    r"new|open|not done(?: yet)?|undone|to ?do again|approved": {"status": Status.NEW.value},
    _DONE: {"status": Status.DONE.value},
    _CANCELLED: {"status": Status.CANCELLED.value},
    r"(?:in |for )?review": {"status": Status.REVIEW.value},
    r"retired|obsolete|outdated": {"status": Status.RETIRED.value},
    **{f"{kind}s?": {"type": kind.value} for kind in Type},
    r"to-?do": {"type": Type.TASK.value},
    r"personal|private": {"domain": HOME},
}
_CONTRAST = r",? not (?!done|needed)\S.*"  # "an idea, not a task"
_GLUE = frozenset("a an the and it it's is due for to on at by one thing item related actually really just".split())


def read_values(target: str, words: str, now: datetime, config: Config) -> Edit | None:
    """An edit that gives the target these values; None if the words hold anything else."""
    words = re.sub(_CONTRAST, "", words.strip(), flags=re.IGNORECASE)
    edit = Edit(target=target)
    if when := find_when(words, now, config.date_order):
        edit, words = replace(edit, date_phrase=words), when.rest
    domains: dict[str, dict[str, Any]] = {re.escape(domain): {"domain": domain} for domain in config.domains}
    for pattern, label in (domains | _LABELS).items():
        words, count = re.subn(rf"(?<!\w)(?:{pattern})(?!\w)", "", words, count=1, flags=re.IGNORECASE)
        edit = replace(edit, **label) if count else edit
    is_all_read = set(re.findall(r"[^\s,-]+", words.lower())) <= _GLUE
    return edit if is_all_read and edit != Edit(target=target) else None
