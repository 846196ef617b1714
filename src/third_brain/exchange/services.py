"""Import, export and backup, as `brain.exchange` offers them."""

import logging
import os
import threading
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from third_brain.clock import system_clock
from third_brain.core import Core
from third_brain.editing import values
from third_brain.errors import ThirdBrainError
from third_brain.exchange.exporting import formats
from third_brain.exchange.exporting.formats import DEFAULT_BUDGET, Format
from third_brain.exchange.exporting.ledger import replacing_only_its_own
from third_brain.exchange.feeds import Feeds
from third_brain.exchange.importing.summary import Summary
from third_brain.files import private_file
from third_brain.settings import Settings
from third_brain.store.database import Database
from third_brain.thought import EVERYTHING, Filter

if TYPE_CHECKING:
    from third_brain.exchange.backups.restoring import Restored

_INBOX_PAUSE = 1.0
_PAUSE_AFTER_TROUBLE = 15.0

log = logging.getLogger(__name__)


class Exchange:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.feeds = Feeds(core)

    def import_paths(
        self,
        paths: Iterable[str | os.PathLike[str]],
        source: str | None = None,
        dry_run: bool = False,
        progress: Callable[[Summary], None] | None = None,
    ) -> Summary:
        """Import files, folders and ZIPs. Bad records are listed in the summary; a missing path raises InvalidInput."""
        from third_brain.exchange.importing.importer import Importer, Options

        options = Options(source=source or None, dry_run=dry_run, progress=progress)
        return Importer(self._core, options).run([Path(path).expanduser() for path in paths])

    def upload_importer(self, *, dry_run: bool) -> Callable[[Path, Callable[[Summary], None]], Summary]:
        """For files that came together. Their names prove nothing, so other words never replace a thought."""
        from third_brain.exchange.importing.copies import Copies
        from third_brain.exchange.importing.importer import Importer, Options

        copies = Copies(self._core.database)

        def run(path: Path, progress: Callable[[Summary], None]) -> Summary:
            options = Options(source=f"upload/{path.name}", dry_run=dry_run, only_adds=True, progress=progress)
            return Importer(self._core, options, copies).run([path])

        return run

    def sweep_inbox(self) -> list[Summary]:
        """Import what lies finished in inbox/, and move it aside. Raises InvalidInput, once, for what had faults."""
        if not any((self._core.settings.home / "inbox").glob("[!.]*")):
            return []
        from third_brain.exchange import inbox_folder

        return inbox_folder.sweep(self._core)

    def watch_inbox(self, stop: threading.Event) -> None:
        """Sweep until `stop` is set. Trouble is logged."""
        while not stop.is_set():
            try:
                self.sweep_inbox()
            except (ThirdBrainError, OSError) as error:
                log.warning("%s", error)
                stop.wait(0 if isinstance(error, ValueError) else _PAUSE_AFTER_TROUBLE)
            stop.wait(_INBOX_PAUSE)

    def export(
        self, format: str, out: BinaryIO, where: Filter = EVERYTHING, *, budget: int = DEFAULT_BUDGET, facts: str = ""
    ) -> None:
        formats.write(self._core, Format(values.choice("format", format, Format)), out, where, budget, facts)

    def export_to(
        self,
        format: str,
        path: Path,
        where: Filter = EVERYTHING,
        *,
        budget: int = DEFAULT_BUDGET,
        facts: str = "",
        force: bool = False,
    ) -> None:
        """The file is private, and appears whole or not at all. For Neo4j, `path` is a folder.

        Without `force`, only an untouched earlier export of this brain is replaced.
        """
        if format == Format.NEO4J:
            nodes, relationships = path / "nodes.csv", path / "relationships.csv"
            with replacing_only_its_own(self._core, [nodes, relationships], force):
                formats.write_neo4j(self._core, nodes, relationships, where)
            return
        with replacing_only_its_own(self._core, [path], force), private_file(path) as out:
            self.export(format, out, where, budget=budget, facts=facts)

    def context(self, *, budget: int = DEFAULT_BUDGET, domain: str | None = None, facts: str = "") -> str:
        """One text for any assistant, of at most `budget` characters. A domain's leaves the facts out."""
        from third_brain.exchange.exporting.context import context_file

        where = values.filter_by(self._core.config, status=None, domain=domain, type=None)
        return context_file(self._core, budget, where.domains, facts)

    def back_up(self, path: Path, *, force: bool = False) -> int:
        """Write everything to one archive, and return how many thoughts it holds.

        Without `force`, only a backup of this brain is replaced.
        """
        from third_brain.exchange.backups import writing

        if not force:
            writing.check_replaceable(path, self._core.database)
        return writing.back_up(self._core.settings, self._core.database, path, self._core.now())

    def nightly_backup(self, now: datetime) -> Path:
        """Back up into the home, keeping the latest `backups_kept`."""
        from third_brain.exchange.backups.writing import back_up_in_home

        return back_up_in_home(self._core.settings, self._core.database, "nightly", now)

    def restore(self, path: Path, progress: Callable[[str], None] = lambda _: None) -> "Restored":
        """Fill this brain, which must hold no thoughts, or carry on with a restore that was interrupted."""
        from third_brain.exchange.backups.restoring import restore

        return restore(self._core, path, progress)


def back_up_before_migrating(settings: Settings, database: Database) -> None:
    """Called with the database still at its old version, whose old functions still work."""
    from third_brain.exchange.backups.writing import back_up_in_home

    back_up_in_home(settings, database, "before-migration", system_clock())
