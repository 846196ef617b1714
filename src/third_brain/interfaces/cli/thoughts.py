"""Commands that show and change thoughts: search, list, lists and update."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

import typer

from third_brain.brain import LOCAL_CHAT, Brain
from third_brain.display import as_json
from third_brain.editing import contents, values
from third_brain.errors import InvalidInput
from third_brain.interfaces.cli.options import AsJson, thought_number
from third_brain.interfaces.cli.output import print_json, print_note, print_table, print_text
from third_brain.store import thoughts as stored
from third_brain.thought import Thought

app = typer.Typer()

TABLE_ROWS = 50
StatusOption = Annotated[str | None, typer.Option("--status", help="New, Review, Done, Cancelled or Retired.")]
DomainOption = Annotated[str | None, typer.Option("--domain", help="Work, Home, or another from config.json.")]
TypeOption = Annotated[str | None, typer.Option("--type", help="Task, Project, Admin, Idea or Note.")]


@app.command()
def search(
    words: list[str],
    limit: Annotated[int, typer.Option(min=0)] = 10,
    status: StatusOption = None,
    domain: DomainOption = None,
    type: TypeOption = None,
    json: AsJson = False,
) -> None:
    """Find thoughts by meaning and by keyword, best first."""
    with Brain.open() as brain:
        where = values.filter_by(brain.core.config, status=status, domain=domain, type=type)
        results = brain.core.finder.search(" ".join(words), where, limit=limit, now=brain.core.now())
        _show(brain, [hit.thought for hit in results.hits], json)
    if results.caveat:
        print_note(results.caveat)


@app.command("list")
def list_thoughts(
    limit: Annotated[int | None, typer.Option(min=0, help=f"Default: {TABLE_ROWS} in a table, all in JSON.")] = None,
    status: StatusOption = None,
    domain: DomainOption = None,
    type: TypeOption = None,
    json: AsJson = False,
) -> None:
    """List thoughts, newest first."""
    is_capped = limit is None and not json
    with Brain.open() as brain:
        found = brain.thoughts(status=status, domain=domain, type=type, limit=TABLE_ROWS if is_capped else limit)
        _show(brain, found, json)
        if is_capped and len(found) == TABLE_ROWS:
            where = values.filter_by(brain.core.config, status=status, domain=domain, type=type)
            print_note(f"Showing {TABLE_ROWS} of {stored.count(brain.core.database, where):,}. --limit shows more.")


@app.command()
def lists(
    name: Annotated[str | None, typer.Argument(help="Such as shopping. Default: all of them.")] = None,
    json: AsJson = False,
) -> None:
    """Show what is left on your lists. `update --tick` ticks things off."""
    with Brain.open() as brain:
        found = brain.conversation.lists.every(brain.core.now(), name)
    if json:
        print_json({name: [as_json(thought) for thought in listed] for name, listed in found.items()})
    else:
        nothing = f"Nothing is on the {name} list." if name else "Nothing is on any list."
        print_text("\n\n".join(_left_on(*named) for named in found.items()) or nothing)


@app.command()
def update(
    number: Annotated[str, typer.Argument(help="The thought's number, as in 7 or '#7'.")],
    status: StatusOption = None,
    domain: DomainOption = None,
    type: TypeOption = None,
    content: Annotated[str | None, typer.Option(help="New words for it.")] = None,
    topics: Annotated[str | None, typer.Option(help="Separated by commas.")] = None,
    target_date: Annotated[
        str | None, typer.Option("--target-date", "--date", help="2027-03-12, Friday, or none.")
    ] = None,
    important: Annotated[
        bool | None, typer.Option("--important/--not-important", help="It leads the briefing.")
    ] = None,
    tick: Annotated[list[str] | None, typer.Option(help="An item to tick, by its words. Repeat it for more.")] = None,
    untick: Annotated[list[str] | None, typer.Option(help="An item to untick.")] = None,
    json: AsJson = False,
) -> None:
    """Change a thought. `say undo` takes it back."""
    given = {"status": status, "domain": domain, "type": type, "content": content, "topics": topics}
    fields: dict[str, object] = {name: value for name, value in given.items() if value is not None}
    if important is not None:
        fields["is_important"] = important
    if not (fields or tick or untick) and target_date is None:
        raise InvalidInput(
            "Nothing to change. Give --status, --domain, --type, --content, --topics, --date, --important or --tick."
        )
    with Brain.open() as brain:
        if target_date is not None:
            fields["target_date"] = _day(target_date, brain)
        if tick or untick:
            thought = _tick(brain, thought_number(number), tick or [], untick or [], fields)
        else:
            thought = brain.update(thought_number(number), **fields)
        if json:
            print_json(as_json(thought))
        else:
            print_table([thought], brain.core.now().date())


def _tick(brain: Brain, seq_id: int, ticked: list[str], unticked: list[str], fields: dict[str, object]) -> Thought:
    """One commit with the other fields, so that one undo takes it all back."""
    batch, lists = brain.core.batch(LOCAL_CHAT), brain.conversation.lists
    lists.tick(batch, seq_id, unticked, done=False)
    thought = lists.tick(batch, seq_id, ticked, done=True)
    thought = brain.core.editor.stage(batch, thought, **values.checked(fields, brain.core.config))
    brain.core.database.commit(batch.calls)
    return thought


def _left_on(name: str, listed: Sequence[Thought]) -> str:
    left = (f"☐ {item.text} (#{it.seq_id})" for it in listed for item in contents.items_of(it) if not item.done)
    return "\n".join([f"{name.capitalize()} list:", *left])


def _show(brain: Brain, found: Sequence[Thought], json: bool) -> None:
    if json:
        print_json([as_json(thought) for thought in found])
    elif found:
        print_table(found, brain.core.now().date())
    else:
        print("No thoughts found.")


def _day(written: str, brain: Brain) -> date | None:
    from third_brain.dates import find_when

    if written.strip().lower() in ("", "none"):
        return None
    when = None if written[:4].isdecimal() else find_when(written, brain.core.now(), brain.core.config.date_order)
    return when.day if when else values.day(written)
