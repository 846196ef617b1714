"""People, projects, places and technologies, and how they are linked."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import charts, dreaming, parts, rows
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.knowledge.views import AREA, EntityKind, Graph
from third_brain.store import graph as stored
from third_brain.store.dreams import Row
from third_brain.text import counted

_NODES, _PHONE_NODES = 50, 20
_FIRST_THOUGHTS = 5
_MOST_CHOICES = 1000
_NO_ENTITY = "not a name"


def show(visit: Visit) -> None:
    knowledge = visit.brain.knowledge
    dreaming.heading(visit, "Graph", "Click a dot to see what is around it. Scroll to zoom, drag to move.")
    subject = _focused(visit)
    focus = subject["key"] if subject else None
    graph = knowledge.graph(focus, _PHONE_NODES if visit.is_on_phone else _NODES)
    if not graph.nodes and not focus:
        dreaming.nothing_yet("No graph yet")
        return
    names = {f"area:{area.id}": f"{area.name} (area)" for area in knowledge.areas()}
    names |= {f"entity:{it.key}": f"{it.name} ({it.kind})" for it in knowledge.entities(limit=_MOST_CHOICES)}
    names |= {node.id: f"{node.label} ({node.kind})" for node in graph.nodes if node.kind != "thought"}
    drawing, side = st.columns([5, 2], gap="medium")
    with drawing, st.container(border=True):
        key = f"graph-{focus}-{visit.opened}"
        st.echarts_chart(
            charts.network(graph, focus, aspect=0.8 if visit.is_on_phone else 1.4),
            key=key,
            height=440 if visit.is_on_phone else 620,
            on_select=partial(_follow, visit, graph, key),
            alt="A graph of your main areas, people, projects, places and technologies",
        )
    with side:
        st.selectbox(
            "Focus", list(names), None, lambda id: names.get(id, id), key="focus", placeholder="The whole brain"
        )
        if subject:
            _profile(visit, subject)
        _aliases(visit)


def _focused(visit: Visit) -> Row | None:
    """A name that was joined to another gives way to that one, and one that is gone to the whole brain."""
    if not (focus := st.session_state.get("focus")):
        return None
    if subject := stored.subject(visit.database, focus):
        return subject
    heirs = stored.called(visit.database, [focus.removeprefix("entity:")])
    st.session_state["focus"] = heir = f"entity:{heirs[0]['key']}" if heirs else None
    return stored.subject(visit.database, heir) if heir else None


def _follow(visit: Visit, graph: Graph, key: str) -> None:
    for group in st.session_state[key]["selection"]["selected"]:
        if group["data_type"] != "edge":
            node = graph.nodes[group["data_indices"][0]]
            if node.kind == "thought":
                visit.open(int(node.id.partition(":")[2]))
            else:
                st.session_state["focus"] = node.id


def _profile(visit: Visit, subject: Row) -> None:
    key, name = subject["key"], subject["title"]

    def set_kind() -> None:
        kind = st.session_state[f"kind-{key}"]
        with visit.trying():
            undo = visit.brain.knowledge.set_kind(name, None if kind == _NO_ENTITY else kind)
            visit.tell(f"Marked {name} as {kind}.", undo)

    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.text(counted(subject["size"], "thought"))
        if subject["kind"] != AREA:
            kinds = [*map(str, EntityKind), _NO_ENTITY]
            st.menu_button(plain(subject["kind"]), kinds, key=f"kind-{key}", size="small", on_click=set_kind)
    shown = stored.newest(visit.database, key, visit.length(key, _FIRST_THOUGHTS))
    rows.show(visit, shown, "profile")
    if subject["size"] > len(shown):
        parts.more_button(visit, key, f"{subject['size'] - len(shown):,} more")


def _aliases(visit: Visit) -> None:
    knowledge = visit.brain.knowledge

    def add() -> None:
        alias, name = st.session_state["alias"], st.session_state["alias-of"]
        join, part = partial(knowledge.set_alias, alias, name), partial(knowledge.remove_alias, alias)
        visit.clear_outcome()  # so that the list shows it
        visit.do(f"{alias} now means {name}.", join, part)

    with st.expander("Aliases", icon=":material/merge:", expanded=not st.session_state.get("focus")):
        st.caption("Two names for one person, thing or topic become one.")
        with st.form("aliases", border=False, clear_on_submit=True):
            st.text_input("When I write", key="alias", placeholder="k8s")
            st.text_input("I mean", key="alias-of", placeholder="Kubernetes")
            st.form_submit_button("Add alias", on_click=add)
        for number, it in enumerate(visit.hold("aliases", knowledge.aliases)):
            part, join = partial(knowledge.remove_alias, it.alias), partial(knowledge.set_alias, it.alias, it.name)
            remove = partial(visit.do, f"{it.alias} no longer means {it.name}.", part, join)
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"row-alias-{number}"):
                st.text(f"{it.alias} → {it.name}", width="stretch")
                parts.once_button(visit, f"alias-{it.alias}", "Remove", "Removed", remove, f"unalias-{it.alias}")
