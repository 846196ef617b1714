"""The morning briefing's three digests: Telegram, the Work email and the Home email."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime

from third_brain.config import WEEKDAYS
from third_brain.core import Core
from third_brain.delivery import email
from third_brain.delivery.notice import Keyboard, Notice
from third_brain.display import calendar_day
from third_brain.errors import ModelUnavailable
from third_brain.exchange.feeds import Feeds
from third_brain.knowledge.services import Knowledge
from third_brain.models.prompts import render
from third_brain.routines import buttons, grounding, post
from third_brain.routines.briefing.agenda import Agenda, Section, read_agenda, read_important, read_stale
from third_brain.routines.digest import TEMPLATES, Digest, Group, group_of, line_for, marks_of, words_of
from third_brain.routines.facts.book import Facts
from third_brain.store.briefing import Scope
from third_brain.store.database import Call, to_json
from third_brain.text import counted
from third_brain.thought import HOME, WORK, Thought

logger = logging.getLogger(__name__)

ASKED_TO_KEEP = 5
_IN_THE_SUBJECT = ("important", "overdue", "today", "tomorrow")


@dataclass(frozen=True)
class Edition:
    name: str  # as in `digest_days`
    title: str
    scope: Scope
    lines: int
    domain: str = HOME


EVERYTHING = Edition("telegram", "Briefing", "all", 30)
EMAILS = (
    Edition("work", "Work briefing", "work", 60, WORK),
    Edition("home", "Home briefing", "home", 60),
)


class Briefing:
    def __init__(self, core: Core, facts: Facts, knowledge: Knowledge) -> None:
        self._core = core
        self._facts = facts
        self._knowledge = knowledge

    def agenda(self, now: datetime, lines: int = 60) -> Agenda:
        return read_agenda(self._core.database, self._core.now(now), "all", lines)

    def important(self, now: datetime, limit: int = 200) -> list[Thought]:
        return read_important(self._core.database, self._core.now(now), limit)

    def stale(self, now: datetime, limit: int = 20) -> Section:
        """Open items with no deadline that have lain untouched, longest first."""
        return read_stale(self._core.database, self._core.now(now), limit)

    def text(self, now: datetime) -> str:
        """The briefing of all domains, without a model's summary."""
        return self._listed(EVERYTHING, self._core.now(now)).text

    def digest(self, now: datetime) -> Digest:
        """The briefing of all domains, as Telegram gets it."""
        return self._summarised(EVERYTHING, self._listed(EVERYTHING, now), now)

    def emails(self, now: datetime, *, is_scheduled: bool = False) -> list[tuple[Edition, Digest]]:
        """The digests that have an address, and something on their list or held back from it."""
        wanted = (it for it in EMAILS if email.address_for(self._core.settings, it.domain))
        listed = ((it, self._listed(it, now)) for it in wanted if not is_scheduled or self._is_its_day(it, now))
        return [(it, self._summarised(it, digest, now)) for it, digest in listed if digest.groups or digest.held_back]

    def queue_emails(self, now: datetime, run: str, *, is_scheduled: bool = False) -> list[Call]:
        calls = []
        for edition, digest in self.emails(now, is_scheduled=is_scheduled):
            calls += [_supersede(edition), *post.by_email(self._core, key_for(edition, run), digest, edition.domain)]
        return calls

    def queue_telegram(self, digest: Digest, run: str) -> list[Call]:
        calls = post.by_telegram(self._core, key_for(EVERYTHING, run), digest)
        return calls and [_supersede(EVERYTHING), *calls]

    def queue_scheduled(self, now: datetime, run: str) -> list[Call]:
        """Each digest on its own weekdays. With no channel at all, the briefing waits for the terminal."""
        calls = self.queue_emails(now, run, is_scheduled=True)
        has_email = any(email.address_for(self._core.settings, it.domain) for it in EMAILS)
        if self._is_its_day(EVERYTHING, now) and (post.has_telegram(self._core) or not has_email):
            digest = self.digest(now)
            printed = [_supersede(EVERYTHING), *post.by_terminal(key_for(EVERYTHING, run), digest)]
            calls += self.queue_telegram(digest, run) or printed
        return calls

    def queue_again(self, name: str, run: str) -> list[Call]:
        """One edition of a run, written afresh. An email that now has no address or nothing to say is left out."""
        now = self._core.now()
        edition = next((it for it in EMAILS if it.name == name), EVERYTHING)
        key, listed = key_for(edition, run), self._listed(edition, now)
        if edition is not EVERYTHING and not (listed.groups or listed.held_back):
            return []
        digest = self._summarised(edition, listed, now)
        if edition is EVERYTHING:
            return post.by_telegram(self._core, key, digest) or post.by_terminal(key, digest)
        return post.by_email(self._core, key, digest, edition.domain)

    def _listed(self, edition: Edition, now: datetime) -> Digest:
        agenda, today = read_agenda(self._core.database, now, edition.scope, edition.lines), now.date()
        groups = [
            Group(
                it.title, [line_for(one, today, edition.domain) for one in it.thoughts], it.more, it.name == "overdue"
            )
            for it in agenda.sections
        ]
        counts = (f"{it.total:,} {it.name}" for it in agenda.sections if it.name in _IN_THE_SUBJECT)
        held_back = read_agenda(self._core.database, now, "held back", 0).total if edition.domain == WORK else 0
        rest = f"{held_back:,} to confirm" if held_back and not agenda.total else f"{agenda.total:,} to do"
        guesses = [thought for thought in agenda.thoughts if thought.is_held_back and self._has_way_to_work()]
        digest = Digest(
            title=f"{edition.title} for {now:%A} {now.day} {now:%B}",
            subject=f"{edition.title}, {calendar_day(today, today)}: {', '.join(counts) or rest}",
            groups=groups,
            closing=_closing(agenda, now, held_back) + _how_to_confirm(guesses),
            held_back=held_back,
            buttons=_buttons(agenda, now) + buttons.confirm_work(guesses),
            also_shows=(agenda.idea.seq_id,) if agenda.idea else (),
            marks=marks_of([*agenda.thoughts, *filter(None, [agenda.idea])]),
        )
        return self._with_questions(digest, now) if edition is EVERYTHING else digest

    def _with_questions(self, digest: Digest, now: datetime) -> Digest:
        """Last night's dream, and on the week's first briefing, keep-or-drop. Both mix domains."""
        first_day = min(self._days(EVERYTHING), key=WEEKDAYS.index, default=None)
        if WEEKDAYS[now.weekday()] == first_day and (stale := self.stale(now, ASKED_TO_KEEP)).thoughts:
            group = group_of(stale.title, stale.thoughts, stale.total, now.date())
            keyboard = digest.buttons + buttons.keep_or_drop(stale.thoughts)
            digest = replace(digest, groups=[*_without(digest.groups, group), group], buttons=keyboard)
            digest = replace(digest, marks={**digest.marks, **marks_of(stale.thoughts)})
        if dreamt := self._dreamt(now):
            keyboard, shown = digest.buttons + dreamt.buttons, digest.also_shows + dreamt.seq_ids
            digest = replace(digest, closing=[*digest.closing, dreamt.text], buttons=keyboard, also_shows=shown)
        return digest

    def _dreamt(self, now: datetime) -> Notice | None:
        try:
            return self._knowledge.briefing(now)
        except Exception:  # the day's deadlines matter more
            logger.exception("The dream's lines are left out of the briefing")
            return None

    def _summarised(self, edition: Edition, digest: Digest, now: datetime) -> Digest:
        model = self._core.models.language
        if model is None or not digest.groups:
            return digest
        facts = "" if edition.domain == WORK else self._facts.preamble()  # they are personal
        instructions = render(TEMPLATES, "summary.j2", facts=facts, today=f"{now:%A %Y-%m-%d}")
        try:
            written = model.write(instructions, to_json(grounding.listing(digest.groups)))
        except ModelUnavailable as error:
            logger.warning("The briefing goes without a summary: %s", error)
            return digest
        return replace(digest, summary=grounding.grounded(written, digest.seq_ids, must_cite=True))

    def _has_way_to_work(self) -> bool:
        """Without one, confirming a guess would change nothing, so nobody is asked to."""
        domains = (project.domain.casefold() for project in self._core.config.projects.values())
        has_feed = any(feed.domain == WORK for feed in Feeds(self._core).every())
        return bool(email.address_for(self._core.settings, WORK)) or WORK.casefold() in domains or has_feed

    def _days(self, edition: Edition) -> tuple[str, ...]:
        return self._core.config.digest_days.get(edition.name, WEEKDAYS)

    def _is_its_day(self, edition: Edition, now: datetime) -> bool:
        return WEEKDAYS[now.weekday()] in self._days(edition)


def key_for(edition: Edition, run: str) -> str:
    return f"briefing:{edition.name}:{run}"


def _supersede(edition: Edition) -> Call:
    return Call("drop_superseded", prefix=key_for(edition, ""))


def _buttons(agenda: Agenda, now: datetime) -> Keyboard:
    """The rows are few, so what is important and today's things come before old arrears."""
    by_name = {section.name: section for section in agenda.sections}
    passed = by_name.pop("passed", None)
    sections = sorted(by_name.values(), key=lambda section: section.name not in ("important", "today"))
    rows = buttons.for_agenda([thought for section in sections for thought in section.thoughts])
    return rows + buttons.close_events(passed.total, now.date()) if passed else rows


def _without(groups: list[Group], other: Group) -> list[Group]:
    """Nothing is listed twice."""
    shorter = (replace(group, lines=[line for line in group.lines if line not in other.lines]) for group in groups)
    return [group for group in shorter if group.lines or group.more]


def _how_to_confirm(guesses: list[Thought]) -> list[str]:
    advice = "“Work?” is a guess, and is kept from work until you confirm it: tap its button, or say “#{} is work”."
    return [advice.format(thought.seq_id) for thought in guesses[:1]]


def _closing(agenda: Agenda, now: datetime, held_back: int) -> list[str]:
    lines = [] if agenda.sections or held_back else ["Nothing is due."]
    if held_back:
        lines.append(
            f"Not shown: {counted(held_back, 'item')} not yet confirmed as Work. "
            "Your other briefings and the dashboard's Today page list them."
        )
    if agenda.review_count:
        lines.append(f"{counted(agenda.review_count, 'thought')} in Review.")
    if idea := agenda.idea:
        day = calendar_day(idea.created_at.astimezone(now.tzinfo).date(), now.date())
        lines.append(f"An idea from {day}: #{idea.seq_id} {words_of(idea, 200)}")
    return lines
