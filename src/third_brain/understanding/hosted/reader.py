"""The hosted reader, with the trained one behind it."""

import logging
from dataclasses import replace
from datetime import datetime
from typing import Any

from third_brain.capture.draft import Draft
from third_brain.core import Core
from third_brain.display import due_text
from third_brain.errors import ModelUnavailable
from third_brain.masking import mask_secrets
from third_brain.models.language import LanguageModel
from third_brain.models.prompts import render
from third_brain.routines.facts.book import Facts
from third_brain.search import passages
from third_brain.store import thoughts
from third_brain.thought import Origin, Status, Thought
from third_brain.understanding.acts import Plan, Save
from third_brain.understanding.check import plan_of
from third_brain.understanding.hosted import answers
from third_brain.understanding.hosted.shapes import Labels, Steps
from third_brain.understanding.reading import Reader
from third_brain.understanding.situation import Situation, words_for_reader

logger = logging.getLogger(__name__)

LONGEST_SENT = 6000  # characters; the start of a longer message is enough to label it
_LONGEST_TOPIC = 40
_EARLIER_MESSAGES, _EARLIER_LENGTH = 3, 300
_MOST_LISTED = 50


class HostedReader:
    def __init__(self, core: Core, facts: Facts, model: LanguageModel, local: Reader) -> None:
        self._core = core
        self._facts = facts
        self._model = model
        self._local = local

    def read(self, situation: Situation) -> Plan:
        text = situation.text
        if len(text) > LONGEST_SENT:
            return Plan(acts=(Save(words=text, draft=self.label(text, situation.now)),))
        self._prefetch(text)
        prompt = render(__package__, "message.j2", given=_given(situation))
        try:
            steps = self._model.extract(Steps, self._instructions("read.j2", situation.now), prompt, quickly=True)
            return plan_of(answers.readings(steps.acts, situation), situation)
        except answers.Unfounded as error:
            logger.info("The model's reading did not fit the message: %s", error)
            return replace(self._local.read(situation), caveat=without_model("The model misread this."))
        except ModelUnavailable as error:
            return replace(self._local.read(situation), caveat=without_model(error))

    def label(self, text: str, now: datetime) -> Draft:
        self._prefetch(text)
        masked = mask_secrets(text[: 2 * LONGEST_SENT])  # half a key is not recognised
        start = masked[:LONGEST_SENT]
        try:
            labels = self._model.extract(Labels, self._instructions("label.j2", now), start, quickly=True)
        except ModelUnavailable as error:
            return replace(self._local.label(text, now), caveat=without_model(error))
        draft = answers.draft(labels, text, self._core.config)
        is_cut = max(len(text), len(masked)) > LONGEST_SENT  # the rest may be private
        return replace(draft, is_cleared_for_work=False) if is_cut else draft

    def _prefetch(self, text: str) -> None:
        self._model.prepare()  # first, so that a new process loads the embedder's SDK while the model is thinking
        if len(text) <= LONGEST_SENT:
            self._core.index.embeddings.prefetch(*passages.for_embedding(text))

    def _instructions(self, template: str, now: datetime) -> str:
        topics = [topic for topic in thoughts.common_topics(self._core.database) if len(topic) <= _LONGEST_TOPIC]
        facts, domains = self._facts.preamble(), self._core.config.domains
        return render(__package__, template, facts=facts, now=now, domains=domains, topics=topics)


def without_model(cause: object) -> str:
    """The caveat for a message that the trained reader handled instead."""
    return f"{cause} I handled this locally instead."


def _given(situation: Situation) -> dict[str, Any]:
    focus, earlier = situation.focus, situation.memory[-_EARLIER_MESSAGES:]
    given = {
        "thoughts": [_shown(it, situation.now) for it in situation.shortlist],
        "earlier": [mask_secrets(it.said)[:_EARLIER_LENGTH] for it in earlier if it.said and _is_own(it.payload)],
        "reminded_of" if focus.is_reminder else "in_focus": focus.handled[:_MOST_LISTED],
        "last_list": focus.listed[:_MOST_LISTED] if focus.listed != focus.handled else (),
        "offered": focus.offered[:_MOST_LISTED],
        "message": situation.text,
    }
    return {name: value for name, value in given.items() if value}


def _is_own(payload: Any) -> bool:
    return not (payload.get("forward") or payload.get("message", {}).get("forward_origin"))


def _shown(thought: Thought, now: datetime) -> dict[str, Any]:
    is_own = thought.origin == Origin.SAID
    shown = {
        "number": thought.seq_id,
        "words": words_for_reader(thought),
        "type": "event" if thought.is_event else thought.type,
        "status": thought.status != Status.NEW and thought.status,
        "date": thought.stated_date and due_text(thought, now.date()),
        "repeats": bool(thought.repeat),
        "list": is_own and thought.list_name,
        "open_items": is_own and [it.text for it in thought.items if not it.done],
    }
    return {name: value for name, value in shown.items() if value}
