"""The hosted reader, with the local one behind it.

The model sees the message but no stored text, so nothing in a thought can steer where a message goes.
"""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from third_brain.capture import bouncer
from third_brain.capture.draft import Draft
from third_brain.conversation.reading.hosted.checking import Checker
from third_brain.conversation.reading.hosted.shapes import Part, Understanding
from third_brain.conversation.reading.reading import Reader, Reading, Route
from third_brain.core import Core
from third_brain.errors import ModelUnavailable
from third_brain.masking import mask_secrets
from third_brain.models.language import LanguageModel
from third_brain.models.prompts import render
from third_brain.routines.facts.book import Facts
from third_brain.search import passages
from third_brain.store import thoughts
from third_brain.store.inbox import Entry

logger = logging.getLogger(__name__)

LONGEST_SENT = 6000  # characters; the start of a longer message is enough to label it
_LONGEST_TOPIC = 40
_PLAIN_QUESTION = re.compile(
    r"""(?:wh(?:at|en|ere|o|ich|y)|how)(?:\ [\w-]+){0,3}\ (?:did|do|have|had)\ (?:i|we)\b(?![^?]*,)[^.!?:;\n]{0,150}\??
      | wh(?:at|en|ere|o|ich)(?:['’]s|\ (?:is|are|was|were))\ [^.!?:;\n]{1,150}\?
      | (?:did|have)\ (?:i|we)\ [^.!?:;\n]{1,150}\?""",
    re.IGNORECASE | re.VERBOSE,
)


class HostedReader:
    def __init__(self, core: Core, facts: Facts, model: LanguageModel, local: Reader) -> None:
        self._core = core
        self._facts = facts
        self._model = model
        self._local = local

    def read(self, text: str, now: datetime, memory: Sequence[Entry]) -> Reading:
        if reason := bouncer.filler_reason(text):
            return Reading(route=Route.FILLER, reason=reason)
        if _PLAIN_QUESTION.fullmatch(text):
            return Reading(route=Route.ASK)
        self._prefetch(text)
        last_reply = memory[-1].reply if memory else None
        instructions = self._instructions("read.j2", now, last_reply=last_reply)
        try:
            answer = self._model.extract(Understanding, instructions, _start_of(text), quickly=True)
        except ModelUnavailable as error:
            return replace(self._local.read(text, now, memory), caveat=without_model(error))
        reading = Checker(text, now, self._core.config).reading(answer)
        if reading is None:
            logger.info("The model's reading (%s) did not fit the message", answer.route)
            return self._local.read(text, now, memory)
        for draft in reading.drafts:
            self._prefetch(draft.text)
        return reading

    def label(self, text: str, now: datetime) -> Draft:
        self._prefetch(text)
        try:
            part = self._model.extract(Part, self._instructions("label.j2", now), _start_of(text), quickly=True)
        except ModelUnavailable as error:
            return replace(self._local.label(text, now), caveat=without_model(error))
        return Checker(text, now, self._core.config).draft(part, text)

    def _prefetch(self, text: str) -> None:
        self._model.prepare()  # first, so that a new process loads the embedder's SDK while the model is thinking
        if len(text) <= LONGEST_SENT:
            self._core.index.embeddings.prefetch(*passages.for_embedding(text))

    def _instructions(self, template: str, now: datetime, **values: object) -> str:
        topics = [topic for topic in thoughts.common_topics(self._core.database) if len(topic) <= _LONGEST_TOPIC]
        facts, domains = self._facts.preamble(), self._core.config.domains
        return render(__package__, template, facts=facts, now=now, domains=domains, topics=topics, **values)


def without_model(error: ModelUnavailable) -> str:
    """The caveat for a message that the local reader handled instead."""
    return f"{error} I handled this locally instead."


def _start_of(text: str) -> str:
    """Masked before it is cut, as half a key is not recognised."""
    return mask_secrets(text[: 2 * LONGEST_SENT])[:LONGEST_SENT]
