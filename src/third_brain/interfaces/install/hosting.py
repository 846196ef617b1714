"""Setup's Supabase step: getting the project ready, and bringing along the brain that the home already has."""

from contextlib import closing

import typer

from third_brain.brain import Brain
from third_brain.clock import system_clock
from third_brain.core import Core
from third_brain.errors import SchemaError, SettingsError
from third_brain.exchange.backups.restoring import moving_only_on_success
from third_brain.exchange.backups.writing import back_up_in_home
from third_brain.files import write_atomically
from third_brain.interfaces.cli.output import progress_line
from third_brain.settings import Settings
from third_brain.store import state, thoughts
from third_brain.store.database import Database
from third_brain.store.opening import Kind, bound_brain, configured_kind, connection, open_database
from third_brain.store.schema import Schema
from third_brain.text import counted


def use_supabase(before: Settings, after: Settings) -> None:
    """Once this returns, the home belongs to the project that `after` names. If it raises, the home is as it was."""
    if configured_kind(after) != Kind.SUPABASE:
        raise SettingsError(f"DATABASE_URL takes precedence over Supabase. Take it out of {after.secrets_file} first.")
    with closing(Database(connection(after))) as project:
        _wait_for_tables(project, after)
        held, brain_id = thoughts.count(project), state.get(project, "brain_id")
        is_half_moved = state.get(project, "restoring") is not None
    if bound_brain(before) in (None, brain_id):
        return
    if held and is_half_moved:
        raise SettingsError(
            "An earlier move stopped half way. Put the project's settings in the secrets file, and finish it with "
            f"`third-brain restore` on the latest before-move file in {before.path_for_environment('backups')}."
        )
    if held:
        _switch(after, held)
    else:
        _move(before, after)


def _wait_for_tables(project: Database, settings: Settings) -> None:
    script = settings.home / "supabase.sql"
    while True:
        try:
            Schema().ensure(project)
            script.unlink(missing_ok=True)
            return
        except SchemaError:
            write_atomically(script, Schema().script())
            print(f"  The project needs its tables. Paste {script} into its SQL editor and run it.")
            if not typer.confirm("  Has it run?", default=True):
                raise


def _switch(after: Settings, held: int) -> None:
    print(f"  The project already holds {counted(held, 'thought')}, so this home's brain cannot move into it.")
    if not typer.confirm("  Use the project's thoughts, and leave this home's where they are?", default=False):
        raise SettingsError("Nothing was changed. An empty project can take this home's brain.")
    open_database(after, may_switch=True).close()


def _move(before: Settings, after: Settings) -> None:
    with Brain.open() as brain:
        held = counted(thoughts.count(brain.core.database), "thought")
        if not typer.confirm(f"  Move this brain, with its {held}, to Supabase?", default=True):
            raise SettingsError("Nothing was changed.")
        brain.facts.sync()
        archive = back_up_in_home(before, brain.core.database, "before-move", brain.core.now())
    with (
        moving_only_on_success(after, archive),
        Brain(Core(after, open_database(after, may_switch=True), system_clock)) as moved,
        progress_line() as show,
    ):
        restored = moved.exchange.restore(archive, show)
    print(*(f"  {line}" for line in (*restored.remarks, f"Moved {held}. The old database is as it was.")), sep="\n")
