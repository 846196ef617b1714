"""The areas that thoughts cluster into."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import charts, dreaming, parts, rows
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.knowledge.views import Area, AreaState
from third_brain.text import counted

_VISIBLE_ROWS = 15
_MOST_NOVEL = 5
_FIRST_THOUGHTS = 8


def show(visit: Visit) -> None:
    dreaming.heading(visit, "Areas", "What your thoughts are about, each sized by its share of the brain.")
    areas = visit.brain.knowledge.areas(with_ignored=True)
    if not areas:
        dreaming.nothing_yet("No areas yet")
        return
    current = [area for area in areas if area.state != AreaState.IGNORED]
    drawn = [area for area in current if area.parent_id is None or not visit.is_on_phone]
    st.echarts_chart(charts.treemap(drawn), height=400, alt="A treemap of the areas by their share of the brain")
    listing, side = st.columns([3, 2], gap="medium")
    with listing:
        chosen = _choose(areas)
        if proposed := [area for area in areas if area.state == AreaState.PROPOSED]:
            approve = (f"Approved {counted(len(proposed), 'area')}.", partial(_approve_all, visit, proposed))
            st.button(f"Approve all {len(proposed)} proposed", size="small", on_click=visit.do, args=approve)
    with side, st.container(border=True):
        _area(visit, chosen, current)
    if novel := visit.brain.knowledge.novel_thoughts(_MOST_NOVEL):
        with listing, st.card("Unlike anything else", icon=":material/auto_awesome:", height="content"):
            rows.show(visit, novel, "novel")


def _choose(areas: list[Area]) -> Area:
    """The table has a button a row, as a selection would stay on its position when the rows move."""
    nested = [
        area
        for top in sorted((area for area in areas if area.parent_id is None), key=_is_ignored)
        for area in (top, *(part for part in areas if part.parent_id == top.id))
    ]

    def choose() -> None:
        st.session_state["area"] = nested[st.session_state["area-click"]["row"]].id

    column = st.column_config
    st.dataframe(
        [
            {
                "Area": area.name if area.parent_id is None else f"  ↳ {area.name}",
                "State": area.state,
                "Thoughts": area.size,
                "Time": _duration(area.minutes),
                "Recency": area.recency,
                "Share": area.share * 100,
            }
            for area in nested
        ],
        column_config={
            "Recency": column.ProgressColumn(format="%.2f", min_value=0, max_value=1, width=100),
            "Share": column.NumberColumn(format="%.1f%%"),
            "Area": column.ButtonColumn(
                "Area (click to open)", type="tertiary", alignment="left", key="area-click", on_click=choose
            ),
        },
        height="content" if len(nested) <= _VISIBLE_ROWS else 540,
        alt="Areas",
    )
    waiting = (area for area in nested if area.state == AreaState.PROPOSED)
    chosen = next((area for area in nested if area.id == st.session_state.get("area")), None) or next(
        waiting, nested[0]
    )
    st.session_state["area"] = chosen.id  # or approving it would put the next one under the pointer
    return chosen


def _area(visit: Visit, area: Area, current: list[Area]) -> None:
    knowledge = visit.brain.knowledge
    st.html(render("area.html", area=area, time=_duration(area.minutes)))
    approve = (f"Approved {area.name}.", partial(knowledge.approve_area, area.id))
    ignore = (f"Ignoring {area.name}.", partial(knowledge.ignore_area, area.id))
    with st.container(horizontal=True, gap="xsmall"):
        _state_button(visit, area, "Approve", AreaState.APPROVED, approve)
        with st.popover("Rename", size="small"):
            name = st.text_input("Name", area.name, key=f"name-{area.id}")
            if st.button("Rename", key="rename", type="primary"):
                visit.do(f"Renamed {area.name}.", partial(knowledge.rename_area, area.id, name))
                st.rerun()
        with st.popover("Merge", size="small", key=f"merging-{area.id}"):
            others = {other.id: other.name for other in current if other.id != area.id}
            into = st.selectbox("Into", list(others), None, others.__getitem__, key=f"into-{area.id}", width=260)
            merge = partial(_merge, visit, area, into or 0, others.get(into or 0, ""))
            parts.once_button(visit, f"area-{area.id}", "Merge", "Merged", merge, f"merge-{area.id}", disabled=not into)
        _state_button(visit, area, "Ignore", AreaState.IGNORED, ignore)
    shown = knowledge.area_thoughts(area.id, visit.length(f"area-{area.id}", _FIRST_THOUGHTS))
    rows.show(visit, shown, "area")
    if area.size > len(shown):
        parts.more_button(visit, f"area-{area.id}", f"{area.size - len(shown):,} more")


def _state_button(visit: Visit, area: Area, label: str, state: AreaState, action: tuple[object, ...]) -> None:
    """It stays when it has done its work, so that no other takes its place."""
    is_so = area.state == state
    label, key = state.capitalize() if is_so else label, f"{state}-{area.id}"
    st.button(label, key=key, size="small", disabled=is_so, on_click=visit.do, args=action)


def _merge(visit: Visit, area: Area, into_id: int, into_name: str) -> None:
    visit.tell(f"Merged {area.name} into {into_name}.", visit.brain.knowledge.merge_areas(area.id, into_id))
    st.session_state["area"] = into_id


def _approve_all(visit: Visit, areas: list[Area]) -> None:
    for area in areas:
        visit.brain.knowledge.approve_area(area.id)


def _is_ignored(area: Area) -> bool:
    return area.state == AreaState.IGNORED


def _duration(minutes: float) -> str:
    return f"{minutes:.0f} min" if minutes < 90 else f"{minutes / 60:,.1f} h"
