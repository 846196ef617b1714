"""Commands for what thoughts add up to: dream, proposals, areas, aliases and wiki."""

from typing import Annotated

import typer

from third_brain.brain import LOCAL_CHAT, Brain
from third_brain.errors import InvalidInput
from third_brain.interfaces.cli.options import At, moment
from third_brain.interfaces.cli.output import print_note, print_text
from third_brain.text import counted

app = typer.Typer()
proposals = typer.Typer(help="List what dreams propose, and approve or refuse it.")
areas = typer.Typer(help="List the areas of your brain, and approve, rename, merge or ignore them.")
aliases = typer.Typer(help="List and edit the other names of people, projects, places, technologies and topics.")
app.add_typer(proposals, name="proposals")
app.add_typer(areas, name="areas")
app.add_typer(aliases, name="aliases")


@app.command()
def dream(at: At = None) -> None:
    """Turn new thoughts into proposals, graph, areas, wiki and vault."""
    with Brain.open() as brain:
        report = brain.knowledge.dream(moment(at, brain), preamble=brain.facts.preamble(), progress=print_note)
        print_text(f"I {report.summary}." if report.summary else "Nothing new.")
        print_text(f"Vault: {brain.knowledge.vault_folder} ({counted(report.files_changed, 'file')} changed)")
        if waiting := brain.knowledge.count_proposals():
            print_text(f"`third-brain proposals` lists {counted(waiting, 'waiting proposal')}.")
    for caveat in report.caveats:
        print_note(caveat)


@app.command()
def wiki(title: Annotated[list[str] | None, typer.Argument(help="An article's title, or an alias.")] = None) -> None:
    """Read an article, or list them all."""
    with Brain.open() as brain:
        if not title:
            lines = (f"{it.title} ({it.kind}, {counted(it.size, 'thought')})" for it in brain.knowledge.articles())
            print_text("\n".join(lines) or "No articles yet. `third-brain dream` writes them.")
        elif article := brain.knowledge.article(" ".join(title)):
            print_text(article.as_text())
        else:
            raise InvalidInput(f"There is no article on {' '.join(title)!r}. `third-brain wiki` lists them.")


@proposals.callback(invoke_without_command=True)
def list_proposals(context: typer.Context, limit: Annotated[int, typer.Option(min=1)] = 50) -> None:
    if context.invoked_subcommand is None:
        with Brain.open() as brain:
            waiting, total = brain.knowledge.proposals(limit), brain.knowledge.count_proposals()
        print_text("\n".join(f"{it.id:>4}  {it.question}" for it in waiting) or "No proposals are waiting.")
        if total > len(waiting):
            print_note(f"Showing {len(waiting)} of {total:,}. --limit shows more.")


@proposals.command("approve")
def approve_proposals(ids: list[int]) -> None:
    """Do as proposed. `say undo` takes it back."""
    from third_brain.knowledge.consolidation.deciding import outcome

    with Brain.open() as brain:
        for proposal_id in ids:
            print_text(outcome(brain.knowledge.approve(proposal_id, brain.core.batch(LOCAL_CHAT))))


@proposals.command("refuse")
def refuse_proposals(ids: list[int]) -> None:
    """Leave things as they are. The proposal does not return."""
    with Brain.open() as brain:
        for proposal_id in ids:
            brain.knowledge.refuse(proposal_id)
            print_text(f"Refused proposal {proposal_id}.")


@areas.callback(invoke_without_command=True)
def list_areas(
    context: typer.Context, ignored: Annotated[bool, typer.Option(help="Show ignored ones too.")] = False
) -> None:
    if context.invoked_subcommand is None:
        with Brain.open() as brain:
            found = brain.knowledge.areas(with_ignored=ignored)
        print_text("  Id  Share  Thoughts    Hours  Recency  State     Area" if found else "No areas yet.")
        for it in found:
            figures = f"{it.id:>4} {it.share:>6.1%} {it.size:>9,} {it.minutes / 60:>8.1f} {it.recency:>8.2f}"
            print_text(f"{figures}  {it.state:<9} {'  ' if it.parent_id else ''}{it.name}")


@areas.command("approve")
def approve_areas(ids: list[int]) -> None:
    """Keep areas as they are. New thoughts join them."""
    with Brain.open() as brain:
        for area_id in ids:
            brain.knowledge.approve_area(area_id)
            print_text(f"Approved area {area_id}.")


@areas.command("ignore")
def ignore_areas(ids: list[int]) -> None:
    """Hide areas, and stop proposing them. Their thoughts are untouched."""
    with Brain.open() as brain:
        for area_id in ids:
            brain.knowledge.ignore_area(area_id)
            print_text(f"Ignoring area {area_id}.")


@areas.command()
def rename(id: int, name: str) -> None:
    """Rename an area, which approves it."""
    with Brain.open() as brain:
        brain.knowledge.rename_area(id, name)
    print_text(f"Area {id} is now “{name}”.")


@areas.command()
def merge(id: int, into: int) -> None:
    """Move the first area's thoughts and parts into the second."""
    with Brain.open() as brain:
        brain.knowledge.merge_areas(id, into)
    print_text(f"Merged area {id} into {into}.")


@aliases.callback(invoke_without_command=True)
def list_aliases(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        with Brain.open() as brain:
            print_text("\n".join(f"{it.alias} → {it.name}" for it in brain.knowledge.aliases()) or "No aliases yet.")


@aliases.command()
def add(alias: str, name: str) -> None:
    """Make ALIAS another name for NAME."""
    with Brain.open() as brain:
        brain.knowledge.set_alias(alias, name)
    print_text(f"“{alias}” now stands for {name}.")


@aliases.command()
def remove(alias: str) -> None:
    """Make ALIAS stand for itself again."""
    with Brain.open() as brain:
        brain.knowledge.remove_alias(alias)
    print_text(f"“{alias}” stands for itself again.")


@aliases.command()
def kind(
    name: str, kind: Annotated[str, typer.Argument(help="person, project, place, technology, topic or none")]
) -> None:
    """Say what NAME stands for. `none` takes it out of the graph."""
    with Brain.open() as brain:
        brain.knowledge.set_kind(name, None if kind.lower() == "none" else kind)
    print_text(f"The kind of {name} is now {kind.lower()}.")
