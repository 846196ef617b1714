"""Looking at the graph: one entity's profile, and views small enough to draw."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from third_brain.errors import InvalidInput
from third_brain.knowledge.reading import names
from third_brain.knowledge.views import AREA, AreaState, Edge, Entity, EntityKind, Graph, Node, Profile
from third_brain.store import areas, graph
from third_brain.store.database import Database
from third_brain.store.dreams import Row
from third_brain.text import excerpt, fold

_MOST_RELATED = 8
_EDGES_A_NODE = 2
_LARGEST_VIEW = 300
_PLACES_FOR_EACH_KIND = 0.1  # of a view, so that a thousand technologies do not hide the ten people


def profile(database: Database, name: str, limit: int) -> Profile | None:
    found = graph.called(database, [names.term(name)])
    if not found:
        return None
    entity = Entity(**found[0])
    key = f"entity:{entity.key}"
    related = [
        Entity(key=row["key"].partition(":")[2], name=row["title"], kind=row["kind"], size=row["shared"])
        for row in graph.related(database, key, 2 * _MOST_RELATED)
        if row["kind"] != AREA
    ]
    return Profile(entity=entity, thoughts=graph.newest(database, key, limit), related=related[:_MOST_RELATED])


def view(database: Database, focus: str | None, limit: int) -> Graph:
    if not 1 <= limit <= _LARGEST_VIEW:
        raise InvalidInput(f"A view of the graph holds 1 to {_LARGEST_VIEW} nodes. Export it to see them all.")
    return _around(database, focus, limit) if focus else _overview(database, limit)


def entity_node(row: Row) -> Node:
    return Node(id=f"entity:{row['key']}", label=row["name"], kind=row["kind"], size=row["size"])


def area_node(row: Row) -> Node:
    return Node(id=f"area:{row['id']}", label=row["name"], kind=AREA, size=row["size"])


def _overview(database: Database, limit: int) -> Graph:
    tops = [row for row in areas.every(database) if row["parent_id"] is None and row["state"] != AreaState.IGNORED]
    largest = sorted((row for row in tops if row["size"]), key=lambda row: -row["size"])[: limit // 3]
    reserved = int(limit * _PLACES_FOR_EACH_KIND)
    of_each_kind = [row for kind in EntityKind for row in graph.entities(database, kind, reserved) if row["size"] > 2]
    candidates = [*map(entity_node, [*of_each_kind, *graph.entities(database, None, limit)])]
    # Of an area and an entity with one name, only one is drawn: the entity, unless it is a mere topic.
    by_name = {fold(node.label): node for node in candidates if node.kind != EntityKind.TOPIC}
    for_areas = {fold(row["name"]): by_name.get(fold(row["name"])) or area_node(row) for row in largest}
    nodes = [*for_areas.values(), *(it for it in dict.fromkeys(candidates) if fold(it.label) not in for_areas)][:limit]
    return Graph(nodes, _strongest(nodes, graph.shared(database, [node.id for node in nodes])))


def _around(database: Database, focus: str, limit: int) -> Graph:
    subject = graph.subject(database, focus)
    if subject is None:
        raise InvalidInput(f"There is no {focus!r} in the graph. Choose one of its entities or areas.")
    related = graph.related(database, focus, min(limit // 2, 15))
    nodes = [Node(id=it["key"], label=it["title"], kind=it["kind"], size=it["size"]) for it in (subject, *related)]
    edges = [_edge(nodes[0], node, row["shared"]) for node, row in zip(nodes[1:], related, strict=True)]
    edges += _strongest(nodes[1:], graph.shared(database, [node.id for node in nodes[1:]]), each=1)
    for thought in graph.newest(database, focus, min(limit - len(nodes), 15)):
        label = f"#{thought.seq_id} {excerpt(thought.title.lstrip('# '), 60)}"
        nodes.append(Node(id=f"thought:{thought.seq_id}", label=label, kind="thought", size=1))
        edges.append(Edge(nodes[-1].id, focus, "in" if subject["kind"] == AREA else "mentions", 1))
    return Graph(nodes, edges)


def _strongest(nodes: Sequence[Node], pairs: Iterable[tuple[str, str, int]], each: int = _EDGES_A_NODE) -> list[Edge]:
    """Each node keeps only its closest few edges, which is what keeps a drawing readable."""
    by_id = {node.id: node for node in nodes}
    ranked: dict[str, list[tuple[float, str, str, int]]] = defaultdict(list)
    for one, other, shared in pairs:
        closeness = shared / max(by_id[one].size * by_id[other].size, 1) ** 0.5
        for end in (one, other):
            ranked[end].append((-closeness, one, other, shared))
    kept = sorted({pair[1:] for pairs_of_one in ranked.values() for pair in sorted(pairs_of_one)[:each]})
    return [_edge(by_id[one], by_id[other], shared) for one, other, shared in kept]


def _edge(one: Node, other: Node, shared: int) -> Edge:
    inner, outer = sorted((one, other), key=lambda node: (node.kind == AREA, node.size))
    kind = "part_of" if inner.kind == AREA else "in" if outer.kind == AREA else "with"
    return Edge(inner.id, outer.id, kind, shared)
