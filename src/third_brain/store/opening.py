"""Choosing a home's database, and refusing to swap it for another unasked."""

import json
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

from third_brain.errors import SchemaError, SettingsError
from third_brain.files import write_atomically
from third_brain.settings import Settings
from third_brain.store import state, strangers
from third_brain.store.database import Connection, Database
from third_brain.store.embedded import EmbeddedServer
from third_brain.store.occupancy import Occupancy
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


@dataclass(frozen=True)
class Binding:
    kind: Kind
    brain_id: str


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
    settings: Settings,
    *,
    may_switch: bool = False,
    may_share: bool = False,
    before_migrating: Callable[[Database], object] | None = None,
) -> Database:
    """The configured database, up to date.

    Unless `may_switch`, which needs the home to itself, it must be the one this home used before.
    `may_share` is the owner's consent to one that holds another application's tables.
    """
    kind, unopened = configured_kind(settings), connection(settings)
    occupancy = Occupancy(settings, is_sole=may_switch)
    database = Database(unopened, on_close=occupancy.release)
    try:
        bound = _binding(settings)
        is_its_own = bound is not None and _holds(database, settings, bound)
        if bound and not is_its_own and not may_switch:
            raise _switch_refused(settings, bound.kind, kind)
        if not bound and binding_file(settings).exists() and not may_switch:
            _check_for_a_brain(database, settings)
        if kind == Kind.POSTGRES and not (is_its_own or may_share):
            strangers.keep_out(settings)
        Schema().ensure(database, before_migrating)
        binding = Binding(kind, _settle_identity(database, settings))
        if binding != bound:
            write_atomically(binding_file(settings), json.dumps(asdict(binding)))
    except BaseException:
        database.close()
        raise
    return database


def bound_brain(settings: Settings) -> str | None:
    """The id of the brain that this home opened before, if it has opened one."""
    if binding_file(settings).exists() and not _binding(settings):
        open_database(settings).close()  # mends the file
    bound = _binding(settings)
    return bound.brain_id if bound else None


def _binding(settings: Settings) -> Binding | None:
    """None when its file is missing or damaged."""
    try:
        written = json.loads(binding_file(settings).read_bytes())
        return Binding(Kind(written["kind"]), written["brain_id"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return None


def _holds(database: Database, settings: Settings, bound: Binding) -> bool:
    """A hosted database may be reached in either way. An embedded one is not created just to ask."""
    kind = configured_kind(settings)
    if kind != bound.kind and Kind.EMBEDDED in (kind, bound.kind):
        return False
    return _brain_id(database) == bound.brain_id


def _check_for_a_brain(database: Database, settings: Settings) -> None:
    """With its binding damaged, a home takes up the brain that the settings lead to, but never starts an empty one."""
    kind = configured_kind(settings)
    if (kind == Kind.EMBEDDED and not embedded_server(settings).folder.exists()) or _brain_id(database) is None:
        raise SettingsError(
            f"Not opening: {binding_file(settings)} is damaged, and {PLACES[kind]} holds no brain. "
            f"Put the settings back ({settings.secrets_file}), or start afresh with `third-brain db switch`."
        )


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
