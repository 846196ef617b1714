"""How thoughts and moments are named on a page."""

from collections.abc import Sequence
from datetime import datetime

from third_brain.display import calendar_day
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.text import counted, excerpt
from third_brain.thought import Thought


def title_of(thought: Thought, length: int) -> str:
    is_titled = thought.content.startswith("# ")  # an imported note, best known by its title
    return excerpt(thought.content[2:].partition("\n")[0] if is_titled else thought.content, length)


def named(thoughts: Sequence[Thought]) -> str:
    """Such as "#7 “Oil the gate”", or "12 thoughts"."""
    count, last = len({thought.seq_id for thought in thoughts}), thoughts[-1]
    return f"#{last.seq_id} “{title_of(last, 50)}”" if count == 1 else counted(count, "thought")


def moment_text(visit: Visit, moment: datetime) -> str:
    local = visit.core.now(moment)
    return f"{calendar_day(local.date(), visit.today)}, {local:%H:%M}"
