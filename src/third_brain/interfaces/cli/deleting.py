"""The command that deletes for good."""

import sys
from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.editing.deleting import WARNING
from third_brain.errors import InvalidInput
from third_brain.interfaces.cli.options import thought_number
from third_brain.interfaces.cli.output import print_table
from third_brain.store import thoughts as stored
from third_brain.text import counted

app = typer.Typer()


@app.command()
def delete(
    numbers: Annotated[list[str], typer.Argument(help="The thoughts' numbers, as in 7 or '#7'.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete thoughts for good, with everything derived from them. To keep a record, cancel them instead."""
    seq_ids = list(dict.fromkeys(map(thought_number, numbers)))
    with Brain.open() as brain:
        doomed = stored.all_of(brain.core.database, seq_ids)
        if not yes:
            if not sys.stdin.isatty():
                raise InvalidInput("Nothing was deleted, as there is no terminal to confirm in. Add --yes.")
            print_table(doomed, brain.core.now().date())
            typer.confirm(f"{WARNING}\nDelete {counted(len(doomed), 'thought')} for good?", abort=True)
        brain.deleter.delete(seq_ids)
    print(f"Deleted {', '.join(f'#{seq_id}' for seq_id in seq_ids)} for good.")
