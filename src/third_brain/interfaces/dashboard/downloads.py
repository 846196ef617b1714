"""Taking the filtered thoughts away."""

import io
from functools import partial

import streamlit as st

from third_brain.exchange.exporting.rows import write_csv
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.thought import Filter


def csv_button(visit: Visit, where: Filter, total: int) -> None:
    """The file holds every match, not just the page, and is made only when it is asked for."""
    st.download_button(
        f"Download {total:,} as CSV",
        partial(_csv, visit.database, where),
        f"thoughts-{visit.today}.csv",
        "text/csv",
        key="csv",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )


def _csv(database: Database, where: Filter) -> bytes:
    out = io.StringIO(newline="")
    write_csv(thoughts.stream(database, where), out)
    return out.getvalue().encode()
