"""Small named values that belong to the brain as a whole."""

from typing import Any

from third_brain.store.database import Call, Database


def get(database: Database, name: str) -> Any:
    """The value, or None."""
    return database.read("get_state", name=name)


def put(**entries: object) -> Call:
    return Call("set_state", entries=entries)


def settle(database: Database, **entries: object) -> dict[str, Any]:
    """Store the entries that have no value yet, and return the values that stand."""
    return dict(database.read("settle_state", entries=entries))
