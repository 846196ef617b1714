"""Changing a thought's words and items. Each function returns fields for `Editor.stage`."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from third_brain.errors import InvalidInput
from third_brain.masking import gives_away
from third_brain.thought import CURRENT, OPEN, Item, Status, Thought, default_title


def with_consequences(thought: Thought, fields: Mapping[str, Any]) -> dict[str, Any]:
    """A title and items come from the words that they were read in. A thought is Done when all its items are."""
    implied: dict[str, Any] = {}
    if fields.get("content", thought.content) != thought.content:
        kept = [item for item in thought.items if item.text.lower() in fields["content"].lower()]
        implied = {"title": "", "items": kept, "is_itemised": None}
        fields = _without_bare_secrets(fields)
    was_done = bool(thought.items) and all(item.done for item in thought.items)
    if items := fields.get("items"):
        if all(item.done for item in items) and thought.is_open:
            implied["status"] = Status.DONE.value
            if thought.repeat:  # the next occurrence needs them all again
                return {**implied, **fields, "items": [replace(item, done=False) for item in items]}
        elif was_done and thought.status == Status.DONE and not all(item.done for item in items):
            implied["status"] = Status.NEW.value
    elif was_done and fields.get("status") in OPEN and not thought.is_open:
        implied["items"] = [replace(item, done=False) for item in thought.items]
    return {**implied, **fields}


def items_of(thought: Thought) -> list[Item]:
    """One that has none is its own item. Completing a thought ticks them all."""
    items = thought.items or [Item(thought.title)]
    return [replace(item, done=True) for item in items] if thought.status == Status.DONE else items


def places_of(thought: Thought, texts: Sequence[str]) -> set[int]:
    """Where the items with just these words are, in any letter case."""
    items = items_of(thought)
    own, wanted = [item.text.casefold() for item in items], [text.strip().casefold() for text in texts]
    if unknown := [text for text, folded in zip(texts, wanted, strict=True) if folded not in own]:
        known = ", ".join(f"“{item.text}”" for item in items)
        raise InvalidInput(f"#{thought.seq_id} has no item “{unknown[0]}”. Name one of {known}.")
    return {at for at, text in enumerate(own) if text in wanted}


def ticking(thought: Thought, places: Collection[int], *, done: bool = True) -> dict[str, Any]:
    """`places` count within `items_of`. Unticking reopens a thought that was Done."""
    if thought.status not in CURRENT:
        raise InvalidInput(f"#{thought.seq_id} is {thought.status}. Reopen it first.")
    before = items_of(thought)
    after = [replace(item, done=done) if at in places else item for at, item in enumerate(before)]
    if after == before:
        return {}
    if not thought.items:
        return {"status": (Status.DONE if done else Status.NEW).value}
    return {"items": after} | ({} if thought.is_open else {"status": Status.NEW.value})


def without_items(thought: Thought, places: Collection[int]) -> dict[str, Any]:
    """With none left it is cancelled."""
    left = [item for at, item in enumerate(thought.items) if at not in places]
    return {"items": left, **_listed(thought, left)} if left else {"status": Status.CANCELLED.value}


def with_items(thought: Thought, texts: Sequence[str]) -> dict[str, Any]:
    """The words gain them too, so that a search finds them. One that is there already is wanted again."""
    items = {item.text.lower(): item for item in thought.items or [Item(thought.title)] * bool(thought.list_name)}
    new = [text for text in texts if text.lower() not in items]
    listed = list((items | {text.lower(): Item(text) for text in texts}).values())
    content = ", ".join([thought.content.rstrip(". "), *new]) if new else thought.content
    return {"content": content, "items": listed, "title": thought.title, **_listed(thought, listed)}


def is_of_date(thought: Thought, old: str) -> bool:
    """Whether `old` stands only in the words of its date. There, "3" also names "3pm", and "14" the "14th"."""
    pattern = _whole(old, ending="(?:[ap]m|st|nd|rd|th)?")
    is_dated = bool(old) and any(pattern.search(phrase) for phrase in _date_words(thought))
    return is_dated and not _outside_date(thought, thought.content, old)


def amending(thought: Thought, old: str, new: str) -> dict[str, Any]:
    """`new` replaces one occurrence of `old`, outside the date if it can; where that is not found, it is added."""

    def found_in(text: str) -> re.Match[str] | None:
        return (_outside_date(thought, text, old) or _whole(old).search(text)) if old else None

    replaced = found_in(thought.content)

    def amended(text: str) -> str:
        if not replaced:
            return f"{text.rstrip('. ')} ({new})"
        return f"{text[: at.start()]}{new}{text[at.end() :]}" if (at := found_in(text)) else text

    holder = _holder(thought, replaced) if replaced else None if thought.items[1:] else 0
    items = [replace(it, text=amended(it.text)) if at == holder else it for at, it in enumerate(thought.items)]
    title = amended(thought.title) if thought.has_own_title else ""
    return {"content": amended(thought.content), "title": title, "items": items}


def _whole(words: str, ending: str = "") -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(words)}{ending}(?!\w)", re.IGNORECASE)


def _date_words(thought: Thought) -> Sequence[str]:
    dated_by = thought.details.get("dated_by")
    return dated_by.get("words", ()) if isinstance(dated_by, dict) else ()


def _is_within(found: re.Match[str], phrase: str) -> bool:
    return any(it.start() <= found.start() and found.end() <= it.end() for it in _whole(phrase).finditer(found.string))


def _outside_date(thought: Thought, text: str, old: str) -> re.Match[str] | None:
    dates = _date_words(thought)
    return next((it for it in _whole(old).finditer(text) if not any(_is_within(it, date) for date in dates)), None)


def _holder(thought: Thought, found: re.Match[str]) -> int | None:
    """The longest item that stands around these words; else the first to have them that a reader worded otherwise."""
    texts = {at: item.text for at, item in enumerate(thought.items) if found.re.search(item.text)}
    around = [at for at, text in texts.items() if _is_within(found, text)]
    reworded = (at for at, text in texts.items() if not _whole(text).search(thought.content))
    return max(around, key=lambda at: len(texts[at]), default=next(reworded, None))


def _without_bare_secrets(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A password is known by the word before it, which a title or an item may lack."""
    safe, content = dict(fields), fields["content"]
    if fields.get("title") and gives_away(fields["title"], content):
        safe["title"] = ""
    if fields.get("items"):
        safe["items"] = [item for item in fields["items"] if not gives_away(item.text, content)]
    return safe


def _listed(thought: Thought, items: Sequence[Item]) -> dict[str, Any]:
    """A list's title names its items, and a project's does not."""
    names = ", ".join(item.text for item in items)
    return {"title": default_title(f"{thought.list_name.capitalize()}: {names}")} if thought.list_name else {}
