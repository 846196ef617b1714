"""What is overdue, due today and coming, as in the briefing."""

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import Visit

_MOST_ROWS = 30
_ICONS = {
    "overdue": ":material/error:",
    "today": ":material/sunny:",
    "tomorrow": ":material/wb_twilight:",
    "passed": ":material/history:",
    "week": ":material/date_range:",
}


def show(visit: Visit) -> None:
    now = visit.core.now()
    agenda = visit.brain.routines.briefing.agenda(now, lines=_MOST_ROWS)
    with st.container(key="column"):
        parts.heading("Today", f"{now:%A}, {now.day} {now:%B}")
        if not agenda.sections:
            parts.nothing_here("Nothing is due", "Tasks show up here as their dates come near.")
        for section in agenda.sections:
            icon = _ICONS.get(section.name, ":material/checklist:")
            with st.card(plain(f"{section.title} · {section.total:,}"), icon=icon, height="content"):
                parts.thought_rows(visit, section.thoughts, section.name, can_complete=True)
                if section.more:
                    st.caption(f"And {section.more:,} more, under Thoughts.")
        if agenda.idea:
            with st.card("An idea to revisit", icon=":material/lightbulb:", height="content"):
                parts.thought_rows(visit, [agenda.idea], "idea")
