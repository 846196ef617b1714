"""Every thought: filter, search, edit and export."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import downloads, parts
from third_brain.interfaces.dashboard.bulk import Bulk
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.table import PAGE_SIZE, Table
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import tallies
from third_brain.store import thoughts as stored
from third_brain.thought import HOME, WORK, Filter, Status, Thought, Type

_COLUMNS = ("number", "content", "status", "domain", "type", "target_date", "flags", "topics")
_ORDERS: dict[stored.Order, str] = {"newest": "Newest first", "oldest": "Oldest first", "due": "Due soonest"}
_FILTERS = ("statuses", "domains", "types", "topics", "due_from", "due_to")


def show(visit: Visit) -> None:
    everything = tallies.tally(visit.database)
    if not everything.total:
        parts.heading("Thoughts", "Everything you tell it is filed here.")
        parts.nothing_here("No thoughts yet", "Say one under Chat, or bring your notes in under Import.")
        return
    where, order = _sidebar(visit, everything.domains)
    parts.heading("Thoughts", "Double-click a cell to change it. Click a number to open its thought.")
    metrics = st.container()
    query = st.text_input(
        "Search",
        key="search",
        type="search",
        placeholder="Search by meaning, by keyword or by #number",
        label_visibility="collapsed",
    ).strip()
    found = _search(visit, query, where) if query else None
    if found is not None:
        where = replace(where, seq_ids=tuple(thought.seq_id for thought in found) or (0,))
    shown = everything if where == Filter() else tallies.tally(visit.database, where)
    with metrics:
        counts = {name: shown.domains[name] for name in (WORK, HOME)}
        parts.figures("thoughts", {"Shown": shown.total, **counts, "Review": shown.statuses[Status.REVIEW]})
    _table(visit, where, order, found, shown.total)


def _table(visit: Visit, where: Filter, order: stored.Order, found: list[Thought] | None, total: int) -> None:
    table = visit.keep("thoughts", lambda: Table(visit, "thoughts", _COLUMNS))
    pages, page_key = max(1, math.ceil(total / PAGE_SIZE)), f"page-{hash((where, order))}"
    offset = (min(st.session_state.get(page_key, 1), pages) - 1) * PAGE_SIZE
    one_page = partial(stored.page, visit.database, where, order=order, limit=PAGE_SIZE, offset=offset)
    table.load((where, order, offset), one_page if found is None else found.copy)
    if not table.rows:
        parts.nothing_here("Nothing matches", "Try other words, or fewer filters.")
        return
    with st.container(horizontal=True, gap="xsmall"):
        _actions(Bulk(visit, table))
    table.show()
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        downloads.csv_button(visit, where, total)
        if pages > 1:
            st.pagination(pages, key=page_key, max_visible_pages=5 if visit.is_on_phone else 7)


def _actions(bulk: Bulk) -> None:
    bulk.select_all()
    bulk.approve()
    bulk.set_status("Complete", "Completed", ":material/check:", Status.DONE)
    bulk.set_status("Cancel", "Cancelled", ":material/block:", Status.CANCELLED)
    bulk.move_and_reschedule()


def _search(visit: Visit, query: str, where: Filter) -> list[Thought]:
    if query.startswith("#") and query[1:].isdecimal() and len(query) < 19:
        return stored.page(visit.database, replace(where, seq_ids=(int(query[1:]),)), limit=1)
    results = visit.core.finder.search(query, where, limit=PAGE_SIZE, now=visit.core.now())
    if results.caveat:
        st.caption(plain(results.caveat))
    return [hit.thought for hit in results.hits if hit.is_relevant]


def _sidebar(visit: Visit, domains_in_use: Iterable[str]) -> tuple[Filter, stored.Order]:
    domains = dict.fromkeys([*visit.core.config.domains, *sorted(domains_in_use)])
    with st.sidebar:
        statuses = _choice("Status", "statuses", Status)
        chosen_domains = _choice("Domain", "domains", domains)
        types = _choice("Type", "types", Type)
        topics = st.multiselect(
            "Topic",
            stored.common_topics(visit.database, limit=200),
            key="topics",
            placeholder="Any",
            accept_new_options=True,
            persist_state="session",
        )
        due_from, due_to = (
            st.date_input(label, None, key=key, format=parts.date_format(visit), persist_state="session")
            for label, key in (("Due from", "due_from"), ("Due until", "due_to"))
        )
        order = st.selectbox("Order", list(_ORDERS), format_func=_ORDERS.__getitem__, key="order")
        where = Filter(
            statuses=statuses,
            domains=chosen_domains,
            types=types,
            topics=tuple(topics),
            due_from=due_from,
            due_to=due_to,
        )
        if where != Filter():
            st.button("Clear filters", type="tertiary", icon=":material/filter_alt_off:", on_click=_clear_filters)
    return where, order


def _choice(label: str, key: str, options: Iterable[str]) -> tuple[str, ...]:
    names = list(map(str, options))
    return tuple(
        st.pills(label, names, selection_mode="multi", format_func=plain, key=key, wrap=True, persist_state="session")
    )


def _clear_filters() -> None:
    st.session_state.update({key: None if key.startswith("due") else [] for key in _FILTERS})
