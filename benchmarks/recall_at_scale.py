"""Recall when each chat is a small part of a large brain."""

from benchmarks import recall


def run(bench):
    """recall@10 with each chat imported into a copy of the largest brain. No setting differs from the small ones."""
    return {"other_thoughts": bench.sizes[-1], **recall.measure(bench, bench.sizes[-1])}
