"""Commands for the database."""

from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.errors import SettingsError
from third_brain.interfaces.cli.output import inert
from third_brain.settings import Settings
from third_brain.store import thoughts
from third_brain.store.opening import PLACES, Kind, configured_kind, embedded_server
from third_brain.store.schema import Schema
from third_brain.store.strangers import StrangersDatabase
from third_brain.text import counted

app = typer.Typer()
db = typer.Typer(help="Start, stop and inspect the database.", no_args_is_help=True)
app.add_typer(db, name="db")


@db.command()
def sql() -> None:
    """Print the SQL to paste into Supabase's editor, for a new project or after an upgrade."""
    print(Schema().script(), end="")


@db.command()
def status() -> None:
    """Say where the brain is stored, without starting anything."""
    settings = Settings.load()
    kind, server = configured_kind(settings), embedded_server(settings)
    if kind == Kind.EMBEDDED and not server.is_running():
        print(f"The embedded database in {server.folder} is stopped. Any command starts it.")
        return
    with Brain.open() as brain:
        print(f"{counted(thoughts.count(brain.core.database), 'thought')} in {PLACES[kind]}.")
    if kind == Kind.EMBEDDED:
        print(f"Files: {server.folder}\nTo look inside: psql -h {server.socket_folder()} -U postgres")


@db.command()
def start(
    foreground: Annotated[bool, typer.Option(help="Stay until the server ends, as a service manager needs.")] = False,
) -> None:
    """Start the embedded database."""
    settings = Settings.load()
    if (kind := configured_kind(settings)) != Kind.EMBEDDED:
        raise SettingsError(f"There is nothing to start: this brain is in {PLACES[kind]}.")
    server = embedded_server(settings)
    if foreground:
        server.supervise()
    else:
        server.connect().close()
        print("The embedded database is running.")


@db.command()
def stop() -> None:
    """Stop the embedded database."""
    was_running = embedded_server(Settings.load()).stop()
    print("The embedded database has stopped." if was_running else "The embedded database was not running.")


@db.command()
def switch(
    yes: Annotated[
        bool, typer.Option("--yes", help="Do not ask before sharing another application's database.")
    ] = False,
) -> None:
    """Use the database that the settings now name. Nothing is copied, and the old one is left as it is."""
    try:
        brain = Brain.open(may_switch=True, may_share=yes)
    except StrangersDatabase as refusal:
        typer.confirm(inert(f"{refusal.cause} Keep the brain there all the same?"), abort=True)
        brain = Brain.open(may_switch=True, may_share=True)
    with brain:
        held = counted(thoughts.count(brain.core.database), "thought")
        print(f"This home now uses {PLACES[configured_kind(brain.settings)]}, which holds {held}.")
