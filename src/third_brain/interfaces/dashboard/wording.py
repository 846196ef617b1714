"""How thoughts and moments are named on a page."""

from collections.abc import Sequence
from datetime import datetime

from third_brain.display import calendar_day
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.text import counted, excerpt
from third_brain.thought import Thought


def title_of(thought: Thought, length: int) -> str:
    has_heading = thought.title.startswith("# ") and thought.content.startswith("# ")  # an imported note
    return excerpt(thought.content[2:].partition("\n")[0] if has_heading else thought.title, length)


def progress(thought: Thought) -> str:
    """Such as "2/5", for a thought of several items."""
    return f"{sum(item.done for item in thought.items)}/{len(thought.items)}" if thought.items[1:] else ""


def named(thoughts: Sequence[Thought]) -> str:
    """Such as "#7 “Oil the gate”", or "12 thoughts"."""
    count, last = len({thought.seq_id for thought in thoughts}), thoughts[-1]
    return f"#{last.seq_id} “{title_of(last, 50)}”" if count == 1 else counted(count, "thought")


def moment_text(visit: Visit, moment: datetime) -> str:
    local = visit.core.now(moment)
    return f"{calendar_day(local.date(), visit.today)}, {local:%H:%M}"
