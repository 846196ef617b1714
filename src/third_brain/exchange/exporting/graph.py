"""The graph as files for other programs: Mermaid, GraphML, and CSV for Neo4j's importer."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import BinaryIO

from third_brain.exchange.exporting.rows import guarded
from third_brain.files import write_atomically
from third_brain.knowledge.graph import browsing
from third_brain.knowledge.views import AREA, AreaState, Edge, Graph, Node
from third_brain.store import areas, dreams, graph
from third_brain.store.database import Database

_MERMAID_NODES = 80
_MERMAID_SHAPES = {AREA: '[["{}"]]', "person": '(["{}"])', "place": '{{{{"{}"}}}}', "project": '[/"{}"/]'}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def write_mermaid(database: Database, out: BinaryIO) -> None:
    """Labels keep letters and digits. Every other character is an entity code, which Mermaid only prints."""
    view = browsing.view(database, None, _MERMAID_NODES)
    ids = {node.id: f"n{number}" for number, node in enumerate(view.nodes)}
    lines = ["flowchart LR"]
    for node in view.nodes:
        label = re.sub(r"[^\w .,]|_", lambda found: f"#{ord(found[0])};", _label(node))
        lines.append("    " + ids[node.id] + _MERMAID_SHAPES.get(node.kind, '["{}"]').format(label))
    lines += [f"    {ids[edge.source]} ---|{edge.weight}| {ids[edge.target]}" for edge in view.edges]
    out.write(("\n".join(lines) + "\n").encode())


def write_graphml(database: Database, out: BinaryIO) -> None:
    import networkx

    whole, network = _whole(database), networkx.DiGraph()
    network.add_nodes_from((it.id, {"label": _label(it), "kind": str(it.kind), "size": it.size}) for it in whole.nodes)
    network.add_edges_from((it.source, it.target, {"kind": it.kind, "weight": it.weight}) for it in whole.edges)
    networkx.write_graphml(network, out, named_key_ids=True)


def write_neo4j(database: Database, nodes_file: Path, edges_file: Path) -> None:
    whole = _whole(database)
    nodes = ((it.id, _label(it), it.size, it.kind.title()) for it in whole.nodes)
    edges = ((it.source, it.target, it.weight, it.kind.upper()) for it in whole.edges)
    nodes_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(nodes_file, _csv(("id:ID", "name", "size:int", ":LABEL"), nodes))
    write_atomically(edges_file, _csv((":START_ID", ":END_ID", "weight:int", ":TYPE"), edges))


def _whole(database: Database) -> Graph:
    shown = [row for row in areas.every(database) if row["state"] != AreaState.IGNORED]
    nodes = [*map(browsing.area_node, shown), *map(browsing.entity_node, graph.entities(database, None, None))]
    edges = [Edge(f"area:{row['id']}", f"area:{row['parent_id']}", "part_of", row["size"]) for row in shown]
    together: Counter[tuple[str, str]] = Counter()
    for row in dreams.filed(database):
        if row["is_current"]:
            nodes.append(thought := Node(id=f"thought:{row['seq_id']}", label=row["title"], kind="thought", size=1))
            keys = [f"entity:{key}" for key in row["entities"]]
            edges += [Edge(thought.id, f"area:{row['area_id']}", "in", 1)]
            edges += [Edge(thought.id, key, "mentions", 1) for key in keys]
            together.update(combinations(keys, 2))
    edges += [Edge(one, other, "with", count) for (one, other), count in together.items()]
    ids = {node.id for node in nodes}
    return Graph(nodes, [edge for edge in edges if edge.source in ids and edge.target in ids])


def _csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([guarded(str(cell)) for cell in row] for row in rows)
    return written.getvalue()


def _label(node: Node) -> str:
    return _UNPRINTABLE.sub(" ", node.label).strip()
