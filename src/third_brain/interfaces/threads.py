"""Ending background threads."""

import threading
import time
from collections.abc import Iterable


def join_within(threads: Iterable[threading.Thread], seconds: float) -> None:
    """Wait for them all, but no longer than this in total."""
    deadline = time.monotonic() + seconds
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
