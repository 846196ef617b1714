"""The Thoughts page's filters. They live in the address, so a reload or a bookmark keeps them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import thoughts as stored
from third_brain.thought import Filter, Status, Type, overdue_on

PAGE = "page"
_ORDERS: dict[stored.Order, str] = {"newest": "Newest first", "oldest": "Oldest first", "due": "Due soonest"}
_CLEARED: dict[str, object] = {
    **{key: [] for key in ("statuses", "domains", "types", "topics")},
    "due_from": None,
    "due_to": None,
    "overdue": False,
    "important": False,
}


def search_box() -> str:
    hint = "Search by meaning, by keyword or by number"
    return str(
        st.text_input("Search", type="search", placeholder=hint, label_visibility="collapsed", **_bound("search"))
    ).strip()


def sidebar(visit: Visit, domains_in_use: Iterable[str]) -> tuple[Filter, stored.Order]:
    domains = dict.fromkeys([*visit.core.config.domains, *sorted(domains_in_use)])
    with st.sidebar:
        is_overdue = st.toggle("Overdue", **_bound("overdue"))
        is_important = st.toggle("Important", **_bound("important"))
        statuses = _choice("Status", "statuses", Status)
        chosen_domains = _choice("Domain", "domains", domains)
        types = _choice("Type", "types", Type)
        known_topics = stored.common_topics(visit.database, limit=200)
        topics = st.multiselect("Topic", known_topics, placeholder="Any", accept_new_options=True, **_bound("topics"))
        due_from, due_to = (
            st.date_input(label, None, format=parts.date_format(visit), **_bound(key))
            for label, key in (("Due from", "due_from"), ("Due until", "due_to"))
        )
        order = st.selectbox("Order", list(_ORDERS), format_func=_ORDERS.__getitem__, **_bound("order"))
        where = Filter(
            statuses=statuses,
            domains=chosen_domains,
            types=types,
            topics=tuple(topics),
            due_from=due_from,
            due_to=due_to,
            is_important=is_important or None,
        )
        if is_overdue:
            where = _narrowed(where, overdue_on(visit.today))
        if where != Filter():
            st.button("Clear filters", type="tertiary", icon=":material/filter_alt_off:", on_click=_clear)
    return where, order


def reset(**chosen: object) -> None:
    """Only before the page is drawn."""
    st.session_state.update(_CLEARED | {"search": "", PAGE: 1} | chosen)


def _narrowed(where: Filter, overdue: Filter) -> Filter:
    def in_both(chosen: tuple[str, ...], allowed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(it for it in allowed if it in chosen or not chosen) or ("",)  # an empty one would allow all

    return replace(
        overdue,
        statuses=in_both(where.statuses, overdue.statuses),
        types=in_both(where.types, overdue.types),
        domains=where.domains,
        topics=where.topics,
        is_important=where.is_important,
        due_from=where.due_from,
        due_to=min(filter(None, (where.due_to, overdue.due_to))),
    )


def _choice(label: str, key: str, options: Iterable[str]) -> tuple[str, ...]:
    names = list(map(str, options))
    return tuple(st.pills(label, names, selection_mode="multi", format_func=plain, wrap=True, **_bound(key)))


def _bound(key: str) -> dict[str, Any]:
    return {"key": key, "bind": "query-params", "persist_state": "session", "on_change": _to_first_page}


def _to_first_page() -> None:
    st.session_state[PAGE] = 1


def _clear() -> None:
    st.session_state.update(_CLEARED)
    _to_first_page()
