"""Who may use the dashboard: the link's token or the password, and the logins made with them."""

import hmac
import secrets
import time
from contextlib import suppress
from pathlib import Path

from third_brain.files import locked, write_atomically

LOGIN_SECONDS = 30 * 24 * 3600
_TOKEN_BYTES = 24


class Logins:
    """All is kept in the private home, so it outlasts a restart and a command can change it under a running server."""

    def __init__(self, home: Path, password: str | None) -> None:
        self._folder = home / ".dashboard"
        self._password = password
        self._folder.mkdir(mode=0o700, exist_ok=True)

    def token(self) -> str:
        path = self._folder / "token"
        with locked(self._folder / "lock"):
            if not path.exists() or len(path.read_bytes().strip(b"\0")) != 2 * _TOKEN_BYTES:
                write_atomically(path, secrets.token_hex(_TOKEN_BYTES))
            return path.read_text()

    def end_all(self) -> None:
        """The old link stops working too."""
        (self._folder / "token").unlink(missing_ok=True)

    def begin(self, given: str) -> str | None:
        """A ticket for the password, or for the token where there is no password."""
        if not hmac.compare_digest(given.encode(), (self._password or self.token()).encode()):
            return None
        for old in self._folder.glob("login-*"):
            if not _is_current(old):
                old.unlink(missing_ok=True)
        ticket = secrets.token_urlsafe()
        write_atomically(self._file(ticket), b"")
        return ticket

    def holds(self, ticket: str) -> bool:
        return _is_current(self._file(ticket))

    def end(self, ticket: str) -> None:
        self._file(ticket).unlink(missing_ok=True)

    def _file(self, ticket: str) -> Path:
        """Named by token and password too, so that a new one of either ends every login."""
        key = f"{self.token()} {self._password or ''}"
        return self._folder / f"login-{hmac.new(key.encode(), ticket.encode(), 'sha256').hexdigest()}"


def _is_current(login: Path) -> bool:
    with suppress(FileNotFoundError):
        return time.time() - login.stat().st_mtime < LOGIN_SECONDS
    return False
