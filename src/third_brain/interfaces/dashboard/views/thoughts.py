"""Every thought: filter, search, edit and export."""

import math
from dataclasses import replace
from functools import partial
from itertools import takewhile

import streamlit as st

from third_brain.interfaces.dashboard import downloads, filters, parts
from third_brain.interfaces.dashboard.bulk import Bulk
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.table import PAGE_SIZE, Table
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import tallies
from third_brain.store import thoughts as stored
from third_brain.thought import HOME, WORK, Filter, Status, Thought

_COLUMNS = ("number", "title", "content", "status", "domain", "type", "target_date", "time", "flags", "topics")
_MOST_NEAREST = 5


def show(visit: Visit) -> None:
    everything = tallies.tally(visit.database)
    if not everything.total:
        parts.heading("Thoughts", "Everything you tell it is filed here.")
        parts.nothing_here("No thoughts yet", "Say one under Chat, or bring your notes in under Import.")
        return
    if visit.wants_overdue:
        visit.wants_overdue = False
        filters.reset(overdue=True)
    where, order = filters.sidebar(visit, everything.domains)
    parts.heading("Thoughts", "Double-click a cell to change it. Click a number to open its thought.")
    metrics, table, found = st.container(), visit.keep("thoughts", lambda: Table(visit, "thoughts", _COLUMNS)), None
    table.nearest = set()
    if query := filters.search_box():
        matches, nearest = _search(visit, query, where)
        found, table.nearest = [*matches, *nearest], {thought.seq_id for thought in nearest}
        where = replace(where, seq_ids=tuple(thought.seq_id for thought in found) or (0,))
        if nearest and not matches:
            st.caption("Nothing matches closely. These are the nearest.")
    shown = everything if where == Filter() else tallies.tally(visit.database, where)
    with metrics:
        counts = {name: shown.domains[name] for name in (WORK, HOME)}
        parts.figures("thoughts", {"Shown": shown.total, **counts, "Review": shown.statuses[Status.REVIEW]})
    _table(visit, table, where, order, found, shown.total)


def _table(
    visit: Visit, table: Table, where: Filter, order: stored.Order, found: list[Thought] | None, total: int
) -> None:
    # The pager comes first, as it knows the page that the address names.
    body, foot = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with foot:
        offset = (_pager(visit, where, total) - 1) * PAGE_SIZE
    one_page = partial(stored.page, visit.database, where, order=order, limit=PAGE_SIZE, offset=offset)
    table.load(where, (order, offset), one_page if found is None else found.copy)
    with body:
        if not table.rows:
            parts.nothing_here("Nothing matches", "Try other words, or fewer filters.")
            return
        with st.container(horizontal=True, gap="xsmall"):
            _actions(Bulk(visit, table))
        table.show()


def _pager(visit: Visit, where: Filter, total: int) -> int:
    if total:
        downloads.csv_button(visit, where, total)
    if (pages := math.ceil(total / PAGE_SIZE)) <= 1:
        return 1
    count = st.empty()
    page = st.pagination(pages, key=filters.PAGE, bind="query-params", max_visible_pages=5, width=260)
    count.caption(f"Page {page:,} of {pages:,}", text_alignment="right")
    return page


def _actions(bulk: Bulk) -> None:
    bulk.select_all()
    bulk.approve()
    bulk.set_status("Complete", "Completed", ":material/check:", Status.DONE)
    bulk.set_status("Cancel", "Cancelled", ":material/block:", Status.CANCELLED)
    bulk.move_and_reschedule()


def _search(visit: Visit, query: str, where: Filter) -> tuple[list[Thought], list[Thought]]:
    """What matches, and what is only near."""
    number = query.removeprefix("#")
    is_number = number.isdecimal() and len(number) < 19
    numbered = stored.page(visit.database, replace(where, seq_ids=(int(number),)), limit=1) if is_number else []
    if is_number and query != number:
        return numbered, []
    results = visit.core.finder.search(query, where, limit=PAGE_SIZE - len(numbered), now=visit.core.now())
    if results.caveat:
        st.caption(plain(results.caveat))
    hits = [hit for hit in results.hits if hit.thought not in numbered]
    matches = [*numbered, *(hit.thought for hit in hits if hit.is_relevant)]
    leading = takewhile(lambda hit: not hit.is_relevant, [] if numbered else hits[:_MOST_NEAREST])
    return matches, [hit.thought for hit in leading]
