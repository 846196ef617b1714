"""The reader that needs no account."""

import re
from collections.abc import Sequence
from datetime import datetime

from third_brain.capture.draft import Draft
from third_brain.conversation.reading.edits import parse_edit
from third_brain.conversation.reading.reading import Reading, Route
from third_brain.core import Core
from third_brain.store.inbox import Entry


class LocalReader:
    def __init__(self, core: Core) -> None:
        self._core = core

    def read(self, text: str, now: datetime, memory: Sequence[Entry]) -> Reading:
        if text.lower() in ("ok", "asdf"):
            return Reading(route=Route.FILLER, reason="it has nothing to act on or remember")
        if re.match(r"(?:what|when|where|who|which|how|show|list|do i|did i)\b", text, re.I):
            return Reading(route=Route.ASK)
        drafts = (self.label(text, now),)
        if edit := parse_edit(text, now, self._core.config):
            return Reading(route=Route.CHANGE, edit=edit, drafts=drafts)
        return Reading(route=Route.CAPTURE, drafts=drafts)

    def label(self, text: str, now: datetime) -> Draft:
        kind = "Idea" if text.lower().startswith("idea") else "Note" if re.match(r"(?:We|I|The) ", text) else "Task"
        return Draft(text=text, type=kind, confidence=40 if text.lower().startswith("maybe") else 90)
