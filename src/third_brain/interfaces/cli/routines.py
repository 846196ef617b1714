"""Commands that run routines: brief, infer-facts and tick."""

from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.errors import ThirdBrainError
from third_brain.interfaces.cli.options import At, moment
from third_brain.interfaces.cli.output import print_note, print_text
from third_brain.logs import start_logging

app = typer.Typer()

_DIGESTS = {"telegram": "Telegram", "work": "the Work email", "home": "the Home email"}


@app.command()
def brief(
    preview: Annotated[bool, typer.Option("--preview", help="Print it, and send nothing.")] = False,
    weekly: Annotated[bool, typer.Option("--weekly", help="Print the weekly review instead.")] = False,
    at: At = None,
) -> None:
    """Send the morning briefing now, and print it."""
    with Brain.open() as brain:
        start_logging(brain.settings, "terminal")
        now = moment(at, brain)
        if preview or weekly:
            print_text(brain.routines.weekly_review(now) if weekly else brain.routines.preview(now))
            return
        briefed = brain.routines.brief(now)
    print_text(briefed.text)
    if briefed.sent:
        print_note(f"Sent: {', '.join(_DIGESTS[name] for name in briefed.sent)}.")
    if briefed.unsent:
        names = " and ".join(_DIGESTS[name] for name in briefed.unsent)
        reasons = dict.fromkeys(reason or "It waits behind an earlier message." for reason in briefed.unsent.values())
        raise ThirdBrainError(
            f"Could not send {names}. {' '.join(reasons)} `third-brain tick` retries what may yet go."
        )


@app.command("infer-facts")
def infer_facts(at: At = None) -> None:
    """Learn facts about you from the last 90 days of thoughts."""
    with Brain.open() as brain:
        start_logging(brain.settings, "terminal")
        inferred = brain.routines.infer_facts(moment(at, brain))
    lines = [f"Learnt: {it.cited}" for it in inferred.added] + [
        f"No longer true: {it.cited}" for it in inferred.retired
    ]
    print_text("\n".join(lines) or "Nothing new.")
    if inferred.caveat:
        print_note(inferred.caveat)


@app.command()
def tick(
    at: At = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="For cron: what has no channel waits for a terminal.")] = False,
) -> None:
    """Run whatever is due and send what is waiting. Reminders with no channel are printed."""
    with Brain.open() as brain:
        start_logging(brain.settings, "tick")
        brain.conversation.finish_abandoned()
        failures = brain.routines.tick(moment(at, brain), None if quiet else print_text)
    if failures:
        raise ThirdBrainError(" ".join(f"The {it.job} job failed: {it.reason}" for it in failures))
