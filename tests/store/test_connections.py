import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.homes import WEDNESDAY
from tests.support.model_server import ModelServer, Refused
from third_brain.errors import DatabaseUnavailable, SettingsError, StoreError
from third_brain.store import inbox, leases
from third_brain.store.postgres import MOST_IDLE_SESSIONS, PostgresConnection, connect
from third_brain.store.supabase import SupabaseConnection


class Gateway(ModelServer):
    """Supabase's gateway on a bad day."""

    def respond(self, *_):
        raise Refused(*self.answer)


@pytest.mark.parametrize(
    ("status", "body", "expected", "words"),
    [
        (504, {"message": "The upstream server is timing out"}, DatabaseUnavailable, "504"),
        (502, b"<html>Bad gateway</html>", DatabaseUnavailable, "502"),
        (500, {"message": "An unexpected error occurred"}, DatabaseUnavailable, "500"),
        (429, {"message": "Rate limit exceeded"}, DatabaseUnavailable, "429"),
        (540, {"message": "Project paused"}, DatabaseUnavailable, "paused"),
        (200, b"<html>Sign in to this network</html>", DatabaseUnavailable, "no sense"),
        (200, b"", DatabaseUnavailable, "no sense"),
        (500, {"code": "57P01", "message": "terminating connection"}, DatabaseUnavailable, "57P01"),
        (500, {"code": "57014", "message": "canceling statement due to statement timeout"}, StoreError, "timeout"),
        (400, {"code": "22P02", "message": 'invalid input: "Rotate the API key"'}, StoreError, "22P02"),
        (401, {"message": "Invalid API key"}, SettingsError, "SUPABASE_SERVICE_ROLE_KEY"),
    ],
)
def test_only_an_unknown_outcome_counts_as_an_outage(status, body, expected, words):
    with Gateway() as gateway, closing(SupabaseConnection(gateway.url, "sb_secret_key")) as connection:
        gateway.answer = (status, body)
        with pytest.raises(expected, match=words) as raised:
            connection.send("[]", None)
    assert raised.type is expected


def test_a_burst_of_threads_leaves_few_sessions_open(databases):
    url, opened, together = databases.create(), [], threading.Barrier(9)

    def open_session():
        opened.append(session := connect(conninfo=url))
        together.wait()
        return session

    with closing(PostgresConnection(open_session)) as connection, ThreadPoolExecutor(9) as pool:
        assert list(pool.map(connection.send, ["[]"] * 9, [None] * 9)) == [[]] * 9
        assert sum(not session.closed for session in opened) == MOST_IDLE_SESSIONS


@pytest.mark.parametrize("password", ["top@hunter2", "hunter2/top", "12/hunter2"])
def test_a_password_that_breaks_its_url_is_named_and_not_quoted(password):
    with pytest.raises(SettingsError, match="special character") as raised:
        PostgresConnection.to_url(f"postgresql://me:{password}@127.0.0.1/brain")
    assert "hunter2" not in str(raised.value)


def test_after_an_outage_a_thread_frees_its_own_lease_and_no_other(brain):
    database, outages = brain.core.database, [DatabaseUnavailable("the answer was lost")]
    database.commit([inbox.receive(key=chat, chat=chat, payload={}, sent_at=WEDNESDAY) for chat in "ab"])

    def lease():
        return database.commit([inbox.lease("%", 3600)])[0]

    def job():
        row = lease()
        if outages:
            raise outages.pop()
        return row

    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(lease).result()["chat"] == "a"
    minded = leases.minding(database, job)
    with pytest.raises(DatabaseUnavailable):
        minded()
    assert minded()["chat"] == "b"
    assert minded() is None
