"""Answering one hook event. Whatever goes wrong is logged, and Claude Code carries on without us."""

import json
import logging
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from third_brain.brain import Brain
from third_brain.config import Config
from third_brain.errors import SettingsError, ThirdBrainError
from third_brain.exchange.journal.project import Project
from third_brain.exchange.journal.work import work_in
from third_brain.logs import start_logging
from third_brain.masking import mask_secrets
from third_brain.settings import Settings, home_folder
from third_brain.store.opening import binding_file

EVENTS = ("SessionStart", "UserPromptSubmit", "Stop", "PreCompact")
LONGEST_CONTEXT = 9500  # Claude Code takes 10,000 characters
_DATABASE_VARIABLES = ("DATABASE_URL", "SUPABASE_URL", "SUPABASE_SERVICE_ROLE_KEY")

log = logging.getLogger(__name__)


def run() -> None:
    """Read the event from standard input, and print any context for it. Never raises."""
    try:
        _start_logging()
        event = json.loads(sys.stdin.buffer.read())
        if event["hook_event_name"] in EVENTS:
            with _open_brain() as brain:
                if output := answer(brain, event):
                    print(json.dumps(output), flush=True)
    except (Exception, KeyboardInterrupt) as error:
        log.error("The hook failed: %r", error, exc_info=not isinstance(error, ThirdBrainError))
        with suppress(OSError):
            print(f"third-brain hook: {mask_secrets(str(error))}", file=sys.stderr)


def answer(brain: Brain, event: Mapping[str, Any]) -> dict[str, Any] | None:
    name = event["hook_event_name"]
    project = Project(brain.core, Path(event.get("cwd") or "."), str(event.get("session_id") or ""))
    transcript = Path(event["transcript_path"]).expanduser() if event.get("transcript_path") else None
    context = ""
    if name == "SessionStart":
        handover, lines = project.left_off()
        context = _render("left_off", project=project.name, handover=handover, lines=lines, tasks=project.open_tasks())
    elif name == "UserPromptSubmit":
        context = _render("notes", notes=project.notes_for(event.get("prompt") or "", transcript))
    elif name == "Stop":
        work = work_in(transcript)
        work.answer = event.get("last_assistant_message") or work.answer  # the transcript can lag
        project.note_turn(work)
    elif name == "PreCompact":
        project.hand_over(work_in(transcript))
    return {"hookSpecificOutput": {"hookEventName": name, "additionalContext": context}} if context else None


def _render(name: str, project: str = "", **found: object) -> str:
    if not any(found.values()):
        return ""
    from jinja2 import Template

    text = (Path(__file__).parent / f"{name}.txt.jinja").read_text("utf-8")
    template: Template = Template(text, trim_blocks=True)
    return template.render(project=project, **found).strip()[:LONGEST_CONTEXT]


def _start_logging() -> None:
    try:
        start_logging(Settings.load(), "hook")
    except SettingsError:  # a broken config.json is just what the log is for
        home = home_folder()
        if (home / "log").is_dir():
            start_logging(Settings(home, Config(), home / ".env", os.environ), "hook")
        raise


def _open_brain() -> Brain:
    try:
        return Brain.open()
    except ThirdBrainError:
        # Hooks inherit the project's environment, where these usually name the project's own database.
        if not [os.environ.pop(name) for name in _DATABASE_VARIABLES if name in os.environ]:
            raise
        if not binding_file(Settings.load()).exists():
            raise
    return Brain.open()
