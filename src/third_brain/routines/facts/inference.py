"""Inferring facts from the owner's recent thoughts: by a model if there is one, else by rules."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel

from third_brain.core import Core
from third_brain.dates import find_when
from third_brain.errors import ModelUnavailable
from third_brain.models.language import LanguageModel, masked
from third_brain.models.prompts import render
from third_brain.routines.digest import TEMPLATES
from third_brain.routines.facts.book import Facts
from third_brain.routines.facts.ledger import Ledger
from third_brain.routines.facts.mirror import base_lines
from third_brain.routines.facts.statements import LONGEST_FACT, statements_in, tidy
from third_brain.search.keywords import terms
from third_brain.store import facts as stored
from third_brain.store.database import to_json
from third_brain.store.facts import Fact, Known, Source

logger = logging.getLogger(__name__)

WINDOW = timedelta(days=90)
_MOST_THOUGHTS = 5000
_READ_LENGTH = 2000
_THOUGHTS_A_REQUEST = 150
_MOST_REQUESTS = 8
_MOST_STATEMENTS = 300  # each is compared with every known fact; the rest wait for the next run
_HABIT_WEEKS = 3
_LONGEST_HABIT = 100
_HABIT_CONFIDENCE = 0.75


class Claim(BaseModel):
    text: str
    confidence: float
    support: list[int]


class Outdated(BaseModel):
    fact: int
    note: int


class Findings(BaseModel):
    facts: list[Claim]
    outdated: list[Outdated]


@dataclass(frozen=True)
class Inferred:
    added: list[Fact]
    retired: list[Fact]
    caveat: str | None = None


def infer_facts(core: Core, book: Facts, now: datetime) -> Inferred:
    """Only thoughts that were not read before can add or retire anything, so a run with none changes nothing."""
    model, known = core.models.language, book.sync()
    ledger, caveat = Ledger(known.facts, base_lines(known.base or "")), None

    def sources(*, by_model: bool) -> list[Source]:
        limits = {"length": _READ_LENGTH, "limit": _MOST_THOUGHTS}
        return stored.sources(core.database, now - WINDOW, now, by_model=by_model, **limits)

    def commit() -> None:
        core.database.commit(ledger.calls)
        ledger.calls.clear()

    if model:
        try:
            for page in _pages(sources(by_model=True)):
                _read_by_model(model, ledger, known, page)
                commit()
        except ModelUnavailable as error:
            logger.warning("Facts are inferred by rules: %s", error)
            caveat = f"{error} Only plain statements and habits were read."
    _read_by_rules(ledger, sources(by_model=False), now)
    commit()
    book.sync()
    return Inferred(ledger.added, ledger.retired, caveat)


def _pages(sources: Sequence[Source]) -> list[Sequence[Source]]:
    """Unread thoughts come with their neighbours, since a habit shows only over weeks."""
    ends = range(len(sources), 0, -_THOUGHTS_A_REQUEST)
    pages = [sources[max(0, end - _THOUGHTS_A_REQUEST) : end] for end in reversed(ends)]
    return [page for page in pages if any(source.is_unread for source in page)][:_MOST_REQUESTS]


def _read_by_model(model: LanguageModel, ledger: Ledger, known: Known, page: Sequence[Source]) -> None:
    notes, current = {source.seq_id: source for source in page}, dict(enumerate(ledger.current, 1))
    given = {
        "base": base_lines(known.base or ""),
        "known": [{"id": number, "text": fact.text} for number, fact in current.items()],
        "notes": [{"id": it.seq_id, "date": str(it.said_at.date()), "text": it.text} for it in page],
    }
    findings = model.extract(Findings, render(TEMPLATES, "facts.j2"), to_json(masked(given)))
    for outdated in findings.outdated:
        fact, note = current.get(outdated.fact), notes.get(outdated.note)
        if fact and note and note.is_unread and note.said_at >= fact.stated_at and note.seq_id not in fact.support:
            ledger.retire(fact, note.said_at, note.seq_id)
    for claim in findings.facts:
        support = [notes[number] for number in sorted(set(claim.support)) if number in notes]
        if any(note.is_unread for note in support) and len(claim.text) <= LONGEST_FACT:
            confidence = claim.confidence / 100 if claim.confidence > 1 else claim.confidence
            ledger.add(_resting_on(support, tidy(claim.text), min(confidence, 1)))
    ledger.calls.append(stored.mark_read(page, by_model=True))


def _read_by_rules(ledger: Ledger, sources: Sequence[Source], now: datetime) -> None:
    read, heard = [], 0
    for source in sources:
        if source.is_unread and heard < _MOST_STATEMENTS:
            said = statements_in(source.text)
            ledger.hear(said, source.seq_id, source.said_at)
            read.append(source)
            heard += len(said)
    for habit in _habits(sources, now)[:_MOST_STATEMENTS] if read else ():
        ledger.add(habit)
    ledger.calls.append(stored.mark_read(read, by_model=False))


def _habits(sources: Sequence[Source], now: datetime) -> list[Fact]:
    """What was noted in several weeks, by its title. A repeat is a request to be reminded, and tells of nobody."""
    alike: dict[frozenset[str], list[tuple[Source, str]]] = defaultdict(list)
    for source in sources:
        if len(source.text) <= _LONGEST_HABIT and not source.repeat and not statements_in(source.text):
            when = None if source.title else find_when(source.text, source.said_at.astimezone(now.tzinfo))
            words = source.title or (when.rest if when else source.text).strip(" .,")
            alike[frozenset(terms(words))].append((source, words))
    habits = []
    for stems, group in alike.items():
        support, (_, words) = [source for source, _ in group], group[-1]
        weeks = {source.said_at.astimezone(now.tzinfo).isocalendar()[:2] for source in support}
        if stems and any(source.is_unread for source in support) and len(weeks) >= _HABIT_WEEKS:
            habits.append(_resting_on(support, f"Often: {words}", _HABIT_CONFIDENCE))
    return habits


def _resting_on(support: Sequence[Source], text: str, confidence: float) -> Fact:
    stated_at = max(source.said_at for source in support)
    return Fact(text=text, confidence=confidence, support=tuple(it.seq_id for it in support), stated_at=stated_at)
