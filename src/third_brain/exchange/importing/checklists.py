"""Tick boxes in a text, as a thought's items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from third_brain.masking import gives_away, mask_secrets
from third_brain.text import storable
from third_brain.thought import SHOPPING, Item, Thought

MOST_ITEMS = 500

_BOX = re.compile(r"[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]+\[(?P<mark>.)\][ \t]+(?P<text>\S.*)")
_FENCE = re.compile(r"[ \t>]*(`{3,}(?!.*`)|~{3,})")
# What the Obsidian Tasks plug-in adds to any line that is made or ticked.
_STAMP = re.compile(r"[✅➕]\ufe0f? ?\d{4}-\d\d-\d\d")
_LIST_TITLE = re.compile(r"(?P<shopping>shopping|grocery|groceries)(?: list)?|(?P<name>[^\W\d]+) list")


@dataclass(frozen=True)
class Box:
    mark: str
    text: str

    @property
    def is_ticked(self) -> bool:
        return self.mark in "xX"


def as_line(text: str, is_ticked: bool) -> str:
    return f"- [{'x' if is_ticked else ' '}] {text}"


def boxes_in(text: str) -> Iterator[Box]:
    """Outside code."""
    fence = ""
    for line in storable(text).splitlines():
        if found := _FENCE.match(line):
            fence = "" if fence and found[1].startswith(fence) else fence or found[1]
        elif not fence and (box := _BOX.match(line)):
            yield Box(box["mark"], box["text"].strip())


def fields(boxes: Sequence[Box], content: str, title: str = "") -> dict[str, Any]:
    """Its `items`, and the list that a title such as "Packing list" names."""
    items = [_as_item(box) for box in boxes if box.mark in " /xX"][:MOST_ITEMS]
    if items and mask_secrets(content) != content:
        items = [item for item in items if not gives_away(item.text, content)]
    if not items:
        return {}
    named = _LIST_TITLE.fullmatch(title.strip().lower())
    return {"items": items, **({"list_name": named["name"] or SHOPPING} if named else {})}


def with_own_ticks(items: Sequence[Item], stored: Thought) -> list[Item]:
    """What the owner ticked or unticked here stands, while the source's box is as it was."""
    before = set(map(_as_item, boxes_in(stored.content)))
    own = {item.text: item.done for item in stored.items if item not in before}
    return [replace(item, done=own.get(item.text, item.done)) if item in before else item for item in items]


def _as_item(box: Box) -> Item:
    return Item(" ".join(_STAMP.sub("", box.text).split()) or box.text, box.is_ticked)
