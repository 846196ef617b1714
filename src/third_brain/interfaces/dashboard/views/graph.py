"""People, projects, places and technologies, and how they are linked."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import charts, dreaming, parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.knowledge.views import EntityKind, Graph
from third_brain.text import counted

_NODES, _PHONE_NODES = 50, 20
_MOST_CHOICES = 1000
_NO_ENTITY = "not a name"


def show(visit: Visit) -> None:
    knowledge = visit.brain.knowledge
    parts.heading("Graph", "Click a dot to see what is around it. Scroll to zoom, drag to move.")
    focus = st.session_state.get("focus")
    graph = knowledge.graph(focus, _PHONE_NODES if visit.is_on_phone else _NODES)
    if not graph.nodes and not focus:
        dreaming.nothing_yet(visit, "No graph yet")
        return
    names = {f"area:{area.id}": area.name for area in knowledge.areas()}
    names |= {f"entity:{entity.key}": entity.name for entity in knowledge.entities(limit=_MOST_CHOICES)}
    names |= {node.id: node.label for node in graph.nodes if node.kind != "thought"}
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
        if focus in names and focus.startswith("entity:"):
            _profile(visit, names[focus])
        _aliases(visit)


def _follow(visit: Visit, graph: Graph, key: str) -> None:
    for group in st.session_state[key]["selection"]["selected"]:
        if group["data_type"] != "edge":
            node = graph.nodes[group["data_indices"][0]]
            if node.kind == "thought":
                visit.open(int(node.id.partition(":")[2]))
            else:
                st.session_state["focus"] = node.id


def _profile(visit: Visit, name: str) -> None:
    knowledge = visit.brain.knowledge
    if (profile := knowledge.about(name, limit=5)) is None:
        return

    def set_kind() -> None:
        kind = st.session_state["kind"]
        visit.do(f"Marked {name} as {kind}.", knowledge.set_kind, name, None if kind == _NO_ENTITY else kind)

    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.text(counted(profile.entity.size, "thought"))
        kinds = [*map(str, EntityKind), _NO_ENTITY]
        st.menu_button(plain(profile.entity.kind), kinds, key="kind", size="small", on_click=set_kind)
    parts.thought_rows(visit, profile.thoughts, "profile")


def _aliases(visit: Visit) -> None:
    knowledge = visit.brain.knowledge
    aliases = knowledge.aliases()

    def add() -> None:
        visit.do("Added the alias.", knowledge.set_alias, st.session_state["alias"], st.session_state["alias-of"])

    with st.expander("Aliases", icon=":material/merge:", expanded=not st.session_state.get("focus")):
        st.caption("Two names for one person, thing or topic become one.")
        with st.form("aliases", border=False, clear_on_submit=True):
            st.text_input("When I write", key="alias", placeholder="k8s")
            st.text_input("I mean", key="alias-of", placeholder="Kubernetes")
            st.form_submit_button("Add alias", on_click=add)
        for number, it in enumerate(aliases):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"row-alias-{number}"):
                st.text(f"{it.alias} → {it.name}", width="stretch")
                remove = ("Removed the alias.", knowledge.remove_alias, it.alias)
                st.button("Remove", key=f"unalias-{it.alias}", type="tertiary", on_click=visit.do, args=remove)
