"""Migrations and functions: what this version needs, and the one script that installs it."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from third_brain.errors import SchemaError
from third_brain.store.database import Database

SQL = Path(__file__).parent.parent / "sql"
_FUNCTIONS = "functions"

_OPENING = """\
-- Third Brain's tables and functions. Safe to run again; it keeps every row.
begin;
select pg_advisory_xact_lock(hashtext('third_brain'));
set local client_min_messages = warning;
set local timezone = 'UTC';
set local search_path = extensions, public;
create extension if not exists vector;
do $version$ begin
    if exists (select from pg_extension where extname = 'vector' and extversion ~ '^0\\.[0-7]\\.') then
        raise exception 'Third Brain needs pgvector 0.8. Run "alter extension vector update", or upgrade Postgres.';
    end if;
end $version$;
create schema if not exists third_brain;
set local search_path = third_brain, public, extensions;
create table if not exists installed (name text primary key, checksum text);
comment on table installed is 'derived';
do $check$ begin
    if exists (select from installed where name <> all (array[{known}])) then
        raise exception 'This database belongs to a newer Third Brain. Upgrade Third Brain.';
    end if;
end $check$;
drop schema if exists third_brain_code cascade;
"""
_MIGRATION = """
do $once$ begin if not exists (select from installed where name = '{name}') then execute $migration$
{body}$migration$;
insert into installed values ('{name}');
end if; end $once$;
"""
_CLOSING = """
create schema third_brain_code;
set local search_path = third_brain_code, third_brain, public, extensions;

{functions}
insert into installed values ('functions', '{checksum}')
on conflict (name) do update set checksum = excluded.checksum;
notify pgrst, 'reload schema';
commit;
"""


class Schema:
    def __init__(self, folder: Path = SQL) -> None:
        self._migrations = {path.stem: path for path in sorted(folder.glob("migrations/*.sql"))}
        self._functions = "\n".join(path.read_text("utf-8") for path in sorted(folder.glob("functions/*.sql")))
        self._checksum = hashlib.sha256(self._functions.encode()).hexdigest()

    def script(self) -> str:
        """SQL that brings a database of any earlier version, or of none, up to date in one transaction."""
        known = ", ".join(f"'{name}'" for name in (*self._migrations, _FUNCTIONS))
        steps = (_MIGRATION.format(name=name, body=path.read_text("utf-8")) for name, path in self._migrations.items())
        closing = _CLOSING.format(functions=self._functions, checksum=self._checksum)
        return "".join((_OPENING.format(known=known), *steps, closing))

    def ensure(self, database: Database, before_migrating: Callable[[Database], object] | None = None) -> None:
        """Install what is missing. `before_migrating` runs first when an existing brain's tables will change."""
        installed = _installed(database)
        if installed.keys() - {*self._migrations, _FUNCTIONS}:
            raise SchemaError("This database belongs to a newer Third Brain. Upgrade Third Brain.")
        needs_migrating = bool(self._migrations.keys() - installed.keys())
        if installed and needs_migrating and before_migrating:
            before_migrating(database)
        if needs_migrating or installed[_FUNCTIONS] != self._checksum:
            database.connection.install(self.script())


def _installed(database: Database) -> dict[str, str | None]:
    try:
        return dict(database.read("installed_schema"))
    except SchemaError:
        return {}
