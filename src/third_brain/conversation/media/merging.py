"""Putting an edit of a message together with what its thought has gained since."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from third_brain.thought import Item


def words(written: str, edited: str, present: str) -> str:
    """Both `edited` and `present` came from `written`. Where they change the same words, the edit is the newer."""
    if present == written:
        return edited
    base = _tokens(written)
    edits = _differences(base, _tokens(edited))
    later = [
        (start, end, text)
        for start, end, text in _differences(base, _tokens(present))
        if (start, end, text) not in edits and not any(max(start, a) < min(end, b) for a, b, _ in edits)
    ]
    merged, at = "", 0
    for start, end, text in sorted([*edits, *later], key=lambda it: it[:2]):
        merged, at = merged + "".join(base[at:start]) + text, max(at, end)
    return merged + "".join(base[at:])


def items(read: Sequence[str], present: Sequence[Item], once: Collection[str], written: str, merged: str) -> list[Item]:
    """Those read in the edit, less those taken off since, and with those added since. `once` are all it has had."""
    own = {item.text.lower(): item for item in present}
    gone = {text.lower() for text in once if _holds(written, text)} - own.keys()
    added = [it.text for it in present if _holds(merged, it.text) and not _holds(written, it.text)]
    texts = {text.lower(): text for text in (*read, *added) if text.lower() not in gone}
    return [replace(own.get(key, Item(text)), text=text) for key, text in texts.items()]


def _holds(text: str, part: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(part)}(?!\w)", text, re.IGNORECASE))


def _tokens(text: str) -> list[str]:
    return re.findall(r"\w+|\W", text.rstrip(". "))  # an addition takes the full stop's place


def _differences(base: Sequence[str], other: Sequence[str]) -> list[tuple[int, int, str]]:
    steps = SequenceMatcher(None, base, other).get_opcodes()
    return [(start, end, "".join(other[first:last])) for kind, start, end, first, last in steps if kind != "equal"]
