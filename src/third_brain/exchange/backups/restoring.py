"""Filling an empty brain from a backup. Each page commits with a count of the pages done, so it can resume."""

import json
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from third_brain.core import Core
from third_brain.errors import Conflict, InvalidInput
from third_brain.exchange.backups import archive
from third_brain.exchange.backups.writing import back_up_in_home
from third_brain.files import write_atomically
from third_brain.settings import STARTING_COPIES, Settings
from third_brain.store import backups, state, thoughts
from third_brain.store.database import Call, Database
from third_brain.store.opening import binding_file
from third_brain.text import counted

# These describe the database, not what it holds.
_THE_TARGETS_OWN = ("brain_id", "environment", "next_embedder", "restoring")


@dataclass(frozen=True)
class Restored:
    thoughts: int
    remarks: list[str]


@contextmanager
def moving_only_on_success(settings: Settings, path: Path) -> Iterator[None]:
    """Around a restore that may switch databases: unless it succeeds, the home stays bound to the one it had."""
    with archive.opened(path):  # a wrong file is refused before any database is touched
        marker = binding_file(settings)
    before = marker.read_bytes() if marker.exists() else None
    try:
        yield
    except BaseException:
        if before is None:
            marker.unlink(missing_ok=True)
        else:
            write_atomically(marker, before)
        raise


def restore(core: Core, path: Path, progress: Callable[[str], None]) -> Restored:
    database = core.database
    target = backups.start(database)
    with archive.opened(path) as (zipped, manifest):
        if set(manifest.migrations) - set(target.migrations):
            raise archive.from_the_future(path)
        mark = _resumed(database, manifest) or _begin(core, manifest, target.tables)
        pages = _in_order(manifest.pages, target.tables)
        for page in pages[mark["pages"] :]:
            mark["pages"] += 1
            database.commit([_restoring_page(page.table, zipped.read(page.member).decode()), state.put(restoring=mark)])
            progress(f"Restoring: {mark['pages']:,} of {len(pages):,}")
        remarks = _adopt_config(core.settings, zipped)
    if lost := backups.place_strays(database):
        remarks.append(f"Left out {counted(lost, 'row')} that belonged to something deleted during the backup.")
    if core.index.catch_up(progress=lambda done, total: progress(f"Indexing: {done:,} of {total:,}")):
        remarks.append(
            f"Search is by keyword alone until the backup's embedder, {core.index.embedder.model}, answers. "
            "Give its key, or change it with `third-brain reembed`."
        )
    database.commit([backups.finish_restore()])
    return Restored(thoughts.count(database), remarks)


def _resumed(database: Database, manifest: archive.Manifest) -> dict[str, Any] | None:
    mark: dict[str, Any] | None = state.get(database, "restoring")
    return mark if mark and mark["archive"] == manifest.id else None


def _begin(core: Core, manifest: archive.Manifest, tables: Sequence[str]) -> dict[str, Any]:
    database = core.database
    if held := thoughts.count(database):
        raise InvalidInput(
            f"This brain already holds {counted(held, 'thought')}, and restore fills only an empty one. "
            "Set THIRD_BRAIN_HOME to a new folder, or point the settings to an empty database."
        )
    to_clear = [table for table in reversed(tables) if table != "state"]
    if any(next(backups.pages(database, table, None)) for table in to_clear):  # facts or chats, with no thought yet
        back_up_in_home(core.settings, database, "before-restore", core.now())
    mark = {"archive": manifest.id, "pages": 0}
    try:
        database.commit([backups.begin_restore(to_clear, manifest.sequences), state.put(restoring=mark)])
    except Conflict:
        raise InvalidInput("This brain has messages waiting, and restore fills only an empty one.") from None
    return mark


def _in_order(pages: Sequence[archive.Page], tables: Sequence[str]) -> list[archive.Page]:
    """A row that is there already stays, so the latest round goes first. In `state`, the last write stands."""
    known = [page for page in pages if page.table in tables]
    return sorted(known, key=lambda page: (tables.index(page.table), page.round * (1 if page.table == "state" else -1)))


def _restoring_page(table: str, lines: str) -> Call:
    if table != "state":
        return backups.restore_rows(table, lines)
    rows = map(json.loads, lines.split("\n"))
    return state.put(**{row["name"]: row["value"] for row in rows if row["name"] not in _THE_TARGETS_OWN})


def _adopt_config(settings: Settings, zipped: zipfile.ZipFile) -> list[str]:
    """The backup's config.json replaces only one that was never edited."""
    own = settings.home / archive.CONFIG
    saved = json.loads(zipped.read(archive.CONFIG))
    if "environment" in saved:
        saved["environment"] = settings.config.environment
    if json.loads(own.read_bytes().strip() or b"{}") == saved:
        return []
    is_untouched = own.read_bytes() == (STARTING_COPIES / archive.CONFIG).read_bytes()
    place = own if is_untouched else own.with_stem("config.restored")
    write_atomically(place, json.dumps(saved, indent=2, ensure_ascii=False) + "\n")
    return [] if is_untouched else [f"Your config.json was kept. The backup's is in {place}."]
