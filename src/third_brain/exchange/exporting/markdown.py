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
            thought.stated_date and f"due {thought.stated_date}",
            thought.topics and f"topics: {', '.join(thought.topics)}",
        )
        about = " ".join(" · ".join(str(label) for label in labels if label).split())
        # In a quotation, a thought's own headings and open code fences end where it does.
        quoted = "\n".join(f"> {line}".rstrip() for line in inert_block(thought.content).splitlines())
        out.write(f"\n## #{thought.seq_id}\n\n{inert_lines(about)}\n\n{quoted}\n")
