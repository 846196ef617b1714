"""Who holds a lease, so that a killed worker's jobs need not wait for theirs to run out."""

import os
import socket

from third_brain.store.database import Database


def holder() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def free_those_of_dead_workers(database: Database) -> None:
    """Only this machine's workers can be checked. A mistake is harmless: a lost lease commits nothing."""
    import psutil

    held = [name.rpartition(":") for name in database.read("lease_holders")]
    here = socket.gethostname()
    if dead := [f"{host}:{pid}" for host, _, pid in held if host == here and not psutil.pid_exists(int(pid))]:
        database.write("free_leases", holders=dead)
