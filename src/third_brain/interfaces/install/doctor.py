"""Checking every part, and naming the cure for each that is unwell."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Literal

from third_brain.brain import Brain
from third_brain.delivery import email, telegram
from third_brain.errors import ThirdBrainError
from third_brain.exchange import inbox_folder
from third_brain.interfaces.dashboard import launch
from third_brain.interfaces.install import date_order
from third_brain.interfaces.telegram import access
from third_brain.models.checks import check_keys
from third_brain.settings import Settings, edited_starting_copies
from third_brain.store import index, thoughts
from third_brain.store.opening import PLACES, configured_kind
from third_brain.text import counted

_LITTLE_SPACE = 500 * 2**20
_SCHEDULER_SILENCE = timedelta(minutes=10)


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "off", "warning", "fault"]
    text: str
    fix: Callable[[], object] | None = None  # what --fix does; never anything that could lose data


def examine() -> Iterator[tuple[str, Finding]]:
    """(part, finding) pairs. A part that fails does not stop the others from being checked."""
    settings = Settings.load()
    for part, check in (("Files", _files), ("Keys", _keys), ("Email", _email), ("Dashboard", _dashboard)):
        yield from _guarded(part, check(settings))
    with ExitStack() as stack:
        try:
            brain = stack.enter_context(Brain.open())
        except ThirdBrainError as error:
            yield "Database", Finding("fault", str(error).removesuffix(" Run `third-brain doctor`."))
            return
        for part, check_brain in _BRAIN_CHECKS.items():
            yield from _guarded(part, check_brain(brain))


def _guarded(part: str, findings: Iterator[Finding]) -> Iterator[tuple[str, Finding]]:
    try:
        yield from ((part, finding) for finding in findings)
    except (ThirdBrainError, OSError) as error:
        yield part, Finding("fault", str(error))


def _files(settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", f"Home: {settings.home} (config.json, facts/, inbox/, vault/, log/)")
    yield Finding("ok", f"Secrets: {settings.secrets_file}{'' if settings.secrets_file.exists() else ' (none yet)'}")
    yield Finding("ok", f"Time zone: {settings.zone}")
    yield Finding("ok", f"Dates: {date_order.describe(settings)}")
    for path, mode in ((settings.home, 0o700), (settings.secrets_file, 0o600)):
        if path.exists() and path.stat().st_mode & 0o077:
            yield Finding("fault", f"Other users can open {path}. Run chmod {mode:o} on it.", partial(path.chmod, mode))
    yield from (Finding("warning", warning) for warning in edited_starting_copies(settings))
    for drop in inbox_folder.stuck(settings.home / "inbox"):
        yield Finding("warning", f"{drop} is not imported, as it is empty or named as unfinished. Rename or remove it.")
    if shutil.disk_usage(settings.home).free < _LITTLE_SPACE:
        yield Finding("warning", "Less than 500 MB of disk is free. Make room, or the database will stop.")


def _keys(settings: Settings) -> Iterator[Finding]:
    results = check_keys(settings)
    for result in results:
        yield Finding("fault", result.problem) if result.problem else Finding("ok", f"{result.service} answers.")
    if not results:
        yield Finding("off", "No hosted models. `third-brain setup` adds them.")


def _email(settings: Settings) -> Iterator[Finding]:
    if not any(map(settings.secret, ("GMAIL_SENDER", "GMAIL_APP_PASSWORD", "HOME_EMAIL", "WORK_EMAIL"))):
        yield Finding("off", "Not set up. `third-brain setup` adds it.")
        return
    email.check_login(settings)
    yield Finding("ok", "The mail server accepts the login.")


def _dashboard(settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", f"It is at {launch.address(settings)}; `third-brain dashboard --link` prints the way in.")


def _database(brain: Brain) -> Iterator[Finding]:
    held = counted(thoughts.count(brain.core.database), "thought")
    yield Finding("ok", f"{held} in {PLACES[configured_kind(brain.settings)]}; tables and functions are up to date.")


def _models(brain: Brain) -> Iterator[Finding]:
    yield from (Finding("ok", line) for line in brain.core.models.describe())
    brain.core.models.local_embeddings.many(["Is the local model there?"])


def _search(brain: Brain) -> Iterator[Finding]:
    core = brain.core
    core.index.embeddings.many(["Does the embedder answer?"])
    if waiting := index.count(core.database, "vectors"):
        text = f"{counted(waiting, 'thought')} not indexed by meaning yet. The service or `doctor --fix` does it."
        yield Finding("warning", text, core.index.catch_up)
    else:
        yield Finding("ok", "Every thought is indexed.")


def _telegram(brain: Brain) -> Iterator[Finding]:
    if not telegram.is_set_up(brain.settings):
        yield Finding("off", "No bot. `third-brain setup` adds one.")
    elif link := access.pairing_link(brain):
        yield Finding("warning", f"The bot serves nobody yet. Open {link} and press Start.")
    else:
        yield Finding("ok", f"@{access.bot_name(brain.settings)} is paired.")


def _routines(brain: Brain) -> Iterator[Finding]:
    health = brain.routines.health()
    if health.last_tick and brain.core.now() - health.last_tick < _SCHEDULER_SILENCE:
        yield Finding("ok", "The schedule is running.")
    else:
        yield Finding("warning", "Nothing is sending reminders or briefings. Run `third-brain up`, or ./deploy.sh.")
    for job in health.jobs:
        if job.error:
            yield Finding("fault", f"The {job.name} job failed: {job.error} See {brain.settings.home / 'log'}.")
    for backlog in health.outbox:
        if backlog.error:
            unsent = counted(backlog.waiting + backlog.failed, "message")
            yield Finding("fault" if backlog.waiting else "warning", f"{unsent} not sent: {backlog.error}")
    if health.inbox_waiting:
        text = f"{counted(health.inbox_waiting, 'message')} not handled yet. `third-brain up` handles them."
        yield Finding("warning", text, brain.conversation.finish_abandoned)
    if health.inbox_set_aside:
        text = f"{counted(health.inbox_set_aside, 'message')} set aside. See Review in the dashboard."
        yield Finding("warning", text)


def _knowledge(brain: Brain) -> Iterator[Finding]:
    problems = brain.knowledge.problems()
    yield from (Finding("warning", problem) for problem in problems)
    yield Finding("ok", brain.knowledge.orphans() + ("" if problems else " No broken links."))


_BRAIN_CHECKS = {
    "Database": _database,
    "Models": _models,
    "Search": _search,
    "Telegram": _telegram,
    "Routines": _routines,
    "Wiki": _knowledge,
}
