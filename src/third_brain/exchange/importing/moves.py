"""Recognising records whose file or folder was moved or renamed since they were imported.

Only a file that is no longer at its old path has moved. One that still is has a copy: see copies.py.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath

from third_brain.exchange.importing.arrival import Arrival
from third_brain.store import imports
from third_brain.store.database import Database
from third_brain.store.imports import Receipt, Receipts, Twin


class Moves:
    """Lives for one run, and learns from each page where its sources used to lie."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unknown: Counter[str] = Counter()
        self._found_in: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._is_gone = lru_cache(_is_gone)

    def find(self, unknown: Sequence[Arrival]) -> dict[str, Receipt]:
        """The old receipts of those that moved, by their new keys."""
        twins = self._vanished_twins([arrival for arrival in unknown if arrival.likeness])
        for arrival, its_twins in twins:
            self._unknown[arrival.source] += 1
            self._found_in[arrival.source].update({twin.source for twin in its_twins})
        moved = self._moved_with_their_source([arrival for arrival, _ in twins])
        taken = {receipt.key for receipt in moved.values()}
        for arrival, its_twins in twins:
            # Any two lists may both say "Buy milk", so an undated row proves nothing alone.
            if arrival.key not in moved and (arrival.record.created_at or self._former_source(arrival)):
                for twin in [it for it in its_twins if it.receipt.key not in taken][:1]:
                    moved[arrival.key] = twin.receipt
                    taken.add(twin.receipt.key)
        return moved

    def _vanished_twins(self, arrivals: Sequence[Arrival]) -> list[tuple[Arrival, list[Twin]]]:
        alike = imports.twins(self._database, [it.likeness for it in arrivals if it.likeness])
        return [
            (arrival, [twin for twin in alike.get(arrival.likeness, ()) if self._is_gone(_old_path(twin, arrival))])
            for arrival in arrivals
        ]

    def _former_source(self, arrival: Arrival) -> str | None:
        """Where most of its source's unknown records were found unchanged."""
        for former, count in self._found_in[arrival.source].most_common(1):
            if 2 * count > self._unknown[arrival.source] and former != arrival.source:
                return former
        return None

    def _moved_with_their_source(self, arrivals: Sequence[Arrival]) -> dict[str, Receipt]:
        """This also finds those that were edited since, or whose thoughts were deleted for good."""
        old_keys = {
            arrival.key: arrival.key_within(former)
            for arrival in arrivals
            if (former := self._former_source(arrival)) and self._is_gone(arrival.path_within(former))
        }
        if not old_keys:
            return {}
        receipts = Receipts(self._database, list(old_keys.values()), [])
        return {key: receipt for key, old_key in old_keys.items() if (receipt := receipts.find(old_key, None))}


def _old_path(twin: Twin, arrival: Arrival) -> str:
    if not arrival.record.is_whole_file:
        return twin.source
    return f"{arrival.entry.root if twin.source == arrival.source else twin.source}/{twin.source_id}"


def _is_gone(path: str) -> bool:
    """A path inside an archive stands as long as the archive does. A source's name is no path at all."""
    place = PurePath(path)
    return place.is_absolute() and not any(map(os.path.isfile, (place, *place.parents)))
