"""The time zone that the owner is visiting."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from third_brain.errors import StoreError
from third_brain.store import state
from third_brain.store.database import Call, Database

_FRESH_SECONDS = 10


@dataclass(frozen=True)
class Trip:
    zone: ZoneInfo | None  # None: back home
    begins: datetime
    ends: datetime | None

    def zone_at(self, moment: datetime) -> ZoneInfo | None:
        return self.zone if self.begins <= moment and (self.ends is None or moment < self.ends) else None

    def last_change(self, now: datetime) -> datetime | None:
        """When the owner's clock was last put forward or back."""
        return max((it for it in (self.begins, self.ends) if it and it <= now), default=None)


@dataclass(frozen=True)
class Zones:
    """Which clock the owner is on at any moment."""

    home: ZoneInfo
    trip: Trip | None = None

    @property
    def lasting(self) -> ZoneInfo:
        """The zone in force once any trip with an end is over."""
        return self.trip.zone if self.trip and self.trip.zone and not self.trip.ends else self.home

    def at(self, moment: datetime) -> ZoneInfo:
        """A moment with no zone is a time on the wall, which is the trip's if it falls within the trip there."""
        if self.trip is None or self.trip.zone is None:
            return self.home
        return self.trip.zone_at(moment if moment.tzinfo else moment.replace(tzinfo=self.trip.zone)) or self.home

    def local(self, moment: datetime) -> datetime:
        zone = self.at(moment)
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def put(trip: Trip) -> Call:
    return Call("set_trip", trip={"zone": trip.zone and trip.zone.key, "begins": trip.begins, "ends": trip.ends})


class Trips:
    """Asked whenever the time is, so it remembers. Another process's change shows within ten seconds."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: tuple[Trip | None, str | None, float] = (None, None, float("-inf"))

    def latest(self) -> Trip | None:
        trip, seen, read_at = self._known
        commit = self._database.last_commits.get("set_trip")
        if commit != seen or time.monotonic() - read_at > _FRESH_SECONDS:
            with suppress(StoreError, ZoneInfoNotFoundError):  # telling the time must outlast an outage
                trip = self._read()
            self._known = (trip, commit, time.monotonic())
        return trip

    def _read(self) -> Trip | None:
        if not (row := state.get(self._database, "trip")):
            return None
        ends = row["ends"] and datetime.fromisoformat(row["ends"])
        return Trip(row["zone"] and ZoneInfo(row["zone"]), datetime.fromisoformat(row["begins"]), ends)
