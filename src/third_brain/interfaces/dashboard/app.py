"""The pages, and the frame around them."""

import logging
from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.navigation.page import Page

from third_brain.brain import Brain
from third_brain.errors import ThirdBrainError
from third_brain.interfaces.dashboard import detail, pulse
from third_brain.interfaces.dashboard.markup import TEMPLATES, plain, render
from third_brain.interfaces.dashboard.views import (
    areas,
    chat,
    facts,
    graph,
    importing,
    insights,
    lists,
    review,
    thoughts,
    today,
    wiki,
)
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.masking import mask_secrets

_ERROR_ICON = ":material/error:"
_LOGO = str(TEMPLATES / "logo.svg")


def show(brain: Brain) -> None:
    st.set_page_config("Third Brain", _LOGO, layout="wide")
    st.logo(render("wordmark.svg"), size="large")
    st.html(TEMPLATES / "style.css")
    visit = Visit.current(brain)
    with st.container(key="unseen"):
        st.html(render("single_clicks.html"), unsafe_allow_javascript=True)
        pulse.start(visit)
    try:
        pages = _pages(visit)
        page = st.navigation(pages, position="top")
        is_first_sight = visit.page is None and not page.url_path
        visit.turn_to(page.url_path)
        if is_first_sight and visit.is_brain_empty:
            st.switch_page(next(it for it in pages[""] if it.url_path == "chat"))
        if visit.wants_overdue and page.url_path:
            st.switch_page(pages[""][0])
        if visit.is_on_phone:
            _shortcuts(pages[""][:5])
        page.run()
        pulse.show_reminders(visit)
        detail.show_with_outcome(visit)
        if page.url_path == "chat":
            chat.await_replies(visit)
    except ThirdBrainError as error:
        st.error(plain(mask_secrets(str(error))), icon=_ERROR_ICON)
    st.html(render("logout.html"))


def show_failure(error: Exception) -> bool:
    logging.getLogger(__name__).error("A page failed", exc_info=error)
    st.error("Something went wrong. The details are in log/dashboard.log, in the brain's home.", icon=_ERROR_ICON)
    return True


def _shortcuts(pages: list[Page]) -> None:
    """On a phone Streamlit folds the menu away, so the daily pages get a row of their own."""
    with st.container(horizontal=True, wrap=False, gap=None, horizontal_alignment="distribute", key="shortcuts"):
        for page in pages:
            st.page_link(page)


def _pages(visit: Visit) -> dict[str, list[Page]]:
    def page(name: str, icon: str, view: Callable[[Visit], None], count: int = 0) -> Page:
        title = f"{name} · {count:,}" if count else name
        return st.Page(partial(view, visit), title=title, icon=f":material/{icon}:", url_path=name.lower())

    return {
        "": [
            st.Page(partial(thoughts.show, visit), title="Thoughts", icon=":material/table_rows:", default=True),
            page("Today", "sunny", today.show),
            page("Lists", "checklist", lists.show),
            page("Review", "inbox", review.show, sum(review.waiting(visit).values())),
            page("Chat", "chat_bubble", chat.show),
            page("Insights", "bar_chart", insights.show),
            page("Import", "upload", importing.show),
        ],
        "Knowledge": [
            page("Wiki", "menu_book", wiki.show),
            page("Graph", "hub", graph.show),
            page("Areas", "dashboard", areas.show),
            page("Facts", "badge", facts.show),
        ],
    }
