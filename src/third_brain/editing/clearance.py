"""When a Work thought may go to work: the Work address, a Work folder's hooks, a Work context file."""

import re
from collections.abc import Mapping
from typing import Any

from third_brain.thought import WORK, Origin, Thought

FIELD = "is_cleared_for_work"
_CHOICE = re.compile(r"\A\s*work\s*:|(?<!\S)#work(?![\w/-])", re.IGNORECASE)


def chooses_work(owners_words: str) -> bool:
    return bool(_CHOICE.search(owners_words))


def caption_chooses_work(details: Mapping[str, Any]) -> bool:
    """A forward's caption is its sender's."""
    return "forwarded_from" not in details and chooses_work(str(details.get("caption") or ""))


def after_change(thought: Thought, fields: Mapping[str, Any]) -> bool:
    """Setting the domain is the owner's choice, unless `fields` hold the clearance too, as a reader's guess must.

    A clearance is for the words that were cleared, so it does not pass to new ones.
    """
    if fields.get("domain", thought.domain) != WORK:
        return False
    if FIELD in fields:
        return bool(fields[FIELD])
    if "domain" in fields:
        return True
    if fields.get("content", thought.content) != thought.content:
        if thought.origin == Origin.FORWARDED and "caption" in fields:
            return caption_chooses_work({**thought.details, **fields})
        return thought.origin == Origin.SAID and chooses_work(fields["content"])
    return thought.is_cleared_for_work
