"""The buttons that act on a table's selected rows."""

from typing import Any

import streamlit as st

from third_brain.interfaces.dashboard import edits, parts
from third_brain.interfaces.dashboard.table import Table
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import thoughts as stored
from third_brain.thought import Filter, Status


class Bulk:
    def __init__(self, visit: Visit, table: Table) -> None:
        self._visit = visit
        self._table = table
        self._style: dict[str, Any] = {"disabled": not table.selected, "size": "small"}

    def select_all(self) -> None:
        chosen = len(self._table.selected)
        st.button(
            f"{chosen:,} selected" if chosen else "Select all",
            key=f"select-{'none' if chosen else 'all'}",
            icon=":material/close:" if chosen else ":material/select_all:",
            size="small",
            width=130,
            on_click=self._table.select_none if chosen else self._table.select_all,
        )

    def approve(self) -> None:
        """Only what is in Review, so that it reopens nothing."""
        waiting = Filter(statuses=(Status.REVIEW,), seq_ids=tuple(self._table.selected))
        is_waiting = bool(waiting.seq_ids and stored.count(self._visit.database, waiting))
        style: dict[str, Any] = self._style | {"disabled": not is_waiting}
        st.button("Approve", key="approve", icon=":material/thumb_up:", on_click=self._approve, **style)

    def set_status(self, label: str, verb: str, icon: str, status: Status) -> None:
        st.button(label, icon=icon, on_click=self._change, args=(verb,), kwargs={"status": status}, **self._style)

    def move_and_reschedule(self) -> None:
        parts.move_button(self._visit, "move", self._change, **self._style)
        parts.reschedule_button(self._visit, f"date-{self._table.key}", self._change, **self._style)

    def _approve(self) -> None:
        waiting = [thought for thought in self._table.selected_thoughts() if thought.status == Status.REVIEW]
        edits.change(self._visit, "Approved", waiting, status=Status.NEW)
        self._table.select_none()

    def _change(self, verb: str, **fields: object) -> None:
        edits.change(self._visit, verb, self._table.selected_thoughts(), **fields)
        self._table.select_none()
