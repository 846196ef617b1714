"""The reader that needs no account: grammar, a classifier over local embeddings, and the owner's corrections."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from third_brain.capture import bouncer
from third_brain.capture.draft import Draft
from third_brain.capture.metadata import keywords_in
from third_brain.conversation.reading import acquaintances, labels
from third_brain.conversation.reading.clauses import Clauses
from third_brain.conversation.reading.edits import parse_edit
from third_brain.conversation.reading.events import is_event
from third_brain.conversation.reading.lessons import LONGEST_READ, Lessons
from third_brain.conversation.reading.reading import Edit, Reading, Route
from third_brain.conversation.reading.routes import choose_route
from third_brain.conversation.reading.splitting import split
from third_brain.conversation.reading.topics import Topics
from third_brain.conversation.reading.wording import has_word_of
from third_brain.core import Core
from third_brain.dates import When, asks_for_reminder
from third_brain.errors import ModelUnavailable
from third_brain.search.keywords import terms
from third_brain.store.inbox import Entry
from third_brain.thought import ACTIONABLE, HOME, WORK, Type

if TYPE_CHECKING:
    from third_brain.conversation.reading.classifier import Classifier, Guess

LONGEST_ROUTED = 400  # characters; nobody asks or orders at such length
LONGEST_SPLIT = 3000  # about three minutes of speech; a longer text is a document

_PERSUADED = 4.0  # the sway at which a lesson about routes overrules the grammar
_FITS_A_DOMAIN = 0.4
_LONGEST_ENTRY = 3  # words that name it in something like "team standup every weekday at 9"
_DUE = re.compile(r"^(?!.*\b(?:baby|twins|rain|snow)\b).*\bdue\b(?! to\b)", re.IGNORECASE)
_STATEMENT = re.compile(r"(?:i|we|he|she|they|it)\b", re.IGNORECASE)

Sway = Mapping[str, Mapping[str, float]]


class LocalReader:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._config = core.config
        self._topics = Topics(core.database)

    def read(self, text: str, now: datetime, memory: Sequence[Entry]) -> Reading:
        if len(text) > LONGEST_SPLIT:
            return Reading(route=Route.CAPTURE, drafts=(self.label(text, now),))
        guess, sway = self._consider(text)
        taught = next((Route(route) for route, weight in sway.get("route", {}).items() if weight >= _PERSUADED), None)
        if taught is None and (reason := bouncer.filler_reason(text)):
            return Reading(route=Route.FILLER, reason=reason)
        spans = split(Clauses(text, now, self._config.date_order))
        route, edit = self._route(text, now, guess, taught)
        if route == Route.ASK and (len(spans) == 1 or text.rstrip().endswith("?") or taught):
            return Reading(route=Route.ASK)
        if len(spans) == 1:
            return Reading(route=route, edit=edit, drafts=(self._draft(text, now, guess, sway),))
        drafts = (self.label(span.text, now) for span in spans)
        dated = (
            replace(it, date_phrase=span.date_phrase or it.date_phrase) for it, span in zip(drafts, spans, strict=True)
        )
        return Reading(route=Route.CAPTURE, drafts=tuple(dated))

    def label(self, text: str, now: datetime) -> Draft:
        return self._draft(text, now, *self._consider(text))

    def _route(self, text: str, now: datetime, guess: "Guess", taught: Route | None) -> tuple[Route, Edit | None]:
        if len(text) > LONGEST_ROUTED:
            return Route.CAPTURE, None
        edit = parse_edit(text, now, self._config)
        if taught:
            return taught, edit if taught == Route.CHANGE else None
        return choose_route(text, guess.scores["route"], edit)

    def _draft(self, text: str, now: datetime, guess: "Guess", sway: Sway) -> Draft:
        start = text[:LONGEST_READ]
        odds = guess.scores["type"]
        if len(text) > LONGEST_READ:
            odds = odds | {Type.NOTE: max(odds.values()) + 1}
        clauses = Clauses(start, now, self._config.date_order)
        to_do = clauses.buried_to_do() if len(text) <= LONGEST_ROUTED else None
        when = clauses.when(start)
        is_owed = to_do is not None or bool(when and _DUE.search(start) and len(text) <= LONGEST_ROUTED)
        kind = labels.choose_type(start, odds, sway.get("type", {}), holds_a_to_do=is_owed)
        broad = self._topics.broad(start, guess.topics)
        leanings = acquaintances.leanings(self._core.database, when.rest if when else start)
        domains = {name: odds + leanings.get(name, 0) for name, odds in self._domain_odds(start, guess).items()}
        domain, is_plain = labels.choose_domain(start, kind, domains, sway.get("domain", {}), broad)
        named = labels.named_domain(start, self._config.domains)
        verdict = bouncer.judge(text)
        return Draft(
            text=text,
            type=kind,
            domain=named or domain,
            domain_is_plain=is_plain or named is not None,
            topics=self._topics.choose(start, broad, chain(*self._config.domains.values())),
            confidence=verdict.confidence,
            reason=verdict.reason,
            date_phrase=_date_phrase(clauses, when, kind, to_do) if len(text) <= LONGEST_READ else None,
            is_event=kind in ACTIONABLE and when is not None and is_event(clauses, when),
        )

    def _domain_odds(self, text: str, guess: "Guess") -> dict[str, float]:
        """An extra domain has no examples, so it goes by how near the message is to its name and keywords."""
        odds = dict(guess.scores["domain"])
        likeliest = max(odds.values())
        for name, keywords in self._config.domains.items():
            if name not in (WORK, HOME):
                nearness = float(keywords_in(text, [name]) != [])
                if guess.vector is not None:
                    described = self._core.models.local_embeddings.one(", ".join([name, *keywords]))
                    nearness = max(nearness, float(described @ guess.vector))
                odds[name] = (likeliest + nearness) if nearness >= _FITS_A_DOMAIN else min(odds[WORK], odds[HOME]) - 1
        return odds

    def _consider(self, text: str) -> tuple["Guess", Sway]:
        start = text[:LONGEST_READ]
        try:
            guess = self._classifier.guess(start)
            return guess, {} if guess.vector is None else self._lessons.sway(start, guess.vector)
        except ModelUnavailable:
            return self._classifier_of_wording.guess(start), {}

    @cached_property
    def _lessons(self) -> Lessons:
        return Lessons(self._core.database, self._core.models.local_embeddings)

    @cached_property
    def _classifier(self) -> "Classifier":
        from third_brain.conversation.reading.classifier import Classifier

        return Classifier(self._core.models.local_embeddings)

    @cached_property
    def _classifier_of_wording(self) -> "Classifier":
        from third_brain.conversation.reading.classifier import Classifier

        return Classifier(None)


def _date_phrase(clauses: Clauses, when: When | None, kind: str, to_do: str | None) -> str | None:
    """As in a Draft. A to-do's own date outranks that of the remark before it."""
    if kind in ACTIONABLE:
        return to_do if to_do and clauses.when(to_do) else None
    return "" if when and _only_describes_a_time(clauses.text, when, kind) else None


def _only_describes_a_time(text: str, when: When, kind: str) -> bool:
    """ "The shop opens at 9" is not due today, and "I run every morning" asks for no daily reminder."""
    if asks_for_reminder(text):
        return False
    is_statement = bool(_STATEMENT.match(text)) or has_word_of("stating", text)
    is_prose = kind == Type.IDEA or is_statement or len(terms(when.rest)) > _LONGEST_ENTRY
    return is_prose and (not when.names_day or (when.repeat is not None and "YEARLY" not in when.repeat))
