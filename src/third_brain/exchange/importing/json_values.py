"""Reading JSON a value at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any

import ijson

from third_brain.errors import InvalidInput
from third_brain.exchange.importing.entries import Entry

DEEPEST = 200

_TOO_DEEP = f"Its JSON is nested more than {DEEPEST} deep, which no export is."
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_LONE_SURROGATE = re.compile(rb"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_LONGEST_ESCAPE = len(r"\ud83e\uddfa")


class _WithoutHalfCharacters:
    """Chats that were cut in the middle of an emoji hold half of one, at which ijson gives up on the whole file."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream

    def read(self, size: int) -> bytes:
        chunk = bytearray(self._stream.read(size).encode())
        while b"\\" in chunk[-_LONGEST_ESCAPE:] and (more := self._stream.read(256)):
            chunk += more.encode()
        return _LONE_SURROGATE.sub(rb"\1", chunk)


def items(entry: Entry, noun: str) -> Iterator[tuple[str, Any]]:
    """The members of a top-level array, or else each top-level value, with its place."""
    prefix = "item" if entry.head.lstrip().startswith(b"[") else ""
    for number, item in enumerate(ijson.items(events(entry), prefix), 1):
        yield f"{noun} {number}", item


def events(entry: Entry) -> Iterator[tuple[str, str, Any]]:
    with entry.open() as stream:
        try:
            yield from _parsed(_WithoutHalfCharacters(stream))
        except ijson.JSONError as error:
            cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
            raise InvalidInput(
                f"Its JSON is damaged or cut short ({cause.splitlines()[0].rstrip('.')}). Export it again."
            ) from None


def opening_keys(entry: Entry) -> set[str]:
    """The first object's own keys, as far as the file's head shows them."""
    keys = set()
    # In JSON Lines, one line that is too deep must not cost the others.
    with suppress(ijson.JSONError, UnicodeError, *([] if entry.suffix == ".json" else [InvalidInput])):
        for prefix, event, value in _parsed(entry.head):
            if prefix in ("", "item") and event == "end_map":
                break
            if prefix in ("", "item") and event == "map_key":
                keys.add(value)
    return keys


def numbered_lines(entry: Entry) -> Iterator[tuple[str, str]]:
    return ((f"line {number}", line) for number, line in enumerate(entry.lines(), 1) if line.strip())


def parse(line: str) -> Any:
    try:
        return json.loads(line.strip().lstrip("\ufeff").removesuffix(","), strict=False)
    except json.JSONDecodeError as error:
        raise InvalidInput(f"It is not valid JSON: {error.msg}, column {error.colno}.") from None
    except RecursionError:
        raise InvalidInput(_TOO_DEEP) from None


def _parsed(source: bytes | _WithoutHalfCharacters) -> Iterator[tuple[str, str, Any]]:
    """Depth is checked before ijson spells out each value's path, which takes memory by the square of it."""
    yield from ijson.parse(_not_too_deep(ijson.basic_parse(source, use_float=True, multiple_values=True)))


def _not_too_deep(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    depth = 0
    for event in events:
        depth += _STEPS.get(event[0], 0)
        if depth > DEEPEST:
            raise InvalidInput(_TOO_DEEP)
        yield event
