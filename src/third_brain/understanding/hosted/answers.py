"""Holding a model's answer to the owner's own words, and to the thoughts that it was shown."""

import re
from collections.abc import Iterable, Sequence

from third_brain.capture.draft import Draft
from third_brain.config import Config
from third_brain.masking import MASK
from third_brain.search.keywords import terms
from third_brain.text import excerpt
from third_brain.thought import HOME, Type
from third_brain.understanding.acts import Selection
from third_brain.understanding.hosted.shapes import Labels, Step
from third_brain.understanding.reading import CHANGES, OTHERS, Reading
from third_brain.understanding.situation import Situation
from third_brain.understanding.trained.odds import TELLS_SOMETHING

_MOST_TOPICS = 3
_UNSURE = 0.5
_SPARE_WORDS = 2  # beside a change, that are only courtesy


class Unfounded(Exception):
    """The answer names an act, words or a number that the situation does not hold."""


def readings(steps: Sequence[Step], situation: Situation) -> list[Reading]:
    text = situation.text
    found: list[Reading] = []
    if not steps:
        raise Unfounded("no act")
    for step in steps:
        after = found[-1].extent[1] if found else 0
        if step.act == "chat" and not step.words and len(steps) > 1:
            continue  # it would cover, and so drop, whatever the other acts leave
        extent = _locate(step.words, text, after) if step.words else (0, len(text))
        if len(steps) == 1 and not (extent and step.act in CHANGES and _leaves_a_thought(text, extent)):
            extent = (0, len(text))
        if extent is None or (step.act == "save" and not step.words and len(steps) > 1):
            raise Unfounded("words that are not in the message")
        found.append(_reading(step, extent, situation))
    return sorted(found, key=lambda it: it.extent)


def draft(labels: Labels, text: str, config: Config) -> Draft:
    own = set(re.findall(r"\w+", text.lower()))
    is_own_title = MASK not in (labels.title or "") and own.issuperset(re.findall(r"\w+", (labels.title or "").lower()))
    return Draft(
        text=text,
        title=labels.title if labels.title and is_own_title else "",
        type=labels.type or Type.NOTE.value,
        domain=_domain(labels.domain, config) or HOME,
        domain_is_plain=labels.domain is not None,  # the model has weighed the keywords
        is_cleared_for_work=bool(labels.is_plain_work),
        topics=tuple(excerpt(it, 40).lower() for it in labels.topics or () if MASK not in it)[:_MOST_TOPICS],
        confidence=40 if labels.vague_because else 90,
        reason=excerpt(labels.vague_because or ""),
        date_phrase=labels.date or "",
        reminder_phrase=labels.reminder or "",
        past_phrase=labels.happened or "",
        date_words=_verbatim(labels.date_words or (), text),
        is_event=bool(labels.is_event),
        is_important=bool(labels.is_important),
        items=_verbatim(labels.items or (), text),
        list_name=_list_name(labels),
    )


def _reading(step: Step, extent: tuple[int, int], situation: Situation) -> Reading:
    text, config, focus = situation.text, situation.core.config, situation.focus
    known = {*(it.seq_id for it in situation.shortlist), *focus.handled, *focus.listed, *focus.offered}
    if step.act not in CHANGES | OTHERS:
        raise Unfounded("an unknown act")
    if set(step.targets or ()) - known - set(map(int, re.findall(r"\d{1,18}", text))):
        raise Unfounded("a number that it was not shown")
    saved = draft(step, text, config)
    is_reminding = step.act in ("remind", "snooze")
    return Reading(
        name=step.act,
        extent=extent,
        draft=saved,
        confidence=_UNSURE if step.is_unsure else 1,
        may_be_new=bool(step.is_unsure) or step.act in TELLS_SOMETHING,
        targets=tuple(dict.fromkeys(step.targets or ())),
        is_choice=bool(step.is_choice),
        is_for_all=bool(step.is_for_all) and not step.targets,
        selection=Selection(
            subject=step.subject or "",
            period="" if step.act in CHANGES else step.date or "",
            domain=_domain(step.domain, config),
            type=step.type,
            list_name=_list_name(step),
            only=step.only,
        ),
        when=(step.reminder if is_reminding else step.date) or step.date or step.reminder or "",
        old=step.old or "",
        new=(step.new or "") if step.act == "travel" else next(iter(_verbatim([step.new or ""], text)), ""),
        items=tuple((saved.items if step.act == "add" else step.items) or ()),
        is_important=step.is_important,
    )


def _leaves_a_thought(text: str, extent: tuple[int, int]) -> bool:
    return len(terms(f"{text[: extent[0]]} {text[extent[1] :]}")) > _SPARE_WORDS


def _locate(quoted: str, text: str, after: int = 0) -> tuple[int, int] | None:
    """Allowing for letter case, spacing, apostrophes, a full stop and a masked secret."""
    words = (re.sub("['’]", "['’]", re.escape(word)) for word in quoted.strip().rstrip(".").split())
    pattern = re.compile(r"\s+".join(words).replace(re.escape(MASK), r"\S+"), re.IGNORECASE)
    found = (pattern.search(text, after) or pattern.search(text)) if pattern.pattern else None
    return found.span() if found else None


def _verbatim(quotes: Iterable[str], text: str) -> tuple[str, ...]:
    return tuple(text[slice(*extent)] for it in quotes if (extent := _locate(it, text)))


def _domain(name: str | None, config: Config) -> str | None:
    return next((domain for domain in config.domains if domain.casefold() == (name or "").casefold()), None)


def _list_name(labels: Labels) -> str | None:
    return excerpt(labels.list_name or "", 40).lower() or None
