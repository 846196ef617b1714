"""The home's inbox/ folder: whatever is dropped there is imported, and then moved aside."""

import fcntl
import itertools
import logging
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from third_brain.core import Core
from third_brain.errors import Conflict, DatabaseUnavailable, InvalidInput, SchemaError
from third_brain.exchange.importing.entries import UNFINISHED, files_in, shown_in, why_unreadable
from third_brain.exchange.importing.importer import Importer, Options
from third_brain.exchange.importing.record import Skip
from third_brain.exchange.importing.summary import Summary

QUIET_SECONDS = 2.0

log = logging.getLogger(__name__)
Look = Mapping[Path, tuple[int, float]]  # each file's size and time of last change


def sweep(core: Core) -> list[Summary]:
    """Import what is finished. Raises InvalidInput afterwards if anything had faults."""
    inbox = core.settings.home / "inbox"
    with (inbox.parent / ".inbox.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:  # another process is at it
            return []
        summaries = [_take_in(core, drop, look) for drop, look in _finished(inbox).items()]
    if faults := [fault for summary in summaries for fault in summary.faults]:
        more = f" There are {len(faults) - 1:,} more faults." if len(faults) > 1 else ""
        raise InvalidInput(f"Skipped from the inbox folder: {faults[0]}{more} See {inbox.parent / 'not-imported'}.")
    return summaries


def stuck(inbox: Path) -> list[Path]:
    """What no sweep will take as it stands."""
    return [drop for drop in shown_in(inbox) if not _seems_whole(drop, _look(drop))]


def _finished(inbox: Path) -> dict[Path, Look]:
    """The files and folders that nothing is writing to any more."""
    looks = {drop: _look(drop) for drop in shown_in(inbox)}
    looks = {drop: look for drop, look in looks.items() if _seems_whole(drop, look)}
    if not looks:
        return {}
    last_change = max(changed_at for look in looks.values() for _, changed_at in look.values())
    time.sleep(min(max(last_change + QUIET_SECONDS - time.time(), 0), QUIET_SECONDS))
    busy = _open_for_writing()
    return {drop: look for drop, look in looks.items() if busy.isdisjoint(look) and _look(drop) == look}


def _look(drop: Path) -> Look:
    files = files_in(drop) if drop.is_dir() else [drop] if drop.is_file() else []
    try:
        return {file: (now.st_size, now.st_ctime) for file in files if isinstance(file, Path) and (now := file.stat())}
    except FileNotFoundError:
        return {}


def _seems_whole(drop: Path, look: Look) -> bool:
    """Browsers download under a passing name, some beside an empty file with the final one."""
    return any(size for size, _ in look.values()) and drop.suffix.lower() not in UNFINISHED


def _open_for_writing() -> set[Path]:
    processes = psutil.process_iter()
    files = (file for process in processes for file in _open_files(process))
    return {Path(path) for path, mode in files if mode != "r"}


def _open_files(process: psutil.Process) -> list[tuple[str, str]]:
    with suppress(psutil.Error):
        return [(file.path, getattr(file, "mode", "w")) for file in process.open_files()]  # only Linux tells the mode
    return []


def _take_in(core: Core, drop: Path, look: Look) -> Summary:
    summary = _import(core, drop)
    log.info("Imported %s from the inbox folder: %s", drop.name, summary)
    if _look(drop) == look:  # else it grew meanwhile, and the next sweep takes the rest
        aside = _free_name(core.settings.home / ("not-imported" if summary.faults else "imported") / drop.name)
        _move(drop, look, aside)
        if summary.faults:
            _free_name(aside.with_name(f"{aside.name[:60]}.why.txt")).write_text("\n".join(summary.report()) + "\n")
    return summary


def _import(core: Core, drop: Path) -> Summary:
    """A drop that fails by its own fault is set aside, or it would block all that come after it."""
    try:
        return Importer(core, Options(source=f"inbox/{drop.name}", only_adds=True)).run([drop])
    except (DatabaseUnavailable, SchemaError, Conflict, OSError):
        raise
    except Exception as error:  # the parsers of other people's files raise all sorts
        log.exception("Could not import %s from the inbox folder", drop.name)
        summary = Summary()
        summary.skip(Skip(drop.name, why_unreadable(error)))
        return summary


def _move(drop: Path, files: Iterable[Path], aside: Path) -> None:
    """File by file, so that one that arrives at this moment stays for the next sweep."""
    if drop.is_symlink() or drop.is_file():
        aside.parent.mkdir(mode=0o700, exist_ok=True)
        drop.rename(aside)
        return
    for file in files:
        (aside / file.relative_to(drop)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.rename(aside / file.relative_to(drop))
    for folder in (*sorted(drop.rglob("*/"), reverse=True), drop):
        with suppress(OSError):
            folder.rmdir()


def _free_name(wanted: Path) -> Path:
    others = (wanted.with_stem(f"{wanted.stem[:60]} ({number})") for number in itertools.count(2))
    return next(path for path in itertools.chain([wanted], others) if not path.exists())
