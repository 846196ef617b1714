"""A message for the owner, as every channel understands it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # "verb:argument", at most 64 bytes; pressing it sends a Message with this action


Keyboard = tuple[tuple[Button, ...], ...]


def keyboard_from_json(rows: list[list[Mapping[str, Any]]]) -> Keyboard:
    return tuple(tuple(Button(**button) for button in row) for row in rows)


@dataclass(frozen=True, kw_only=True)
class Notice:
    """Something said unasked, such as a reminder. `text` is plain: no channel reads it as markup."""

    text: str
    buttons: Keyboard = ()
    seq_ids: tuple[int, ...] = ()  # the thoughts it shows, so that a reply to it can change them
    is_silent: bool = False
