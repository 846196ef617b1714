"""Leases: keeping one while working, and freeing those of a killed worker before they run out."""

import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from third_brain.errors import StoreError
from third_brain.store.database import Database


def holder() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def is_dead(name: str) -> bool:
    """Only this machine's holders can be checked. A mistake is harmless: a lost lease commits nothing."""
    import psutil

    host, _, pid = name.rpartition(":")
    return host == socket.gethostname() and not psutil.pid_exists(int(pid))


def free_those_of_dead_workers(database: Database) -> None:
    if dead := list(filter(is_dead, database.read("lease_holders"))):
        database.write("free_leases", holders=dead)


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
