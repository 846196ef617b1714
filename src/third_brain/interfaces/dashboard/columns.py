"""The columns of the table of thoughts. An editable one is named after its field."""

from collections.abc import Callable, Container, Sequence
from datetime import date
from typing import Any

import pandas as pd
from streamlit import column_config as column

from third_brain.interfaces.dashboard.visit import Visit
from third_brain.interfaces.dashboard.wording import progress, title_of
from third_brain.text import excerpt
from third_brain.thought import Status, Thought, Type

SELECTED = "selected"
_LONGEST_CELL, _LONGEST_PHONE_CELL = 2000, 64
_STATUS_MARKS = {"New": "○", "Review": "◐", "Done": "✓", "Cancelled": "✕", "Retired": "→"}
_FLAG_COLOURS = {
    "nearest": "#9a78c2",
    "overdue": "#d9725b",
    "repeats": "#6584cf",
    "reminder": "#e0a03c",
    "default": "#8792a0",
}


def is_cut_short(thought: Thought, is_on_phone: bool) -> bool:
    return len(thought.content) > (_LONGEST_PHONE_CELL if is_on_phone else _LONGEST_CELL)


def cells(visit: Visit, name: str, thoughts: Sequence[Thought], nearest: Container[int]) -> "pd.Series[Any]":
    today, is_on_phone = visit.today, visit.is_on_phone
    # The type is given because a column of empty dates would otherwise lose it.
    return pd.Series(
        [_cell(name, thought, today, is_on_phone, thought.seq_id in nearest) for thought in thoughts],
        dtype="datetime64[s]" if name == "target_date" else None,
    )


def configure(visit: Visit, thoughts: Sequence[Thought], open_key: str, on_open: Callable[[], None]) -> dict[str, Any]:
    domains = list(dict.fromkeys([*visit.core.config.domains, *(thought.domain for thought in thoughts)]))
    topics = sorted({topic for thought in thoughts for topic in thought.topics})
    return {
        SELECTED: column.CheckboxColumn(" ", width=36, help="Select"),
        "number": column.ButtonColumn(
            "#", width=62, type="tertiary", alignment="left", help="Click to open", key=open_key, on_click=on_open
        ),
        "title": column.TextColumn("Thought", width=245, disabled=True),
        "content": column.TextColumn("Your words", width=230 if visit.is_on_phone else 155, required=True),
        "status": column.SelectboxColumn(
            "Status", width=88, options=list(map(str, Status)), format_func=_marked, required=True
        ),
        "domain": column.SelectboxColumn("Domain", width=76, options=domains, required=True),
        "type": column.SelectboxColumn("Type", width=70, options=list(map(str, Type)), required=True),
        "target_date": column.DateColumn("Due", width=112, format="ddd D MMM YYYY"),
        "time": column.TextColumn("Time", width=54, disabled=True, help="Open the thought to set it"),
        "flags": column.MultiselectColumn(
            " ", width=82, options=list(_FLAG_COLOURS), color=list(_FLAG_COLOURS.values()), disabled=True
        ),
        "topics": column.MultiselectColumn("Topics", width=96, options=topics, accept_new_options=True),
        "reason": column.TextColumn("Why it is here", width=300, disabled=True),
        "confidence": column.ProgressColumn("Confidence", width=100, format="%d", min_value=0, max_value=100),
    }


def _marked(status: object) -> str:
    return f"{_STATUS_MARKS[str(status)]} {status}"


def _cell(name: str, thought: Thought, today: date, is_on_phone: bool, is_nearest: bool) -> object:
    match name:
        case "number":
            return f"#{thought.seq_id}"
        case "title":
            return "★ " * thought.is_important + " · ".join(filter(None, (title_of(thought, 120), progress(thought))))
        case "content" if is_cut_short(thought, is_on_phone):
            return excerpt(thought.content, _LONGEST_PHONE_CELL if is_on_phone else 300)
        case "reason":
            return str(thought.details.get("reason") or "")
        case "time":
            return f"{thought.target_time:%H:%M}" if thought.target_time else ""
        case "flags" if is_nearest:
            return ["nearest"]
        case "flags":  # The column has room for one.
            raised = {
                "overdue": thought.is_overdue(today),
                "repeats": thought.repeat,
                "reminder": thought.remind_at,
                "default": thought.date_is_default,
            }
            return [flag for flag, is_raised in raised.items() if is_raised and thought.is_open][:1]
    return getattr(thought, name)
