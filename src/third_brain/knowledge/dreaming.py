"""A dream. Each step finds its own unfinished work in the database, so one that was cut short simply goes on."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from third_brain.core import Core
from third_brain.errors import Conflict, StoreError
from third_brain.knowledge import gists, neighbours
from third_brain.knowledge.areas import atlas, placing
from third_brain.knowledge.budget import Budget
from third_brain.knowledge.consolidation import finding
from third_brain.knowledge.graph import entities
from third_brain.knowledge.vault.keeper import Keeper
from third_brain.knowledge.views import Report
from third_brain.knowledge.wiki import writing
from third_brain.store import dreams, leases
from third_brain.store.database import Database
from third_brain.text import counted

_LEASE_SECONDS = 120
_MANY = 500  # thoughts


def dream(core: Core, vault_folder: Path, now: datetime, preamble: str, progress: Callable[[str], object]) -> Report:
    report = Report()
    budget = Budget(core.models.language, core.config.dream.model_requests, preamble, report)
    vault = Keeper(core, vault_folder, now, report)

    def begin(step: str) -> None:
        progress(step)
        if report.thoughts_read >= _MANY:
            dreams.update_statistics(core.database)

    with _alone(core.database):
        begin("Reading thoughts")
        vault.take_in()
        if unembedded := core.index.catch_up():
            report.caveats.append(f"{counted(unembedded, 'thought')} must wait for the embedder to join an area.")
        report.thoughts_read = gists.read_changed(core)
        begin("Comparing thoughts")
        neighbours.find_missing(core)
        begin("Linking people, projects, places and technologies")
        entities.refresh(core, budget)
        begin("Finding areas")
        report.new_areas, report.novel_thoughts = placing.place_new(core, budget, now)
        atlas.refresh(core.database)
        begin("Looking for duplicates, contradictions and stale thoughts")
        report.proposals = finding.propose(core.database, budget, now)
        begin("Writing articles")
        report.articles = writing.write_changed(core.database, budget, now)
        if report.summary:
            core.database.commit([dreams.log(now, report)])
        begin("Writing the vault")
        vault.write()
    return report


def forget(core: Core, vault_folder: Path, now: datetime) -> None:
    """The steps of a dream that a deletion affects. They need no lease, as each may safely run twice."""
    vault = Keeper(core, vault_folder, now, Report())
    entities.refresh(core, Budget.none())
    atlas.refresh(core.database)
    writing.write_changed(core.database, Budget.none(), now)
    if vault.exists():
        vault.write()


@contextmanager
def _alone(database: Database) -> Iterator[None]:
    """Hold the brain's one lease on dreaming. That of a killed dream on this machine is taken over at once."""
    me = f"{uuid.uuid4().hex}@{leases.holder()}"
    holder = dreams.lease(database, me, _LEASE_SECONDS)
    if holder != me and leases.is_dead(holder.partition("@")[2]):
        holder = dreams.lease(database, me, _LEASE_SECONDS, dead=holder)
    if holder != me:
        raise Conflict("Another dream is running. Wait for it to finish.")
    try:
        with leases.kept(lambda: dreams.lease(database, me, _LEASE_SECONDS), _LEASE_SECONDS):
            yield
    finally:
        with suppress(StoreError):
            dreams.release(database, me)
