"""The psycopg connection: to any Postgres by URL, or to the embedded one."""

import queue
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from third_brain.errors import DatabaseUnavailable, SchemaError, SettingsError
from third_brain.store.database import refusal

Session = psycopg.Connection[tuple[Any, ...]]
# A session that died while a laptop slept is given up within a minute. Only Linux has tcp_user_timeout.
_NETWORK_PATIENCE: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 20,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
MOST_IDLE_SESSIONS = 4  # a small hosted database has few to give, and every process of a brain takes its share


def connect(**keywords: Any) -> Session:
    # Transaction poolers, such as Supabase's on port 6543, cannot hold prepared statements.
    return psycopg.connect(autocommit=True, prepare_threshold=None, client_encoding="utf8", **keywords)


class PostgresConnection:
    """Opens a session for each thread that calls at the same time, and keeps a few for later."""

    def __init__(self, open_session: Callable[[], Session]) -> None:
        self._open_session = open_session
        self._idle: queue.LifoQueue[Session] = queue.LifoQueue(MOST_IDLE_SESSIONS)

    @classmethod
    def to_url(cls, url: str) -> "PostgresConnection":
        try:
            keywords = _NETWORK_PATIENCE | conninfo_to_dict(url)
        except psycopg.Error:
            raise SettingsError("DATABASE_URL should look like postgresql://user:password@host/name.") from None
        # Such a password runs on into the next fields, which the error for a failed connection would quote.
        host, port, name = (str(keywords.get(field, "")) for field in ("host", "port", "dbname"))
        if "@" in host[1:] + name or port.strip("0123456789,"):
            raise SettingsError("The password in DATABASE_URL has a special character. Write @ as %40, and / as %2F.")
        return cls(lambda: connect(**keywords))

    def send(self, calls: str, commit_key: str | None) -> list[Any]:
        with self._session() as session:
            cursor = session.execute("select public.third_brain_call(%s::text, %s::text)", (calls, commit_key))
            results: list[Any] = cursor.fetchall()[0][0]
            return results

    def column(self, query: str) -> list[Any]:
        with self._session() as session:
            return [value for (value,) in session.execute(query.encode())]

    def install(self, script: str) -> None:
        with self._session() as session:
            try:
                session.execute(script.encode())
            except psycopg.Error as error:
                session.close()
                raise SchemaError(f"Cannot set up the database: {_first_line(error)}") from error

    def close(self) -> None:
        with suppress(queue.Empty):
            while True:
                self._idle.get_nowait().close()

    @contextmanager
    def _session(self) -> Iterator[Session]:
        session = None
        try:
            with suppress(queue.Empty):
                session = self._idle.get_nowait()
            session = session or self._open_session()
            yield session
        except psycopg.Error as error:
            if session is not None and not session.closed:
                raise refusal(error.sqlstate, _first_line(error)) from error
            self.close()  # the others died with it
            raise DatabaseUnavailable(
                f"Cannot reach the database: {_first_line(error)}. Run `third-brain doctor`."
            ) from None
        finally:
            if session is not None and not session.closed:
                self._keep(session)

    def _keep(self, session: Session) -> None:
        try:
            self._idle.put_nowait(session)
        except queue.Full:
            session.close()


def _first_line(error: psycopg.Error) -> str:
    return error.diag.message_primary or str(error).partition("\n")[0]
