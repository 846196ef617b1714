"""Leases: keeping one while working, and freeing those of a killed worker before they run out."""

import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from third_brain.errors import DatabaseUnavailable, StoreError
from third_brain.store.database import Database

Result = TypeVar("Result")


def holder() -> str:
    """This thread, as thread@host:process."""
    return f"{threading.get_ident()}@{socket.gethostname()}:{os.getpid()}"


def is_dead(name: str) -> bool:
    """Only this machine's holders can be checked. A mistake is harmless: a lost lease commits nothing."""
    import psutil

    host, _, pid = name.rpartition("@")[2].rpartition(":")
    return host == socket.gethostname() and not psutil.pid_exists(int(pid))


def free_those_of_dead_workers(database: Database) -> None:
    if dead := list(filter(is_dead, database.read("lease_holders"))):
        database.write("free_leases", holders=dead)


def minding(database: Database, job: Callable[[], Result]) -> Callable[[], Result]:
    """A job for one thread to repeat. A lease that an outage left it holding would block a chat, so it frees that."""
    has_lost_track = False

    def minded() -> Result:
        nonlocal has_lost_track
        try:
            if has_lost_track:
                database.write("free_leases", holders=[holder()])
                has_lost_track = False
            return job()
        except DatabaseUnavailable:
            has_lost_track = True
            raise

    return minded


@contextmanager
def kept(renew: Callable[[], object], seconds: float) -> Iterator[None]:
    """Renew a lease of this length for as long as the block runs."""
    finished = threading.Event()

    def keep_renewing() -> None:
        while not finished.wait(seconds / 3):
            with suppress(StoreError):
                renew()

    threading.Thread(target=keep_renewing, name="lease", daemon=True).start()
    try:
        yield
    finally:
        finished.set()
