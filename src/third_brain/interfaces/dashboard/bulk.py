"""The buttons that act on a table's selected rows."""

from typing import Any

import streamlit as st

from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.parts import date_format
from third_brain.interfaces.dashboard.table import Table
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.thought import Status


class Bulk:
    def __init__(self, visit: Visit, table: Table) -> None:
        self._visit = visit
        self._table = table
        self._style: dict[str, Any] = {"disabled": not table.selected, "size": "small"}

    def select_all(self) -> None:
        chosen = len(self._table.selected)
        st.button(
            f"{chosen} selected" if chosen else "Select all",
            key="select-all",
            icon=":material/close:" if chosen else ":material/select_all:",
            size="small",
            width=120,
            on_click=self._table.select,
            args=([] if chosen else self._table.rows,),
        )

    def approve(self) -> None:
        """Only what is in Review, so that it reopens nothing."""
        is_waiting = any(thought.status == Status.REVIEW for thought in self._table.selected)
        style: dict[str, Any] = self._style | {"disabled": not is_waiting}
        st.button("Approve", key="approve", icon=":material/thumb_up:", on_click=self._approve, **style)

    def set_status(self, label: str, verb: str, icon: str, status: Status) -> None:
        st.button(label, icon=icon, on_click=self._change, args=(verb,), kwargs={"status": status}, **self._style)

    def move(self) -> None:
        st.menu_button(
            "Move to",
            list(self._visit.core.config.domains),
            key="move",
            icon=":material/drive_file_move:",
            format_func=plain,
            on_click=lambda: self._change("Moved", domain=st.session_state["move"]),
            **self._style,
        )

    def reschedule(self) -> None:
        # Its key changes with the grid's, which closes it after use.
        with st.popover("Reschedule", key=f"date-{self._table.key}", icon=":material/event:", **self._style):
            st.date_input("New date", self._visit.today, key="new-date", format=date_format(self._visit))
            with st.container(horizontal=True):
                st.button(
                    "Set date",
                    type="primary",
                    on_click=lambda: self._change("Rescheduled", target_date=st.session_state["new-date"]),
                )
                st.button("No date", on_click=lambda: self._change("Cleared the date of", target_date=None))

    def _approve(self) -> None:
        self._table.save_edits()
        self._table.select([thought for thought in self._table.selected if thought.status == Status.REVIEW])
        self._change("Approved", status=Status.NEW)

    def _change(self, verb: str, **fields: object) -> None:
        self._table.save_edits()  # a tick may arrive together with the click
        self._visit.change(verb, [thought.seq_id for thought in self._table.selected], **fields)
        self._table.select([])
