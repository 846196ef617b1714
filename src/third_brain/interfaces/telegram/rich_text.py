"""Formatted messages as plain text that loses no word and no address."""

from collections.abc import Sequence
from typing import Any

from third_brain.interfaces.telegram.updates import Json

_WORDS = ("summary", "text", "alternative_text", "expression", "blocks", "items", "cells", "caption", "credit")
_STACKED = ("blocks", "items")


def with_addresses(text: str, entities: Sequence[Json]) -> str:
    """Puts the address behind linked words after them. Entities count in UTF-16 units."""
    units = text.encode("utf-16-le", "surrogatepass")
    links = [
        (entity["offset"] + entity["length"], entity["url"]) for entity in entities if entity["type"] == "text_link"
    ]
    for end, address in sorted(links, reverse=True):
        units = units[: 2 * end] + f" ({address})".encode("utf-16-le", "surrogatepass") + units[2 * end :]
    return units.decode("utf-16-le", "ignore")


def flatten(node: Any) -> str:
    """The words of a rich message, or of any block or span in it. Unknown kinds give whatever words they hold."""
    if isinstance(node, list):
        return "".join(map(flatten, node))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    words = "\n".join(filter(None, (_field(name, node[name]) for name in _WORDS if node.get(name))))
    if node.get("url") and node["url"] != words:
        words += f" ({node['url']})"
    box = ("[x]" if node.get("is_checked") else "[ ]") if node.get("has_checkbox") else ""
    return " ".join(filter(None, (node.get("label"), box, words)))


def blocks_in(node: Any) -> list[Json]:
    """Every block of a rich message, however deep, for the photos and files among them."""
    inner = [block for name in _STACKED for block in node.get(name, ())]
    return [found for block in inner for found in (block, *blocks_in(block))]


def _field(name: str, value: Any) -> str:
    if name == "cells":
        return "\n".join(" | ".join(map(flatten, row)) for row in value)
    return "\n".join(filter(None, map(flatten, value))) if name in _STACKED else flatten(value)
