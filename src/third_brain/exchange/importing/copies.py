"""Recognising records that were imported before under another name, as "tasks (1).csv" was as "tasks.csv".

A copy gets no receipts, so nothing that is written in it later can replace the original's thoughts.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from third_brain.errors import Conflict
from third_brain.exchange.importing.arrival import Arrival, digest
from third_brain.store.database import Database
from third_brain.store.imports import Receipt, Receipts

# What browsers and file managers add to a name that is taken.
_ADDED = re.compile(
    r"(?P<stem>.*?[^/ ])(?:(?P<gap> ?)\((?P<number>\d{1,3})\)| (?:- )?copy(?: \d+| \(\d+\))?| \(copy\))"
    r"(?P<ending>\.\w+)?",
    re.IGNORECASE,
)
_MOST_EARLIER_DOWNLOADS = 20


def fingerprint(first: Arrival, checksum: str) -> str:
    """Of the file with these bytes. A note that takes its title or date from its name is another by another name."""
    record, name = first.record, PurePosixPath(first.entry.name).name
    if not record.is_named_by_file:
        return digest("file", checksum)
    return digest("file", checksum, first_name(name))


def first_name(name: str) -> str:
    """For "tasks (2).csv", this is "tasks.csv"."""
    return (_earlier_names(name) or [name])[0]


def earlier_keys(arrival: Arrival) -> list[str]:
    """Those that it would have had in earlier downloads of its source."""
    return [arrival.in_file(name).key_within(name) for name in _earlier_names(arrival.source)]


def former_keys(arrival: Arrival) -> list[str]:
    """Under one `--source`, those of its own self in earlier downloads, where the file's name is part of its key."""
    if arrival.source_name is None or arrival.only_adds or not arrival.record.identity_in:
        return []
    return [arrival.in_file(name).key for name in _earlier_names(arrival.entry.name)]


class Copies:
    """Lives for one run, or one upload of several files.

    A file that was read to its end has a receipt of its own, which says where it lay.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: dict[str, str] = {}  # places by fingerprint, of files that have no receipt yet
        self._rehearsed: dict[str, Receipt] = {}  # by key and alias, those that a dry run would have written

    def rehearse(self, receipts: Iterable[Receipt]) -> None:
        """So that a dry run counts once what two files share."""
        self._rehearsed |= {name: it for it in receipts for name in (it.key, it.alias) if name}

    def rehearsed(self, key: str, alias: str | None = None) -> Receipt | None:
        return self._rehearsed.get(key) or self._rehearsed.get(alias or key)

    def note_read(self, last: Arrival) -> None:
        if last.fingerprint:
            self._read.setdefault(last.fingerprint, _place(last))

    def save(self) -> None:
        """Only once all records of the files noted are committed."""
        if not self._read:
            return
        known = Receipts(self._database, list(self._read), [])
        new = [
            Receipt(key, None, None, None, {"place": place}, None)
            for key, place in self._read.items()
            if not known.find(key, None)
        ]
        with suppress(Conflict):  # another import has read the same files
            self._database.commit([known.put(new)] if new else [])
        self._read = {}

    def among(self, unknown: Sequence[Arrival]) -> set[str]:
        """The keys of those that are in a copy of a whole file, or stand unchanged in an earlier download."""
        wanted = [it for it in unknown if it.fingerprint and (it.source_name is None or it.only_adds)]
        if not wanted:
            return set()
        earlier = {it.key: earlier_keys(it) for it in wanted}
        keys = {key for it in wanted for key in (it.fingerprint or "", *earlier[it.key])}
        receipts = Receipts(self._database, list(keys), [])

        def is_copy(arrival: Arrival) -> bool:
            file = receipts.find(arrival.fingerprint or "", None)
            first_place = file.marks["place"] if file else self._read.get(arrival.fingerprint or "")
            originals = (receipts.find(key, None) or self.rehearsed(key) for key in earlier[arrival.key])
            return first_place not in (None, _place(arrival)) or any(
                original and arrival.is_same_as(original) for original in originals
            )

        return {arrival.key for arrival in wanted if is_copy(arrival)}


def _place(arrival: Arrival) -> str:
    """Without its subfolder: two projects in one vault may each start with the same page."""
    return digest(arrival.source, PurePosixPath(arrival.entry.name).name)


def _earlier_names(name: str) -> list[str]:
    """For "tasks (2).csv", these are "tasks.csv" and "tasks (1).csv"."""
    if not (added := _ADDED.fullmatch(name)):
        return []
    numbers = range(1, int(added["number"] or 0))[-_MOST_EARLIER_DOWNLOADS:]
    return [added["stem"] + it + (added["ending"] or "") for it in ("", *(f"{added['gap']}({n})" for n in numbers))]
