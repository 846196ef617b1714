"""Keeping out of another application's database, whose DATABASE_URL the shell may happen to hold."""

from contextlib import closing

from third_brain.errors import SettingsError
from third_brain.settings import Settings
from third_brain.store.postgres import PostgresConnection
from third_brain.text import counted

# Not in sql/functions, as it must run before anything is installed.
_TABLES = """
select c.oid::regclass::text from pg_class c join pg_namespace n on n.oid = c.relnamespace
where c.relkind in ('r', 'p', 'f')
  and n.nspname !~ '^(pg_.*|information_schema|third_brain)$'
  -- what every Supabase project starts with
  and not (n.nspname ~ '^(auth|storage|_?realtime|vault|supabase_.*)$' and to_regrole('service_role') is not null)
  and not exists (select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e')
  and not (n.nspname = 'public' and c.relname in ('thoughts', 'passages')
           and to_regnamespace('third_brain') is not null)
  -- a table that can be adopted
  and not (n.nspname = 'public' and c.relname = 'thoughts' and array['content', 'metadata', 'embedding']::name[]
           <@ array(select attname from pg_attribute where attrelid = c.oid))
order by 1
"""
_MOST_NAMED = 3


class StrangersDatabase(SettingsError):
    def __init__(self, tables: list[str], settings: Settings) -> None:
        named = ", ".join(tables[:_MOST_NAMED]) + (", …" if len(tables) > _MOST_NAMED else "")
        self.cause = (
            f"DATABASE_URL comes from the shell, and its database holds {counted(len(tables), 'table')} "
            f"of another application ({named})."
        )
        super().__init__(
            f"Not opening: {self.cause} Unset it. To keep the brain there all the same, "
            f"put it in {settings.secrets_file} or run `third-brain db switch`."
        )


def keep_out(settings: Settings) -> None:
    """Raises StrangersDatabase, having written nothing, unless the secrets file names it or it holds nothing else."""
    if settings.is_filed("DATABASE_URL"):
        return
    with closing(PostgresConnection.to_url(settings.variables["DATABASE_URL"])) as connection:
        if tables := connection.column(_TABLES):
            raise StrangersDatabase(tables, settings)
