"""Claiming scheduled runs, so that each happens once however many processes tick."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from third_brain.store import leases
from third_brain.store.database import Call, Database


@dataclass(frozen=True)
class Claim:
    lease: str
    attempt: int


def schedule_start(database: Database, now: datetime) -> datetime:
    """The earliest sign of use: a tick, this one included, or a thought that the owner told."""
    return datetime.fromisoformat(database.read("schedule_start", now=now))


def forget_future(database: Database, now: datetime) -> None:
    database.read("forget_future_runs", now=now)


def unfinished(database: Database, due: Mapping[str, datetime], now: datetime) -> list[str]:
    return list(database.read("unfinished_runs", due=due, now=now))


def claim(database: Database, job: str, due_at: datetime, now: datetime, seconds: float) -> Claim | None:
    row = database.write("claim_run", job=job, due_at=due_at, now=now, holder=leases.holder(), seconds=seconds)
    return Claim(**row) if row else None


def renew(database: Database, claim: Claim, seconds: float) -> None:
    database.read("renew_run", lease=claim.lease, seconds=seconds)


def finish(claim: Claim, error: str | None = None, retry_at: datetime | None = None) -> Call:
    """Fails the whole commit with LeaseLost unless the claim still stands."""
    return Call("finish_run", lease=claim.lease, error=error, retry_at=retry_at)


def forget_old(before: datetime) -> list[Call]:
    return [Call("forget_old_runs", before=before), Call("forget_old_commits")]


def stuck(database: Database, channel: str, attempts: int) -> dict[str, str]:
    """The error for each recipient whose messages of the last day were given up, or failed this often."""
    return dict(database.read("stuck_outgoing", channel=channel, attempts=attempts))


def unsent(database: Database, keys: Sequence[str]) -> dict[str, str | None]:
    """The last error of each of these messages that is queued and not sent."""
    return dict(database.read("unsent_outgoing", keys=keys))
