"""Starting and stopping the embedded PostgreSQL. It outlives its clients until `db stop`."""

import shutil
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import psycopg

from third_brain.errors import DatabaseUnavailable
from third_brain.files import locked
from third_brain.store.postgres import Session, connect
from third_brain.store.runner import Runner

if TYPE_CHECKING:
    import psutil

_PATIENCE_SECONDS = 120
_INITDB = (
    *("-U", "postgres", "--auth=trust", "-E", "UTF8"),
    *("--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"),
)
_SERVER_SETTINGS = (
    "listen_addresses=",
    "unix_socket_permissions=0700",
    "shared_buffers=512MB",  # holds 100,000 thoughts; buffers cost no memory until used
    "max_parallel_workers_per_gather=0",  # starting a worker takes longer than our queries do
    "maintenance_work_mem=256MB",
    "random_page_cost=1.1",
    "log_min_error_statement=panic",  # statements hold people's thoughts
    "log_error_verbosity=terse",
    "log_checkpoints=off",
)


class EmbeddedServer:
    def __init__(self, folder: Path, log_file: Path) -> None:
        self.folder = folder
        self._log_file = log_file
        self._lock_file = folder.with_suffix(".lock")
        self._launched: subprocess.Popen[bytes] | None = None

    def connect(self) -> Session:
        """A session, after creating and starting the server if need be."""
        if session := self._try_connecting():
            return session
        with locked(self._lock_file):
            return self._start()

    def is_running(self) -> bool:
        session = self._try_connecting()
        if session:
            session.close()
        return session is not None

    def stop(self) -> bool:
        """Stop the server; False if none was running."""
        with locked(self._lock_file):
            return self._stop()

    def supervise(self) -> None:
        """Run the server as our own child until SIGTERM or SIGINT; raise if it dies first.

        One that a client started is replaced, since it would end with that client's service.
        """
        asked_to_stop = threading.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: asked_to_stop.set())
        with locked(self._lock_file):
            self._stop()
            self._start().close()
        while not asked_to_stop.wait(1):
            if self._launched is None or self._launched.poll() is not None:
                raise DatabaseUnavailable(f"The embedded database has stopped. See {self._log_file}.")
        self.stop()

    def socket_folder(self) -> Path | None:
        """Where the pid file says the socket is, provided that the folder is this database's, and ours alone."""
        try:
            folder = Path((self.folder / "postmaster.pid").read_text().splitlines()[4])
            status = folder.lstat()
            is_ours = status.st_uid == self.folder.stat().st_uid and not status.st_mode & 0o077
            is_ours &= folder.name.startswith(self._socket_prefix())
        except (OSError, IndexError, ValueError):
            return None
        return folder if is_ours and folder.is_absolute() else None

    def processes(self) -> list["psutil.Process"]:
        """The live Postgres processes that use this folder, whatever the pid file claims."""
        import psutil

        named = (process for process in psutil.process_iter(["name"]) if process.info["name"] == "postgres")
        found = []
        for process in named:
            with suppress(psutil.Error, OSError):
                if self.folder.samefile(process.cwd()):
                    found.append(process)
        return found

    def _socket_prefix(self) -> str:
        """A copy of a running database has the original's pid file, but not its inode. A moved one keeps both."""
        status = self.folder.stat()
        return f"third-brain-{status.st_dev:x}-{status.st_ino:x}-"

    def _try_connecting(self) -> Session | None:
        if sockets := self.socket_folder():
            with suppress(psycopg.OperationalError):
                return connect(host=str(sockets), port=5432, user="postgres", dbname="postgres", connect_timeout=10)
        return None

    def _start(self) -> Session:
        launched = None
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            if session := self._try_connecting():
                return session
            if launched is None:
                if not self.processes():
                    launched = self._launched = self._launch()
                elif self._has_lost_its_socket():
                    self._stop()
            elif launched.poll() is not None:
                break
            time.sleep(0.02)
        raise DatabaseUnavailable(f"The embedded database did not start. The reason is in {self._log_file}.")

    def _has_lost_its_socket(self) -> bool:
        """True of a running server whose socket a cleaner of /tmp has removed."""
        sockets = self.socket_folder()
        return sockets is None or not (sockets / ".s.PGSQL.5432").exists()

    def _launch(self) -> "subprocess.Popen[bytes]":
        runner = Runner.for_this_user()
        if not self.folder.exists():
            self._initialise(runner)
        if stale := self.socket_folder():
            _remove_socket_folder(stale)
        (self.folder / "postmaster.pid").unlink(missing_ok=True)
        runner.hand_over(self.folder)
        # Not in the home or TMPDIR: a socket's whole path must fit in about 100 bytes.
        sockets = Path(tempfile.mkdtemp(prefix=self._socket_prefix(), dir="/tmp"))
        runner.hand_over(sockets)
        options = [f"--{setting}" for setting in _SERVER_SETTINGS]
        return runner.start("postgres", self.folder, ["-k", str(sockets), *options], self._log_file)

    def _initialise(self, runner: Runner) -> None:
        """Build the folder aside and rename it, so that an interrupted run leaves no half database."""
        for abandoned in self.folder.parent.glob(f".{self.folder.name}-new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(prefix=f".{self.folder.name}-new-", dir=self.folder.parent))
        runner.hand_over(draft)
        if runner.start("initdb", draft, _INITDB, self._log_file).wait() != 0:
            raise DatabaseUnavailable(f"Cannot create the embedded database. The reason is in {self._log_file}.")
        draft.rename(self.folder)

    def _stop(self) -> bool:
        import psutil

        sockets, processes = self.socket_folder(), self.processes()
        pids = {process.pid for process in processes}
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if process.ppid() not in pids:
                    process.send_signal(signal.SIGINT)  # Postgres's "fast" shutdown
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.processes():
            if time.monotonic() > deadline:
                raise DatabaseUnavailable(f"The embedded database did not stop. See {self._log_file}.")
            time.sleep(0.02)
        if sockets:
            _remove_socket_folder(sockets)
        return bool(processes)


def _remove_socket_folder(folder: Path) -> None:
    with suppress(OSError):
        for leftover in folder.glob(".s.PGSQL.*"):
            leftover.unlink()
        folder.rmdir()
