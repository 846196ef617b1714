"""Options for ECharts, which ships inside Streamlit and so needs no network."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from third_brain.knowledge.views import Area, EntityKind, Graph
from third_brain.store.tallies import Work
from third_brain.text import excerpt

Chart = dict[str, Any]

_KINDS = ("area", *map(str, EntityKind), "thought")
_TOOLTIP = {"renderMode": "richText", "confine": True}  # drawn on the canvas, so no name is read as HTML
_TILE_COLOURS = ("#24796f", "#4f69ad", "#a86a1c", "#b0533f", "#7a5aa3", "#587c35", "#a4527c", "#2f7c99", "#7d6748")


def bars(work: Mapping[str, Work], *, sideways: bool = False) -> Chart:
    names = {"type": "category", "data": [excerpt(name, 22) for name in work], "inverse": sideways}
    amounts = {"type": "value", "minInterval": 1, "splitNumber": 3}
    bar = {"type": "bar", "barMaxWidth": 22, "barGap": "10%", "itemStyle": {"borderRadius": 2}}
    return {
        "tooltip": _TOOLTIP | {"trigger": "axis"},
        "legend": {"show": not sideways, "top": 0, "right": 0},
        "grid": {"left": 0, "right": 12, "top": 4 if sideways else 36, "bottom": 0},
        "xAxis": amounts if sideways else names,
        "yAxis": names if sideways else amounts,
        "series": [
            bar | {"name": "Captured", "data": [it.captured for it in work.values()]},
            bar | {"name": "Completed", "data": [it.completed for it in work.values()]},
        ],
    }


def treemap(areas: Sequence[Area]) -> Chart:
    def tile(area: Area, parent_name: str = "") -> Chart:
        parts = [tile(part, area.name) for part in areas if part.parent_id == area.id]
        rest = area.share * 100 - sum(part["value"] for part in parts)
        if parts and rest > 0.05:  # or the parts would be stretched to fill their parent
            parts.append({"name": "", "value": rest})
        return {"name": area.name.removeprefix(f"{parent_name}: "), "value": area.share * 100, "children": parts}

    def coloured(place: int, area: Area) -> Chart:
        colour = _TILE_COLOURS[place % len(_TILE_COLOURS)]
        own = tile(area) | {"itemStyle": {"color": colour, "borderColor": colour}}
        return own if own["children"] else own | {"label": {"fontWeight": "bold"}}

    label = {"color": "#fff", "fontSize": 12, "textBorderWidth": 0}
    series = {
        "type": "treemap",
        "name": "All areas",
        "data": [coloured(*it) for it in enumerate(area for area in areas if area.parent_id is None)],
        **dict.fromkeys(("left", "right", "top", "bottom"), 0),
        "roam": False,
        "nodeClick": False,
        "breadcrumb": {"show": False},
        "label": label | {"position": "insideTopLeft", "overflow": "truncate", "ellipsis": "…"},
        "levels": [
            {"itemStyle": {"gapWidth": 3, "borderColor": "transparent"}, "upperLabel": {"show": False}},
            {
                "itemStyle": {"borderWidth": 3, "gapWidth": 2, "borderRadius": 5},
                "upperLabel": label | {"show": True, "height": 24, "fontWeight": "bold"},
            },
            {"itemStyle": {"color": "#ffffff26", "borderColor": "transparent", "borderRadius": 3}},
        ],
    }
    return {"tooltip": _TOOLTIP | {"valueFormatter": "%.1f%%"}, "series": [series]}


def network(graph: Graph, focus: str | None, aspect: float = 1) -> Chart:
    places, largest = _layout(graph), max((node.size for node in graph.nodes), default=1) or 1
    nodes = [
        {
            "id": node.id,
            "name": excerpt(node.label, 28),
            "value": node.size,
            "category": _KINDS.index(node.kind),
            "x": places[node.id][0] * aspect,
            "y": places[node.id][1],
            "symbolSize": 9 + 29 * math.sqrt(node.size / largest),
            "label": {"fontWeight": "bold" if node.id == focus or node.kind == "area" else "normal"},
        }
        for node in graph.nodes
    ]
    links = [
        {"source": edge.source, "target": edge.target, "lineStyle": {"width": min(4, 1 + math.log10(edge.weight or 1))}}
        for edge in graph.edges
    ]
    series = {
        "type": "graph",
        "data": nodes,
        "links": links,
        "categories": [{"name": kind} for kind in _KINDS],
        "left": "12%",
        "right": "12%",
        "top": 25,
        "bottom": 65,
        "preserveAspect": True,
        "roam": True,
        "roamTrigger": "global",
        "selectedMode": "single",
        "label": {"show": True, "position": "bottom", "fontSize": 12},
        "labelLayout": {"hideOverlap": True},
        "lineStyle": {"color": "#8792a0", "opacity": 0.5},
        "emphasis": {"focus": "adjacency"},
    }
    legend = {"data": [kind for kind in _KINDS if any(node.kind == kind for node in graph.nodes)], "bottom": 0}
    return {"animation": False, "legend": legend, "series": [series]}


def _layout(graph: Graph) -> dict[str, tuple[float, float]]:
    """Linked nodes lie near each other, and all are spread evenly so that their labels have room."""
    import networkx
    import numpy as np
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    if not graph.nodes:
        return {}
    ids = [node.id for node in graph.nodes]
    links = networkx.Graph()
    links.add_nodes_from(ids)
    links.add_edges_from((edge.source, edge.target) for edge in graph.edges)
    apart = np.minimum(networkx.floyd_warshall_numpy(links, ids), 5)  # unlinked groups stay in view
    distances = {id: dict(zip(ids, row, strict=True)) for id, row in zip(ids, apart, strict=True)}
    wanted = np.array(list(networkx.kamada_kawai_layout(links, dist=distances).values()))
    # The seeds of a sunflower: evenly spaced, and in no rows for labels to collide along.
    turns = np.arange(math.ceil(len(ids) * 1.3))
    seeds = np.sqrt((turns + 0.5) / len(turns)) * np.exp(1j * turns * math.pi * (3 - math.sqrt(5)))
    spots = np.column_stack([seeds.real, seeds.imag])
    _, taken = linear_sum_assignment(cdist(wanted, spots, "sqeuclidean"))
    return {id: (float(x) * 500, float(y) * 500) for id, (x, y) in zip(ids, spots[taken], strict=True)}
