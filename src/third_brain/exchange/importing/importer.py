"""One run of an import. Each page commits alone, so running it again carries on where it stopped."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from third_brain.core import Core
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.exchange import late_reading
from third_brain.exchange.importing.arrival import Arrival
from third_brain.exchange.importing.copies import Copies, earlier_keys, fingerprint, former_keys
from third_brain.exchange.importing.entries import READ_ERRORS, Entry, entries, why_unreadable
from third_brain.exchange.importing.merging import merge
from third_brain.exchange.importing.moves import Moves
from third_brain.exchange.importing.recognising import UNKNOWN, reader_for
from third_brain.exchange.importing.record import Context, NothingToKeep, Record, Skip
from third_brain.exchange.importing.summary import Summary
from third_brain.knowledge.services import Knowledge
from third_brain.store import thoughts, unread
from third_brain.store.database import Call
from third_brain.text import counted, storable
from third_brain.thought import Origin

PAGE_RECORDS = 500
PAGE_CHARACTERS = 1_000_000
PAGE_BYTES = 50_000_000  # of attachments
SECONDS_FOR_PICTURES = 30  # after which the rest are left to the background


@dataclass(frozen=True, kw_only=True)
class Options:
    source: str | None = None
    dry_run: bool = False
    only_adds: bool = False  # for files whose names prove nothing: other words are another thought
    progress: Callable[[Summary], None] | None = None


class Importer:
    def __init__(self, core: Core, options: Options, copies: Copies | None = None) -> None:
        self._core = core
        self._options = options
        self._summary = Summary()
        self._context = Context(core.config, core.now(), self._summary.remark, core.zones())
        self._moves = Moves(core.database)
        self._copies = copies or Copies(core.database)
        self._page: list[Arrival] = []
        self._page_names: set[str] = set()
        self._page_characters = self._page_bytes = 0
        self._attached: set[str] = set()  # the names of the files that records of this path brought along
        self._has_pictures = False
        self._met: Counter[int] = Counter()

    def run(self, paths: Sequence[Path]) -> Summary:
        vault = Knowledge(self._core).vault_folder.resolve()
        for path in paths:
            if path.resolve().is_relative_to(vault):
                raise InvalidInput(
                    f"{path} lies in this brain's own vault. `third-brain dream` reads your files there."
                )
            if not (path.is_file() or path.is_dir()):
                raise InvalidInput(f"There is no file or folder {path}.")
        for path in dict.fromkeys(path.resolve() for path in paths):
            self._take(path, vault)
        self._flush()
        if not self._options.dry_run:
            self._copies.save()
            if self._has_pictures:
                self._read_pictures()
            self._index()
        return self._summary

    def _take(self, path: Path, vault: Path) -> None:
        unknown: list[Skip] = []
        self._attached = set()
        for entry in entries(path, self._core.settings.zone, vault):
            for found in [entry] if isinstance(entry, Skip) else self._read(entry):
                if isinstance(found, Arrival):
                    self._add(found)
                elif found.reason == UNKNOWN:  # a record further on may bring it along
                    unknown.append(found)
                else:
                    self._summary.skip(found)
        for skip in unknown:
            if skip.place not in self._attached:
                self._summary.skip(skip)

    def _read_pictures(self) -> None:
        deadline, database = monotonic() + SECONDS_FOR_PICTURES, self._core.database

        def is_wanted(number: int) -> bool:
            found = thoughts.get(database, [number]) if monotonic() < deadline else []
            return any(it.origin == Origin.IMPORTED for it in found)

        def tell(outcome: late_reading.Outcome) -> list[Call]:
            for problem in outcome.problems:
                self._summary.remark(f"#{outcome.thought.seq_id}: {problem}")
            return []

        late_reading.read_waiting(self._core, tell, is_wanted)
        if waiting := len(unread.numbers(database)):
            self._summary.remark(
                f"The pictures and scans of {counted(waiting, 'thought')} are still to be read. "
                "`third-brain up` does that in the background, and so does `third-brain tick`."
            )

    def _index(self) -> None:
        def tell(done: int, total: int) -> None:
            self._summary.indexed = (done, total)
            self._tell_progress()

        if waiting := self._core.index.catch_up(progress=tell):
            self._summary.remark(
                f"{counted(waiting, 'thought')} can be found only by keyword until the embedder answers again."
            )

    def _read(self, entry: Entry) -> Iterator[Arrival | Skip]:
        if self._options.source is None:
            self._met.clear()
        found, light = None, replace(entry)  # a page must not hold on to every file's opening bytes
        last: Arrival | None = None
        try:
            for found in reader_for(entry)(entry, self._context):
                place = ", ".join(filter(None, (entry.name, found.place)))
                if isinstance(found, Skip):
                    yield replace(found, place=place)
                    continue
                self._summary.missing_attachments += found.missing_attachments
                self._attached.update(it.entry_name for it in found.attachments)
                self._has_pictures |= any(it.is_to_read for it in found.attachments)
                try:
                    for part in _storable_parts(found):
                        yield (last := self._arrival(light, part, last))
                except InvalidInput as error:
                    yield Skip(place, str(error))
            if found is None:
                raise NothingToKeep("It holds no records.")
            if last:
                self._copies.note_read(last)
            if not entry.encoding.lower().startswith("utf"):
                self._summary.remark(
                    f"{entry.name} was read as {entry.encoding}. Check its accents, or save it as UTF-8."
                )
        except READ_ERRORS as error:
            yield Skip(entry.name, why_unreadable(error), is_fault=not isinstance(error, NothingToKeep))

    def _arrival(self, entry: Entry, record: Record, previous: Arrival | None) -> Arrival:
        """`previous` is the one before it in the same file."""
        arrival = Arrival(record, entry, self._options.source, self._options.only_adds)
        if not record.alias:
            of_file = (previous and previous.fingerprint) or fingerprint(arrival, entry.checksum())
            arrival = replace(arrival, fingerprint=of_file)
        met = int(arrival.key.replace("-", ""), 16)
        earlier, self._met[met] = self._met[met], self._met[met] + 1
        return replace(arrival, earlier=earlier) if earlier else arrival

    def _add(self, arrival: Arrival) -> None:
        names = {arrival.key, arrival.alias or arrival.key, *former_keys(arrival)}
        is_full = (
            len(self._page) >= PAGE_RECORDS
            or self._page_characters >= PAGE_CHARACTERS
            or self._page_bytes >= PAGE_BYTES
        )
        clashes = not self._page_names.isdisjoint([*names, *earlier_keys(arrival)])
        if clashes or (is_full and not arrival.record.is_task_of_note):
            self._flush()
        self._page.append(arrival)
        self._page_names |= names
        self._page_characters += len(arrival.record.content)
        self._page_bytes += sum(it.file.size for it in arrival.record.attachments)

    def _flush(self) -> None:
        if not self._page:
            return
        outcomes = merge(self._core, self._page, self._moves, self._copies, self._options.dry_run)
        if not self._options.dry_run:
            self._copies.save()
        if outcomes["copied"]:
            self._summary.remark("What was imported before under another name is counted as unchanged.")
        self._summary.added += outcomes["added"]
        self._summary.updated += outcomes["updated"]
        self._summary.unchanged += outcomes["unchanged"] + outcomes["copied"]
        self._page, self._page_names, self._page_characters, self._page_bytes = [], set(), 0, 0
        self._tell_progress()

    def _tell_progress(self) -> None:
        if self._options.progress:
            self._options.progress(self._summary)


def _storable_parts(record: Record) -> Iterator[Record]:
    """The record, checked. A chat or document too long for one thought goes on in further ones; a row does not."""
    text, longest = storable(record.content).strip(), values.LONGEST_CONTENT
    if not (record.is_whole_file or record.alias):
        yield replace(record, content=values.content(text))
        return
    yield replace(record, content=values.content(text[:longest]))
    for part, start in enumerate(range(longest, len(text), longest), 2):
        yield replace(
            record,
            content=text[start : start + longest],
            identity=f"{record.identity or record.source_id} part {part}",
            alias=record.alias and f"{record.alias} part {part}",
            fields={name: value for name, value in record.fields.items() if name not in ("items", "list_name")},
            attachments=(),
            is_note=False,
        )
