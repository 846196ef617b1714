"""Communities in the graph of thoughts, their nearest neighbours and the entities they mention."""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence

import networkx
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from third_brain.knowledge.areas.ties import LEAST_HOLD, Ties

_MOST_NODES = 5000
_MOST_EDGES = 80_000
_AS_GOOD_AS_ONE = 0.8


def communities(
    seq_ids: Sequence[int], ties: Mapping[int, Ties], entities: Mapping[int, Sequence[str]], resolution: float
) -> list[list[int]]:
    """Groups of the thoughts that belong together, largest first. A higher resolution makes smaller groups."""
    place = {seq_id: row for row, seq_id in enumerate(seq_ids)}
    hubs: dict[str, int] = {}
    rows, columns, weights = array("i"), array("i"), array("f")
    for seq_id, row in place.items():
        pull = ties[seq_id].pull_of_entity(len(entities[seq_id]))
        edges = [(place[other], strength) for other, strength in ties[seq_id] if other in place]
        edges += [(hubs.setdefault(key, len(place) + len(hubs)), pull) for key in entities[seq_id]]
        rows.extend([row] * len(edges))
        columns.extend(column for column, _ in edges)
        weights.extend(weight for _, weight in edges)
    if not weights:
        return []
    matrix = sparse.csr_array((weights, (rows, columns)), shape=(len(place) + len(hubs),) * 2)
    matrix = (matrix + matrix.T).tocoo()
    labels = np.array(_louvain(matrix.tocsr(), len(place), resolution))
    hold = np.bincount(matrix.row, matrix.data * (labels[matrix.row] == labels[matrix.col]), len(labels))
    groups = defaultdict(list)
    for seq_id, row in place.items():
        if hold[row] >= 2 * LEAST_HOLD:  # A tie counts from both ends.
            groups[labels[row]].append(seq_id)
    return sorted(groups.values(), key=lambda group: (-len(group), group[0]))


def rejoined(groups: Sequence[list[int]], ties: Mapping[int, Ties]) -> list[list[int]]:
    """Louvain cuts up a theme that fills most of a graph. Pieces tied to each other as much as within are one again."""
    place = {seq_id: number for number, group in enumerate(groups) for seq_id in group}
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for seq_id, own in place.items():
        for neighbour, strength in ties[seq_id]:
            if (other := place.get(neighbour)) is not None:
                weights[min(own, other), max(own, other)] += strength
    network = networkx.empty_graph(len(groups))
    for (one, other), weight in weights.items():
        if weight > _AS_GOOD_AS_ONE * min(weights.get((one, one), 0), weights.get((other, other), 0)) > 0:
            network.add_edge(one, other)
    joined = networkx.connected_components(network)
    return [sorted(seq_id for number in numbers for seq_id in groups[number]) for numbers in joined]


def _louvain(matrix: sparse.csr_array, thoughts: int, resolution: float) -> list[int]:
    """A label for each node. The first `thoughts` nodes are thoughts, and the rest entities."""
    merged_into = np.arange(matrix.shape[0])
    while thoughts > _MOST_NODES:
        labels, fewer = _join_nearest(matrix, thoughts)
        if fewer > 0.9 * thoughts:
            break
        joining = sparse.csr_array((np.ones(len(labels)), (np.arange(len(labels)), labels)))
        matrix, merged_into, thoughts = (joining.T @ matrix @ joining).tocsr(), labels[merged_into], fewer
    found = networkx.community.louvain_communities(_network(matrix), resolution=resolution, seed=0)
    label_of = {node: label for label, nodes in enumerate(found) for node in nodes}
    return [label_of[node] for node in merged_into]


def _network(matrix: sparse.csr_array) -> "networkx.Graph[int]":
    """An edge costs NetworkX a kilobyte or two, so a large graph keeps those that matter most to one of their ends."""
    edges, degrees = sparse.triu(matrix), matrix.sum(axis=1)
    weights = np.where(edges.row == edges.col, edges.data / 2, edges.data)  # NetworkX counts a loop twice.
    kept = np.sort(np.argsort(-edges.data / np.minimum(degrees[edges.row], degrees[edges.col]))[:_MOST_EDGES])
    network = networkx.empty_graph(matrix.shape[0])
    network.add_weighted_edges_from(zip(*(it[kept].tolist() for it in (edges.row, edges.col, weights)), strict=True))
    return network


def _join_nearest(matrix: sparse.csr_array, thoughts: int) -> tuple[np.ndarray, int]:
    """Shrink a graph too large for Louvain in Python: each thought becomes one with its closest."""
    among = matrix[:thoughts, :thoughts]
    among = among - sparse.diags_array(among.diagonal())
    tied = np.flatnonzero(among.sum(axis=1))
    nearest = sparse.csr_array((np.ones(len(tied)), (tied, np.ravel(among.argmax(axis=1))[tied])), shape=among.shape)
    count, labels = connected_components(nearest, directed=False)
    return np.concatenate([labels, count + np.arange(matrix.shape[0] - thoughts)]), count
