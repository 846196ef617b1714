"""Commands for other assistants: hook and connect."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.errors import InvalidInput
from third_brain.interfaces.cli.output import print_text

app = typer.Typer()


class Client(StrEnum):
    CLAUDE_CODE = "claude-code"
    CLAUDE_DESKTOP = "claude-desktop"
    CURSOR = "cursor"


# A usage error would exit with 2, which makes Claude Code erase the prompt.
@app.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def hook() -> None:
    """Answer a Claude Code hook event, read from standard input. Always exits with 0."""
    from third_brain.interfaces.hooks import events

    events.run()


@app.command()
def connect(
    client: Client,
    remove: Annotated[bool, typer.Option("--remove", help="Take Third Brain out again.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    settings: Annotated[Path | None, typer.Option(help="The client's settings file, if not the usual one.")] = None,
    domain: Annotated[str | None, typer.Option(help="Let the hooks show this domain's notes in this folder.")] = None,
) -> None:
    """Add Third Brain to an assistant's settings, after showing the change."""
    from third_brain.interfaces.connecting.clients import edits_for, listing
    from third_brain.interfaces.hooks.events import UNLISTED

    adds_hooks = client == Client.CLAUDE_CODE and not remove
    if domain and not adds_hooks:
        raise InvalidInput("--domain is for the hooks. Use it when connecting claude-code.")
    edits = edits_for(client, remove, settings) + ([listing(Path.cwd(), domain)] if domain else [])
    previews = {edit: preview for edit in edits if (preview := edit.preview())}
    if not previews:
        print_text(f"Nothing to change: {client} is {'not' if remove else 'already'} connected.")
        return
    print_text("\n".join(previews.values()))
    if not (yes or _confirmed()):
        print_text("Nothing was changed. --yes makes the change without asking.")
        return
    if not remove:
        Brain.open().close()  # binds the home to its database, before a project's DATABASE_URL could
    for edit in previews:
        backup = edit.apply()
        print_text(f"Wrote {edit.path}." + (f" It was saved first as {backup}." if backup else ""))
    print_text(f"Restart {client} for the change to take effect.")
    if adds_hooks and not domain:
        print_text(UNLISTED)


def _confirmed() -> bool:
    try:
        return typer.confirm("Make this change?")
    except typer.Abort:
        return False
