"""Commands that move data: import, export, backup and restore."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.exchange.exporting.formats import DEFAULT_BUDGET, Format
from third_brain.exchange.importing.summary import Summary
from third_brain.interfaces.cli.options import AsJson
from third_brain.interfaces.cli.output import print_json, print_note, print_text, progress_line
from third_brain.interfaces.cli.thoughts import DomainOption, StatusOption, TypeOption
from third_brain.settings import Settings
from third_brain.text import counted

app = typer.Typer()

Force = Annotated[bool, typer.Option("--force", help="Replace the file, whatever it holds.")]


@app.command("import")
def import_paths(
    paths: Annotated[list[Path], typer.Argument(help="Files, folders or ZIPs.")],
    source: Annotated[str | None, typer.Option(help="A name for the source, in place of its path.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count, and save nothing.")] = False,
    json: AsJson = False,
) -> None:
    """Import notes, tasks, documents and chats. Running it again adds only what is new."""
    with Brain.open() as brain, progress_line() as show:
        summary = brain.exchange.import_paths(paths, source, dry_run, lambda so_far: show(_how_far(so_far)))
    if not (summary.has_failed and len(summary.faults) == 1):
        for line in summary.report():
            print_note(line)
    if json:
        print_json(summary.counts())
    else:
        print_text(f"{summary}." + (" This was a dry run: nothing was saved." if dry_run else ""))
    if summary.has_failed:
        raise InvalidInput(f"Nothing was imported. {summary.faults[0]}")


@app.command()
def export(
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="Default: by the output's ending, else jsonl.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
    budget: Annotated[int, typer.Option(help="The most characters in a context file.")] = DEFAULT_BUDGET,
    status: StatusOption = None,
    domain: DomainOption = None,
    type: TypeOption = None,
    force: Force = False,
) -> None:
    """Write out thoughts, a context file for an assistant, a calendar or the graph."""
    format = format or Format.for_file(output)
    with Brain.open() as brain:
        where = values.filter_by(brain.core.config, status=status, domain=domain, type=type)
        facts = brain.facts.preamble() if format == Format.CONTEXT else ""
        if output:
            brain.exchange.export_to(format, output, where, budget=budget, facts=facts, force=force)
            print_note(f"Wrote {output}.")
        else:
            brain.exchange.export(format, sys.stdout.buffer, where, budget=budget, facts=facts)


@app.command()
def backup(file: Path, force: Force = False) -> None:
    """Write the whole brain, without its secrets, to one archive."""
    with Brain.open() as brain:
        brain.facts.sync()
        saved = brain.exchange.back_up(file, force=force)
    print_text(f"Backed up {counted(saved, 'thought')} to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Fill an empty brain from a backup. This is also how a brain moves to another database."""
    from third_brain.exchange.backups.restoring import moving_only_on_success

    with moving_only_on_success(Settings.load(), file), Brain.open(may_switch=True) as brain, progress_line() as show:
        restored = brain.exchange.restore(file, show)
        brain.facts.sync()
    for remark in restored.remarks:
        print_note(remark)
    print_text(f"Restored {counted(restored.thoughts, 'thought')} from {file}.")


def _how_far(summary: Summary) -> str:
    return "Indexing: {:,} of {:,}".format(*summary.indexed) if summary.indexed else f"Reading: {summary}"
