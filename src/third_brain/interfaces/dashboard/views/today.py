"""What is important, overdue, due today and coming, as in the briefing."""

import streamlit as st

from third_brain.interfaces.dashboard import parts, rows
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import Visit

_ROWS = 30
_ICONS = {
    "important": ":material/star:",
    "overdue": ":material/error:",
    "today": ":material/sunny:",
    "tomorrow": ":material/wb_twilight:",
    "passed": ":material/history:",
    "week": ":material/date_range:",
}


def show(visit: Visit) -> None:
    now = visit.core.now()
    agenda = visit.hold("agenda", lambda: visit.brain.routines.briefing.agenda(now, visit.length("agenda", _ROWS)))
    with st.container(key="column"):
        parts.heading("Today", f"{now:%A}, {now.day} {now:%B}")
        if not agenda.sections:
            parts.nothing_here("Nothing is due", "Tasks show up here as their dates come near.")
        for section in agenda.sections:
            icon = _ICONS.get(section.name, ":material/checklist:")
            with st.card(plain(f"{section.title} · {section.total:,}"), icon=icon, height="content"):
                rows.to_do(visit, [it.seq_id for it in section.thoughts], section.name, rows.put_off_button)
                if section.more and section.name == "overdue":
                    label, icon = f"All {section.total:,} under Thoughts", ":material/arrow_forward:"
                    st.button(label, icon=icon, type="tertiary", on_click=setattr, args=(visit, "wants_overdue", True))
                elif section.more:
                    parts.more_button(visit, "agenda", f"{section.more:,} more", section.name)
        if agenda.idea:
            with st.card("An idea to revisit", icon=":material/lightbulb:", height="content"):
                rows.show(visit, [agenda.idea], "idea")
