"""Merging a page of records into the brain: new ones are added, and known ones take what their source changed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import chain
from typing import Any, Literal

from third_brain.capture import metadata
from third_brain.capture.draft import Draft
from third_brain.config import Config
from third_brain.core import Core
from third_brain.editing import clearance
from third_brain.errors import Conflict
from third_brain.exchange.importing import checklists, note_tasks
from third_brain.exchange.importing.arrival import Arrival, mark_of
from third_brain.exchange.importing.copies import Copies, former_keys
from third_brain.exchange.importing.moves import Moves
from third_brain.exchange.importing.record import Record
from third_brain.store import imports, media, thoughts, unread
from third_brain.store.batch import Batch
from third_brain.store.imports import Move, Receipt, Receipts
from third_brain.thought import DEFAULT_DAYS, HOME, Origin, Status, Thought, Type

ACTOR = "import"
_ATTEMPTS = 20
_UNNUMBERED = -1  # a thought that a dry run would have added
_OPENING = 1000  # characters
_WHEN_UNSTATED = {
    "type": Type.NOTE.value,
    "domain": HOME,
    "status": Status.NEW.value,
    "topics": [],
    "confidence": 100,
    "title": "",
    "items": [],
    "is_event": False,
    "is_important": False,
}

Outcome = Literal["added", "updated", "copied", "unchanged"]


def merge(core: Core, page: Sequence[Arrival], moves: Moves, copies: Copies, dry_run: bool) -> Counter[Outcome]:
    """One commit. No two arrivals in a page may share a key or an alias."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return _merge_once(core, page, moves, copies, dry_run)
        except Conflict:
            continue
    return _merge_once(core, page, moves, copies, dry_run)


def _merge_once(core: Core, page: Sequence[Arrival], moves: Moves, copies: Copies, dry_run: bool) -> Counter[Outcome]:
    keys = {it.key: [it.key, *former_keys(it)] for it in page}
    receipts = Receipts(core.database, [*chain(*keys.values())], [it.alias for it in page if it.alias])

    def find(arrival: Arrival) -> Receipt | None:
        each = (copies.rehearsed(key, arrival.alias) or receipts.find(key, arrival.alias) for key in keys[arrival.key])
        return next(filter(None, each), None)

    found = {it.key: find(it) for it in page}
    unknown = [it for it in page if not found[it.key]]
    moved = moves.find(unknown)
    followed = note_tasks.follow(core.database, page, found | moved)
    moved |= followed.moved
    copied = copies.among([it for it in unknown if it.key not in moved])
    new: list[tuple[Arrival, str]] = []
    changed: list[tuple[Arrival, Receipt]] = []
    for arrival in page:
        known = found[arrival.key] or moved.get(arrival.key)
        if arrival.key in copied or (known and not arrival.is_newer_than(known)):
            continue
        if known and known.seq_id:
            changed.append((arrival, known))
        else:
            new.append((arrival, known.key if known else arrival.key))
    new = _without_own_exports(core, new)
    if dry_run:
        copies.rehearse(arrival.receipt(key, _UNNUMBERED) for arrival, key in new)
        copies.rehearse(arrival.receipt(known.key, known.seq_id) for arrival, known in changed)
    elif new or changed or moved:
        batch = core.batch(ACTOR, is_undoable=False)
        for attachment in (it for arrival, _ in (*new, *changed) for it in arrival.record.attachments):
            media.put(core.database, attachment.data, attachment.file.name, attachment.file.mime_type)
        written = [*_stage_new(core, batch, new), *_stage_changed(core, batch, changed)]
        written += _stage_gone(core, batch, followed.gone)
        moving = imports.move([_move(it, moved[it.key]) for it in page if it.key in moved])
        core.database.commit([*batch.calls, receipts.put(written), moving])
    counts: dict[Outcome, int] = {"added": len(new), "updated": len(changed), "copied": len(copied)}
    counts["unchanged"] = len(page) - sum(counts.values())
    counts["updated"] += len(followed.gone)
    return Counter(counts)


def _move(arrival: Arrival, old: Receipt) -> Move:
    place = {"source": arrival.source, "source_id": arrival.record.source_id}
    return Move(old_key=old.key, key=arrival.key, place=place)


def _without_own_exports(core: Core, new: list[tuple[Arrival, str]]) -> list[tuple[Arrival, str]]:
    """Importing a brain's export into that same brain must not double it."""
    numbers = [arrival.record.exported_as for arrival, _ in new if arrival.record.exported_as]
    here = {thought.seq_id: thought for thought in thoughts.get(core.database, numbers)}

    def is_here(record: Record) -> bool:
        thought = here.get(record.exported_as or 0)
        # A calendar gives whole seconds.
        if thought is None or record.created_at not in (thought.created_at, thought.created_at.replace(microsecond=0)):
            return False
        return thought.content.strip() == record.content or thought.updated_at != record.edited_at

    return [(arrival, key) for arrival, key in new if not is_here(arrival.record)]


def _stage_new(core: Core, batch: Batch, new: Sequence[tuple[Arrival, str]]) -> list[Receipt]:
    if not new:
        return []
    numbered = list(zip(thoughts.reserve_numbers(core.database, len(new)), new, strict=True))
    batch.add(thoughts.insert([_as_thought(core, batch, arrival, number) for number, (arrival, _) in numbered]))
    return [arrival.receipt(key, number) for number, (arrival, key) in numbered]


def _as_thought(core: Core, batch: Batch, arrival: Arrival, number: int) -> Thought:
    record = arrival.record
    created_at = record.created_at or batch.now
    fields = {"origin": Origin.IMPORTED.value, "source": arrival.source, **arrival.stated, **_to_read(record)}
    if fields.get("items") and all(item.done for item in fields["items"]):
        fields.setdefault("status", Status.DONE.value)
    if record.exported_as and "source" not in record.fields:
        fields["source"] = None
    if "domain" not in fields:
        fields["domain"] = _domain_by_keywords(record.content, core.config)
    fields[clearance.FIELD] = arrival.chooses_work
    if fields.get("type") == Type.TASK and "target_date" not in fields:
        default_day = created_at.astimezone(batch.now.tzinfo).date() + timedelta(DEFAULT_DAYS)
        fields |= {"target_date": default_day, "date_is_default": True}
    return Thought(
        seq_id=number,
        created_at=created_at,
        updated_at=max(created_at, record.edited_at or created_at),
        source_id=record.source_id,
        details={name: value for name, value in fields.items() if name not in thoughts.FIELDS},
        **{name: value for name, value in fields.items() if name in thoughts.FIELDS},
    )


def _domain_by_keywords(text: str, config: Config) -> str:
    """Any long chat or diary says "client" somewhere, so its opening must agree. When unsure, Home."""
    opening, whole = (metadata.settle_domain(Draft(text=part), config) for part in (text[:_OPENING], text))
    return whole if whole == opening else HOME


def _stage_changed(core: Core, batch: Batch, changed: Sequence[tuple[Arrival, Receipt]]) -> list[Receipt]:
    stored = thoughts.get(core.database, [known.seq_id for _, known in changed if known.seq_id])
    by_number: dict[int | None, Thought] = {thought.seq_id: thought for thought in stored}
    for arrival, known in changed:
        if known.seq_id not in by_number:
            raise Conflict(f"#{known.seq_id} was deleted meanwhile. Try again.")
        thought, fields = by_number[known.seq_id], _changed_at_source(arrival, known.marks)
        if fields.get("items") and not arrival.record.exported_as:
            fields["items"] = checklists.with_own_ticks(fields["items"], thought)
        if "content" in fields or fields.get("files"):  # new words take the place of what was read from its files
            fields |= _to_read(arrival.record)
        if fields.pop("files", None):
            files = [*media.files_of(thought), *(it.file for it in arrival.record.attachments)]
            fields |= media.as_details(list(dict.fromkeys(files)))
        if "repeat" in fields and not fields["repeat"]:  # first, or "done" would bring the next round
            core.editor.stage(batch, thought, repeat=None)
        core.editor.stage(batch, thought, **fields)
    return [arrival.receipt(known.key, known.seq_id) for arrival, known in changed]


def _stage_gone(core: Core, batch: Batch, gone: Sequence[Receipt]) -> list[Receipt]:
    """As if their source had cancelled them, so that one opens again when its line comes back."""
    for thought in thoughts.get(core.database, [it.seq_id for it in gone if it.seq_id]):
        core.editor.stage(batch, thought, status=Status.CANCELLED.value)
    return [replace(it, marks={**it.marks, "status": mark_of(Status.CANCELLED.value)}) for it in gone]


def _to_read(record: Record) -> dict[str, Any]:
    return unread.Unread(files=[it.file.id for it in record.attachments if it.is_to_read]).as_details()


def _changed_at_source(arrival: Arrival, before: Mapping[str, str]) -> dict[str, Any]:
    """Only these are written, so that the owner's changes to the other fields stand."""
    names = [name for name in {*before, *arrival.marks} if before.get(name) != arrival.marks.get(name)]
    fields = {name: arrival.stated.get(name, _WHEN_UNSTATED.get(name)) for name in names}
    if "content" in fields:  # or they would go with the old words
        fields |= {name: arrival.stated[name] for name in ("title", "items") if arrival.stated.get(name)}
    if fields.keys() & {"content", "domain", clearance.FIELD}:
        fields[clearance.FIELD] = arrival.chooses_work
    return fields
