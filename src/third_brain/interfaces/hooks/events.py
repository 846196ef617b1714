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
from third_brain.exchange.journal import recalling, writing
from third_brain.exchange.journal.project import Project
from third_brain.exchange.journal.work import work_in
from third_brain.logs import start_logging
from third_brain.masking import mask_secrets
from third_brain.settings import Settings, home_folder
from third_brain.store.opening import binding_file

EVENTS = ("SessionStart", "UserPromptSubmit", "Stop", "PreCompact")
LONGEST_CONTEXT = 9500  # Claude Code takes 10,000 characters
UNLISTED = (
    "Third Brain keeps a journal in every folder, but shows your notes only in one that has a domain. "
    "To give it one, run `third-brain connect claude-code --domain Work` (or Home) there."
)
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
    context, output = "", dict[str, Any]()
    if name == "SessionStart":
        handover, lines = recalling.left_off(project)
        tasks = recalling.open_tasks(project)
        context = _render("left_off", project=project.name, handover=handover, lines=lines, tasks=tasks)
        if event.get("source") == "startup" and not (project.listed or project.latest(1)):
            output["systemMessage"] = UNLISTED  # shown to the user, not to the model
    elif name == "UserPromptSubmit":
        context = _render("notes", notes=recalling.notes_for(project, event.get("prompt") or "", transcript))
    elif name == "Stop":
        work = work_in(transcript)
        work.answer = event.get("last_assistant_message") or work.answer  # the transcript can lag
        writing.note_turn(project, work)
    elif name == "PreCompact":
        writing.hand_over(project, work_in(transcript))
    if context:
        output["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": context}
    return output or None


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
    """Hooks inherit the project's environment, where a database is usually the project's own. So it is tried last."""
    inherited = {name: os.environ.pop(name) for name in _DATABASE_VARIABLES if os.environ.get(name)}
    if not inherited:
        return Brain.open()
    if not binding_file(Settings.load()).exists():
        raise SettingsError("This brain has no database yet, and will not take a project's. Run `third-brain doctor`.")
    with suppress(SettingsError):
        return Brain.open()
    os.environ.update(inherited)
    return Brain.open()
