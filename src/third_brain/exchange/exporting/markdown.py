"""One Markdown document with every thought, for reading."""

from collections.abc import Iterable
from typing import TextIO
from zoneinfo import ZoneInfo

from third_brain.exchange.exporting.markup import inert_block, inert_lines
from third_brain.thought import Thought


def write_markdown(thoughts: Iterable[Thought], zone: ZoneInfo, out: TextIO) -> None:
    out.write("# Third Brain\n")
    for thought in thoughts:
        labels = (
            f"{thought.type}, {thought.domain}, {thought.status}",
            f"saved {thought.created_at.astimezone(zone):%Y-%m-%d %H:%M}",
            thought.stated_date and f"{'event on' if thought.is_event else 'due'} {thought.stated_date}",
            thought.is_important and "important",
            thought.list_name and f"list: {thought.list_name}",
            thought.topics and f"topics: {', '.join(thought.topics)}",
        )
        about = _line(" · ".join(str(label) for label in labels if label))
        title = f" {_line(thought.title)}" if thought.has_own_title else ""
        # In a quotation, a thought's own headings and open code fences end where it does.
        quoted = "\n".join(f"> {line}".rstrip() for line in inert_block(thought.content).splitlines())
        items = "\n".join(f"- [{'x' if item.done else ' '}] {_line(item.text)}" for item in thought.items)
        remarks = (f"Remark: {_line(remark)}" for remark in thought.remarks)
        parts = (f"## #{thought.seq_id}{title}", about, quoted, items, *remarks)
        out.writelines(f"\n{part}\n" for part in parts if part)


def _line(text: str) -> str:
    return inert_lines(" ".join(text.split()))
