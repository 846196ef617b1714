"""Commands for other assistants: hook and connect."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from third_brain.brain import Brain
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
) -> None:
    """Add Third Brain to an assistant's settings, after showing the change."""
    from third_brain.interfaces.connecting.clients import edits_for

    previews = {edit: preview for edit in edits_for(client, remove, settings) if (preview := edit.preview())}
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
    if client == Client.CLAUDE_CODE and not remove:
        print_text('A folder sees your notes once "projects" in config.json gives it a domain: docs/claude-code.md.')


def _confirmed() -> bool:
    try:
        return typer.confirm("Make this change?")
    except typer.Abort:
        return False
