"""Calling SQL functions, whichever connection carries the call."""

import json
import re
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from datetime import date
from datetime import time as time_of_day
from typing import Any, Protocol

from third_brain.errors import Conflict, DatabaseUnavailable, LeaseLost, SchemaError, StoreError

_RETRY_PAUSES = (0.0, 0.2, 1.0)
_ESCAPED_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


class Call:
    """A function in sql/functions with its arguments. SQL sees `limit=` as `p_limit`."""

    def __init__(self, function: str, /, **arguments: object) -> None:
        self.function = function
        self.arguments: dict[str, Any] = arguments


class Connection(Protocol):
    def send(self, calls: str, commit_key: str | None) -> list[Any]:
        """Run third_brain_call once. Raises DatabaseUnavailable when the outcome is unknown."""

    def install(self, script: str) -> None:
        """Run the schema script, or raise a SchemaError that says who can."""

    def close(self) -> None: ...


class Database:
    """Every method is one transaction, is safe in threads, and survives a dropped connection."""

    def __init__(self, connection: Connection, on_close: Callable[[], object] = lambda: None) -> None:
        self.connection = connection
        self.last_commits: dict[str, str] = {}  # a key by function, so that a cache can tell when it is stale
        self._on_close = on_close

    def read(self, function: str, /, **arguments: object) -> Any:
        """For functions that do no harm when they run twice."""
        return self._send([Call(function, **arguments)], None)[0]

    def write(self, function: str, /, **arguments: object) -> Any:
        return self.commit([Call(function, **arguments)])[0]

    def commit(self, calls: Sequence[Call]) -> list[Any]:
        """Run all of the calls exactly once, or none of them."""
        key = str(uuid.uuid4())
        try:
            return self._send(calls, key) if calls else []
        finally:
            self.last_commits.update(dict.fromkeys((call.function for call in calls), key))

    def close(self) -> None:
        self.connection.close()
        self._on_close()

    def _send(self, calls: Sequence[Call], commit_key: str | None) -> list[Any]:
        encoded = to_json([[call.function, call.arguments] for call in calls])
        for pause in _RETRY_PAUSES:
            try:
                return self.connection.send(encoded, commit_key)
            except DatabaseUnavailable:
                time.sleep(pause)
        return self.connection.send(encoded, commit_key)


def to_json(value: object) -> str:
    """JSON that Postgres accepts, from plain values, dates, dataclasses and arrays."""
    encoded = json.dumps(value, default=_plain, ensure_ascii=False, separators=(",", ":"))
    if "\\u0000" in encoded:
        encoded = _ESCAPED_NUL.sub(r"\1", encoded)
    return encoded.encode(errors="ignore").decode()


def _plain(value: Any) -> object:
    if isinstance(value, date | time_of_day):
        return value.isoformat()
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be sent to the database")


def refusal(code: str | None, message: str) -> StoreError:
    """Our error for one of Postgres's or PostgREST's."""
    if code in ("42883", "3F000", "PGRST202") and "third_brain_call" in message:
        return SchemaError("The database has no Third Brain functions yet.")
    if ours := re.search(r"\[(TB001|TB002|40P01)\] (.*)", message):
        return (LeaseLost if ours[1] == "TB002" else Conflict)(ours[2])
    return StoreError(f"The database refused a call: {message} ({code}).")
