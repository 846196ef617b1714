"""Running each job once for each time that it falls due, however many processes tick."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from zlib import crc32

from third_brain.core import Core
from third_brain.errors import DatabaseUnavailable, InvalidInput, LeaseLost, ThirdBrainError
from third_brain.masking import mask_secrets
from third_brain.routines import post
from third_brain.routines.digest import Digest
from third_brain.store import leases, runs
from third_brain.store.database import Call
from third_brain.text import excerpt

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
RETRY_AFTER = timedelta(minutes=5)
_LEASE_SECONDS = 60
_FIRST_TICK_GRACE = timedelta(minutes=5)


@dataclass(frozen=True)
class Cron:
    expression: str

    def __call__(self, now: datetime) -> datetime | None:
        """The last time that it fell due, `now` included."""
        from cronsim import CronSim

        # In the hour that a clock change repeats, wall-clock order is not the order of events.
        start = (now.astimezone(UTC) + timedelta(hours=1, seconds=1)).astimezone(now.tzinfo)
        moments = (moment.astimezone(UTC) for moment in CronSim(self.expression, start, reverse=True))
        return next((moment for moment in moments if moment <= now.astimezone(UTC)), None)

    def following(self, now: datetime) -> datetime | None:
        from cronsim import CronSim

        return next(CronSim(self.expression, now), None)


@dataclass(frozen=True)
class Job:
    name: str
    last_due: Callable[[datetime], datetime | None]
    work: Callable[[datetime, str], list[Call]]
    """Takes the time and a name for the run. Its calls commit together with the record that it ran."""
    starts_at_once: bool = False  # even if it fell due before the brain was first used


@dataclass(frozen=True)
class Failure:
    job: str
    reason: str


def run_due(core: Core, jobs: Sequence[Job], at: datetime | None) -> list[Failure]:
    """Run those that are due, in order. Of the runs that a job missed, only the last happens."""
    now = core.now(at)
    runs.forget_future(core.database, now)
    start = runs.schedule_start(core.database, now) - _FIRST_TICK_GRACE
    if (trip := core.trips.latest()) and (changed := trip.last_change(now)):
        start = max(start, changed)  # 06:00 in Tokyo was not missed by someone who landed there at noon
    due = {job.name: it for job in jobs if (it := job.last_due(now)) and (it >= start or job.starts_at_once)}
    waiting = runs.unfinished(core.database, due, now) if due else []
    failures = (_run(core, job, due[job.name], core.now(at)) for job in jobs if job.name in waiting)
    return [failure for failure in failures if failure]


def report(core: Core, name: str, error: Exception, now: datetime) -> tuple[Failure, list[Call]]:
    """Log a failure. The calls tell the owner, once a day for each job."""
    logger.error("The %s job failed", name, exc_info=error)
    described = str(error) if isinstance(error, ThirdBrainError) else f"{type(error).__name__}: {error}"
    reason = excerpt(mask_secrets(described), 300)
    if isinstance(error, InvalidInput):  # about one thing, such as a file, and raised only once for it
        digest = Digest(title=f"About the {name}", summary=reason)
        return Failure(name, reason), post.tell(core, f"failure:{name}:{now.date()}:{crc32(reason.encode())}", digest)
    digest = Digest(
        title=f"Third Brain's {name.replace('_', ' ')} job failed",
        summary=reason,
        closing=["It will be tried again. `third-brain doctor` checks every part, and the home's log/ has more."],
    )
    return Failure(name, reason), post.tell(core, f"failure:{name}:{now.date()}", digest)


def _run(core: Core, job: Job, due_at: datetime, now: datetime) -> Failure | None:
    database = core.database
    claim = runs.claim(database, job.name, due_at, now, _LEASE_SECONDS)
    if claim is None:
        return None
    try:
        if claim.attempt > MOST_ATTEMPTS:
            raise ThirdBrainError("It was interrupted each time that it ran.")
        with leases.kept(partial(runs.renew, database, claim, _LEASE_SECONDS), _LEASE_SECONDS):
            database.commit([runs.finish(claim), *job.work(now, due_at.isoformat())])
    except LeaseLost:
        logger.warning("Another process took over the %s job", job.name)
    except DatabaseUnavailable:
        raise  # the lease runs out, and the run happens then
    except Exception as error:
        failure, calls = report(core, job.name, error, now)
        retry_at = now + RETRY_AFTER * claim.attempt**2 if claim.attempt < MOST_ATTEMPTS else None
        with suppress(LeaseLost):
            database.commit([runs.finish(claim, failure.reason, retry_at), *calls])
        return failure
    return None
