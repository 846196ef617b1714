"""Turning the model's answer into a Reading, keeping only what the message bears out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from third_brain.capture.draft import Draft
from third_brain.config import Config
from third_brain.conversation.reading import references
from third_brain.conversation.reading.hosted import spans
from third_brain.conversation.reading.hosted.shapes import Change, Part, Understanding
from third_brain.conversation.reading.reading import Edit, Reading, Route
from third_brain.dates import find_when
from third_brain.masking import MASK
from third_brain.search.keywords import terms
from third_brain.text import excerpt
from third_brain.thought import ACTIONABLE, HOME

_MOST_TOPICS = 3
_SPARE_WORDS = 3  # a verb, and the like of "finally"
_LONGEST_FILLER = 8  # words; in doubt, keep
_ASKS_FOR_REMINDER = re.compile(r"\bremind me\b(?! (?:what|when|where|who|which|how|why|if|whether)\b)", re.IGNORECASE)


class Checker:
    def __init__(self, text: str, now: datetime, config: Config) -> None:
        self._text = text
        self._now = now
        self._config = config

    def reading(self, answer: Understanding) -> Reading | None:
        """None when the answer cannot be trusted with this message."""
        route = Route(answer.route)
        if route == Route.CHANGE:
            return self._change(answer)
        if route == Route.CAPTURE:
            return Reading(route=route, drafts=self._drafts(answer.thoughts)) if answer.thoughts else None
        if self._sets_reminder() or (route == Route.FILLER and len(self._text.split()) > _LONGEST_FILLER):
            return None
        return Reading(route=route, reason=excerpt(answer.reason or "it has nothing to act on or remember"))

    def draft(self, part: Part, text: str) -> Draft:
        phrase = self._date_phrase(part)
        if phrase is None and part.type not in ACTIONABLE and not self._sets_reminder():
            phrase = ""  # for something to do, the grammar still looks: a missed date costs more than a stray one
        topics = (excerpt(topic, 40).lower() for topic in part.topics if MASK not in topic)
        return Draft(
            text=text,
            type=part.type,
            domain=self._domain(part.domain) or HOME,
            domain_is_plain=self._domain(part.domain) == HOME,  # the model has weighed the keywords already
            topics=tuple(topics)[:_MOST_TOPICS],
            confidence=min(max(part.confidence, 0), 100),
            reason=excerpt(part.reason or ""),
            date_phrase=phrase,
            is_event=bool(part.is_event and phrase),
        )

    def _drafts(self, parts: Sequence[Part]) -> tuple[Draft, ...]:
        phrases = {part.date_phrase for part in parts}
        shared = phrases.pop() if len(phrases) == 1 else None
        pieces = spans.split(self._text, [part.text or "" for part in parts], shared) if len(parts) > 1 else None
        if pieces is None:
            return self._whole(parts)
        return tuple(self.draft(part, piece) for part, piece in zip(parts, pieces, strict=True))

    def _whole(self, parts: Sequence[Part]) -> tuple[Draft, ...]:
        """The message as one thought, labelled after its first part to do."""
        if not parts:
            return ()
        drafts = [self.draft(part, self._text) for part in parts]
        lead = next((draft for draft in drafts if draft.type in ACTIONABLE), drafts[0])
        topics = dict.fromkeys(topic for draft in drafts for topic in draft.topics)
        is_one_domain = len({draft.domain for draft in drafts}) == 1
        return (replace(lead, domain=lead.domain if is_one_domain else HOME, topics=tuple(topics)),)

    def _change(self, answer: Understanding) -> Reading | None:
        edits = tuple(filter(None, map(self._edit, answer.changes)))
        if not edits or len(edits) < len(answer.changes):
            return None
        if any(edit.is_statement for edit in edits) and self._says_more_than(edits):
            return None
        drafts = self._whole(answer.thoughts)
        if len(edits) > 1 or answer.changes[0].needs_lookup:
            return Reading(route=Route.ASK, edits=edits, drafts=drafts)
        return Reading(route=Route.CHANGE, edit=edits[0], drafts=drafts)

    def _says_more_than(self, edits: Sequence[Edit]) -> bool:
        """A report that completes a task is not saved, so it must hold little else."""
        accounted_for = terms(" ".join(f"{edit.target} {edit.date_phrase or ''}" for edit in edits))
        return len(set(terms(self._text)) - set(accounted_for)) > _SPARE_WORDS * len(edits)

    def _edit(self, change: Change) -> Edit | None:
        edit = Edit(
            target=self._target(change.target) or "",
            status=change.status,
            domain=self._domain(change.domain),
            type=change.type,
            content=spans.verbatim(change.content, self._text),
            date_phrase="" if change.clears_date else self._date_phrase(change),
            is_statement=bool(change.is_statement),
            verb=change.verb.lower() if change.verb else None,
        )
        is_borne_out = all(
            getattr(edit, name) for name in ("domain", "content", "date_phrase") if getattr(change, name)
        )
        return edit if edit.target and is_borne_out else None

    def _target(self, words: str) -> str | None:
        """Pointing words may be translated or implied, but a number or a description must be the owner's."""
        if numbers := references.numbers_in(words):
            return words if set(map(str, numbers)) <= set(re.findall(r"\d+", self._text)) else None
        return words if references.is_reference(words) else spans.verbatim(words, self._text)

    def _domain(self, name: str | None) -> str | None:
        return next((domain for domain in self._config.domains if domain.casefold() == (name or "").casefold()), None)

    def _date_phrase(self, found: Part | Change) -> str | None:
        said = spans.verbatim(found.date_phrase, self._text)
        if said and found.date_in_english and not find_when(said, self._now, self._config.date_order):
            return found.date_in_english
        return said

    def _sets_reminder(self) -> bool:
        """No model decides against a reminder."""
        when = _ASKS_FOR_REMINDER.search(self._text) and find_when(self._text, self._now, self._config.date_order)
        return bool(when and when.remind_at)
