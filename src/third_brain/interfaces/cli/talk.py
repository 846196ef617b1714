"""Commands that talk to the brain: say and chat."""

import sys
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from third_brain.brain import LOCAL_CHAT, Brain
from third_brain.conversation.reply import Reply
from third_brain.display import as_json
from third_brain.errors import InvalidInput
from third_brain.interfaces.cli.options import AsJson, At, moment
from third_brain.interfaces.cli.output import print_json, print_note, print_text
from third_brain.logs import start_logging

app = typer.Typer()


@app.command()
def say(
    words: Annotated[list[str] | None, typer.Argument(help="The message; - reads it from standard input.")] = None,
    audio: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A recording to transcribe.")] = None,
    at: At = None,
    json: AsJson = False,
) -> None:
    """Tell it something, ask it something, or change something."""
    if not words and not audio:
        raise InvalidInput('Nothing to say. Try: third-brain say "Buy tofu by Friday"')
    text = sys.stdin.read() if words == ["-"] else " ".join(words or ())
    with Brain.open() as brain:
        start_logging(brain.settings, "terminal")
        now = moment(at, brain)
        reply = _say_aloud(brain, audio, text, now) if audio else brain.say(text, at=now)
        if sys.stderr.isatty():
            _show_reminders(brain)
    if json:
        thoughts, offered = ([as_json(it) for it in shown] for shown in (reply.thoughts, reply.offered))
        print_json({"kind": reply.kind, "text": reply.text, "thoughts": thoughts, "offered": offered})
    else:
        print_text(reply.text)


@app.command()
def chat() -> None:
    """Keep talking until Ctrl-D or "quit"."""
    is_person = sys.stdin.isatty()
    with Brain.open() as brain, suppress(EOFError, KeyboardInterrupt):
        start_logging(brain.settings, "terminal")
        if is_person:
            import readline  # noqa: F401  (importing it gives input() line editing)

            print("Tell me something, or ask. Ctrl-D leaves.")
        while (line := input("> " if is_person else "").strip()).lower() not in ("quit", "exit"):
            if line:
                print_text(brain.say(line).text + "\n")
            if is_person:
                _show_reminders(brain)


def _say_aloud(brain: Brain, audio: Path, caption: str, at: datetime | None) -> Reply:
    from third_brain.conversation.media.speech import spoken_message

    message = spoken_message(brain.core.database, audio.read_bytes(), audio.name)
    return brain.conversation.send(replace(message, text=caption), LOCAL_CHAT, at)


def _show_reminders(brain: Brain) -> None:
    """Those that came due with no bot or email to carry them."""
    from third_brain.routines.post import show_waiting

    show_waiting(brain.core, print_note, brain.routines.reviser)
