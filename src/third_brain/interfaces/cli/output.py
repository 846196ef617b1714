"""Printing for people and for programs."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from third_brain.display import due_text, heading
from third_brain.text import excerpt
from third_brain.thought import Thought

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_STATUS_STYLES = {"Review": "yellow", "Done": "green", "Cancelled": "dim", "Retired": "dim"}


def inert(text: str) -> str:
    """Stored text without the control characters that a terminal would obey."""
    return _CONTROL_CHARACTERS.sub("", text)


def print_text(text: str) -> None:
    print(inert(text))


def print_note(text: str) -> None:
    """For progress and caveats, which must stay out of piped output."""
    print(inert(text), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def print_table(thoughts: Sequence[Thought], today: date) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    labels = (Column(name, no_wrap=True) for name in ("Type", "Domain", "Status"))
    table = Table(
        Column("#", justify="right", no_wrap=True), Column("Thought", overflow="fold"), *labels, "Date", box=None
    )
    for thought in thoughts:
        table.add_row(
            str(thought.seq_id),
            Text(inert("❗ " * thought.is_important + excerpt(heading(thought), 200))),
            thought.type,
            Text(inert(thought.domain)),
            Text(thought.status, _STATUS_STYLES.get(thought.status, "")),
            Text(due_text(thought, today).removeprefix("due "), "red" if thought.is_overdue(today) else ""),
        )
    Console(width=None if sys.stdout.isatty() else 160).print(table)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """One line that is rewritten on a terminal; elsewhere, a line every few seconds."""
    is_terminal = sys.stderr.isatty()
    next_at = 0.0

    def show(line: str) -> None:
        nonlocal next_at
        if is_terminal:
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
        elif time.monotonic() >= next_at:
            print_note(line)
            next_at = time.monotonic() + 5

    try:
        yield show
    finally:
        if is_terminal:
            show("")
