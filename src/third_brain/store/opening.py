"""Choosing a home's database, and refusing to swap it for another unasked."""

import json
import uuid
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from third_brain.errors import SchemaError, SettingsError
from third_brain.files import write_atomically
from third_brain.settings import Settings
from third_brain.store import state
from third_brain.store.database import Connection, Database
from third_brain.store.embedded import EmbeddedServer
from third_brain.store.postgres import PostgresConnection
from third_brain.store.schema import Schema

_SUPABASE_VARIABLES = ("SUPABASE_URL", "SUPABASE_SERVICE_ROLE_KEY")


class Kind(StrEnum):
    EMBEDDED = "embedded"
    POSTGRES = "postgres"
    SUPABASE = "supabase"


PLACES = {
    Kind.EMBEDDED: "the embedded database",
    Kind.POSTGRES: "the database at DATABASE_URL",
    Kind.SUPABASE: "Supabase (SUPABASE_URL and SUPABASE_SERVICE_ROLE_KEY)",
}


def embedded_server(settings: Settings) -> EmbeddedServer:
    return EmbeddedServer(settings.path_for_environment("database"), settings.home / "log" / "postgres.log")


def binding_file(settings: Settings) -> Path:
    """Records which database holds this home's brain."""
    return settings.path_for_environment("database.json")


def configured_kind(settings: Settings) -> Kind:
    given = [name for name in _SUPABASE_VARIABLES if settings.secret(name)]
    if len(given) == 1:
        [missing] = set(_SUPABASE_VARIABLES) - set(given)
        raise SettingsError(f"{given[0]} is set but {missing} is not. Add it to {settings.secrets_file}.")
    if settings.secret("DATABASE_URL"):
        return Kind.POSTGRES
    return Kind.SUPABASE if given else Kind.EMBEDDED


def open_database(
    settings: Settings, *, may_switch: bool = False, before_migrating: Callable[[Database], object] | None = None
) -> Database:
    """The configured database, up to date. Unless `may_switch`, it must be the one this home used before."""
    kind = configured_kind(settings)
    bound = _binding(settings)
    if bound and may_switch:
        if bound["kind"] == Kind.EMBEDDED != kind and embedded_server(settings).has_clients():
            raise SettingsError(
                "Third Brain is running, and would go on saving to the old database. "
                "Stop `third-brain up` or run ./deploy.sh --uninstall, and close assistants that use it."
            )
        bound = {}
    if bound and bound["kind"] != kind and Kind.EMBEDDED in (kind, bound["kind"]):
        raise _switch_refused(settings, Kind(bound["kind"]), kind)
    database = Database(connection(settings))
    try:
        if bound and _brain_id(database) != bound["brain_id"]:
            raise _switch_refused(settings, Kind(bound["kind"]), kind)
        Schema().ensure(database, before_migrating)
        identity = _settle_identity(database, settings)
    except BaseException:
        database.close()
        raise
    if not bound:
        write_atomically(binding_file(settings), json.dumps({"kind": kind, "brain_id": identity}))
    return database


def bound_brain(settings: Settings) -> str | None:
    """The id of the brain that this home opened before, if it has opened one."""
    return _binding(settings).get("brain_id")


def _binding(settings: Settings) -> dict[str, str]:
    marker = binding_file(settings)
    return dict(json.loads(marker.read_bytes())) if marker.exists() else {}


def connection(settings: Settings) -> Connection:
    kind = configured_kind(settings)
    if kind == Kind.EMBEDDED:
        return PostgresConnection(embedded_server(settings).connect)
    if kind == Kind.POSTGRES:
        return PostgresConnection.to_url(settings.variables["DATABASE_URL"])
    from third_brain.store.supabase import SupabaseConnection

    return SupabaseConnection(*(settings.variables[name] for name in _SUPABASE_VARIABLES))


def _brain_id(database: Database) -> str | None:
    try:
        brain_id: str | None = state.get(database, "brain_id")
    except SchemaError:
        return None
    return brain_id


def _settle_identity(database: Database, settings: Settings) -> str:
    environment = settings.config.environment
    identity = state.settle(database, brain_id=str(uuid.uuid4()), environment=environment)
    if identity["environment"] != environment:
        raise SettingsError(
            f"This database holds a {identity['environment']} brain, but config.json says {environment}. "
            f"Give {environment} a database of its own in {settings.secrets_file}."
        )
    return str(identity["brain_id"])


def _switch_refused(settings: Settings, before: Kind, now: Kind) -> SettingsError:
    if now == before:
        cause = f"{PLACES[now]} is not the one that holds this brain"
    else:
        cause = f"this brain is in {PLACES[before]}, but the settings now point to {PLACES[now]}"
    return SettingsError(
        f"Not opening: {cause}. Put the settings back ({settings.secrets_file}), move the brain with "
        "`third-brain backup` and `restore`, or leave it behind with `third-brain db switch`."
    )
