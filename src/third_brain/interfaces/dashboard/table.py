"""The editable table of thoughts.

Streamlit reports edits by row position, and repeats them all on each run. So positions are read against the rows
that this very grid was drawn with, each edit is saved once, and other rows get a new grid.
"""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from third_brain.editing.editor import field_of
from third_brain.errors import InvalidInput
from third_brain.interfaces.dashboard import columns, edits
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import thoughts as stored
from third_brain.thought import Filter, Thought

PAGE_SIZE = 100
_ROW_HEIGHT, _PHONE_ROW_HEIGHT = 36, 64
_MOST_HEIGHT = 540

Cell = tuple[int, str]  # a row's position and a column's name


class Table:
    def __init__(self, visit: Visit, name: str, column_names: Sequence[str]) -> None:
        self._visit = visit
        self._name = name
        self._column_names = column_names
        self._generation = 0
        self._edits: dict[Cell, Any] = {}  # those of the present grid that are dealt with
        self.selected: set[int] = set()  # on any page of the table
        self._where = Filter()
        self._query: object = None
        self._holds_rows = False
        self.rows: list[Thought] = []
        self.nearest: set[int] = set()  # the rows that a search shows for want of better

    @property
    def key(self) -> str:
        """A new visit gets a new grid, or it would take the edits that the browser still holds for new ones."""
        return f"{self._name}-grid-{self._visit.id}-{self._generation}"

    def selected_thoughts(self) -> list[Thought]:
        """Those in view are as they were drawn."""
        self.save_edits()  # a tick may arrive together with the click
        drawn = [thought for thought in self.rows if thought.seq_id in self.selected]
        others = tuple(self.selected - set(_numbers(drawn)))
        return [*drawn, *(stored.stream(self._visit.database, Filter(seq_ids=others)) if others else ())]

    def select_all(self) -> None:
        self.selected = set(stored.numbers(self._visit.database, self._where, "number"))
        self._renew()

    def select_none(self) -> None:
        self.selected = set()
        self._renew()

    def load(self, where: Filter, view: object, fetch: Callable[[], list[Thought]]) -> None:
        """Fetch a page of what matches. While cells are being edited and `view` is the same, rows keep their places."""
        query = (where, view)
        self.save_edits()
        if self._holds_rows and query == self._query:
            rows = stored.get(self._visit.database, _numbers(self.rows))
        else:
            rows = fetch()
        is_stale = _numbers(rows) != _numbers(self.rows) or any(
            name != columns.SELECTED and not _shows(rows[place], name, value)
            for (place, name), value in self._edits.items()
        )
        if is_stale:
            self._renew()
        if not self.selected <= set(_numbers(rows)):  # What the filters hide is not acted on.
            self.selected &= {*_numbers(rows), *stored.numbers(self._visit.database, where, "number")}
        self.rows, self._where, self._query = rows, where, query

    def show(self) -> None:
        visit = self._visit
        row_height = _PHONE_ROW_HEIGHT if visit.is_on_phone else _ROW_HEIGHT
        st.data_editor(
            self._frame(),
            key=self.key,
            on_change=self._on_report,
            column_config=columns.configure(visit, self.rows, f"{self.key}-open", self._open),
            hide_index=True,
            row_height=row_height,
            height=min(_ROW_HEIGHT + row_height * len(self.rows), _MOST_HEIGHT),
            placeholder="",
            alt="Thoughts. Double-click a cell to change it.",
        )
        self._holds_rows = False

    def save_edits(self) -> None:
        """Does nothing the second time."""
        reported = st.session_state.get(self.key, {}).get("edited_rows", {})
        cells = {(int(place), name): value for place, row in reported.items() for name, value in row.items()}
        fresh = {cell: value for cell, value in cells.items() if cell not in self._edits or self._edits[cell] != value}
        self._edits = cells
        if fresh:
            self._holds_rows = True
            self._save(fresh)

    def _on_report(self) -> None:
        """The grid also reports when it drops an edit that its data has caught up with. No row may move then."""
        self._holds_rows = True
        self.save_edits()

    def _save(self, cells: dict[Cell, Any]) -> None:
        changes: list[edits.Edit] = []
        for (place, name), value in cells.items():
            thought = self.rows[place]
            if name == columns.SELECTED:
                (self.selected.add if value else self.selected.discard)(thought.seq_id)
                continue
            with self._visit.trying():
                if name == "content" and columns.is_cut_short(thought, self._visit.is_on_phone):
                    raise InvalidInput(f"#{thought.seq_id} is too long to edit in the table. Open it to edit it.")
                changes.append(([thought], {name: value or [] if name == "topics" else value}))
        edits.change_each(self._visit, "Saved", changes)

    def _open(self) -> None:
        if click := st.session_state.get(f"{self.key}-open"):
            self._holds_rows = True
            self._visit.open(self.rows[click["row"]].seq_id)

    def _renew(self) -> None:
        self._generation += 1
        self._edits = {}

    def _frame(self) -> pd.DataFrame:
        ticks = [thought.seq_id in self.selected for thought in self.rows]
        cells = {name: columns.cells(self._visit, name, self.rows, self.nearest) for name in self._column_names}
        return pd.DataFrame({columns.SELECTED: ticks, **cells}).set_axis(_numbers(self.rows))


def _numbers(thoughts: Sequence[Thought]) -> list[int]:
    return [thought.seq_id for thought in thoughts]


def _shows(thought: Thought, name: str, value: object) -> bool:
    """Whether an edited cell still says what is stored. Dates are reported as text."""
    return str(field_of(thought, name) or "") == str(value or "")
