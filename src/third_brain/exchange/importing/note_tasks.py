"""Following the tasks of a note that changed or moved. They have no ids: the note as it was tells which is which."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from third_brain.exchange.importing.arrival import Arrival, digest
from third_brain.exchange.importing.formats.obsidian_tasks import tasks_in
from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.store.imports import Receipt, Receipts
from third_brain.thought import Status

_ALIKE = 65  # of 100


@dataclass
class Followed:
    moved: dict[str, Receipt] = field(default_factory=dict)  # old receipts, by their tasks' new keys
    gone: list[Receipt] = field(default_factory=list)  # of open tasks whose lines have left their notes


def follow(database: Database, page: Sequence[Arrival], found: Mapping[str, Receipt | None]) -> Followed:
    """A note and its tasks are always on one page."""
    followed = Followed()
    notes = {
        known.seq_id: (it, known)
        for it in page
        if it.record.is_note and (known := found[it.key]) and known.seq_id
        if known.key != it.key or known.marks.get("content") != it.marks["content"]
    }
    for stored in thoughts.get(database, notes):
        note, known = notes[stored.seq_id]
        before, now = tasks_in(stored.content), tasks_in(note.record.content)
        receipts = _receipts(database, known, before.keys() | now.keys())
        keys = {
            it.record.identity or "": it.key
            for it in page
            if it.record.is_task_of_note and it.entry is note.entry and not found[it.key]
        }
        followed.moved |= {key: receipts[name] for name, key in keys.items() if name in receipts}
        new = {key: now[name].words for name, key in keys.items() if name in now and name not in receipts}
        left = {it.seq_id: name for name, it in receipts.items() if it.seq_id and name not in now}
        for thought in thoughts.get(database, left):
            name = left[thought.seq_id]
            if not (thought.is_open and before[name].status == Status.NEW):
                continue
            if reworded := process.extractOne(before[name].words, new, scorer=fuzz.ratio, score_cutoff=_ALIKE):
                followed.moved[reworded[2]] = receipts[name]
                del new[reworded[2]]
            else:
                followed.gone.append(receipts[name])
    return followed


def _receipts(database: Database, note: Receipt, identities: Iterable[str]) -> dict[str, Receipt]:
    keys = {identity: digest(note.key, identity) for identity in sorted(identities)}  # as Arrival.key makes them
    if not keys:
        return {}
    stored = Receipts(database, list(keys.values()), [])
    return {identity: receipt for identity, key in keys.items() if (receipt := stored.find(key, None))}
