"""What one browser tab remembers between clicks."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any, TypeVar

import streamlit as st

from third_brain.brain import Brain
from third_brain.errors import ThirdBrainError
from third_brain.masking import mask_secrets
from third_brain.store import thoughts as stored

ACTOR = "dashboard"
DETAIL = "detail"  # the open thought, as a thing that is acted on once
_LONGEST_HOLD = timedelta(minutes=5)
Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Outcome:
    """What the last action did, shown at the foot of the page."""

    text: str
    undo: Callable[[], object] | None = None
    is_failure: bool = False
    thing: str | None = None  # what it settled


@dataclass
class Visit:
    brain: Brain
    id: str = field(default_factory=lambda: uuid.uuid4().hex[:8])  # a tab gets another when the server has lost it
    page: str | None = None  # None until one has been shown
    opened: int | None = None  # the thought whose detail is showing
    outcome: Outcome | None = None
    wants_overdue: bool = False  # a request to turn to Thoughts with that filter
    settled: dict[str, str] = field(default_factory=dict)  # the things acted on here, and what became of each
    _settled_at: datetime | None = None
    _on_page: dict[str, Any] = field(default_factory=dict)
    _kept: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.core = self.brain.core
        self.database = self.core.database

    @classmethod
    def current(cls, brain: Brain) -> "Visit":
        visit: Visit = st.session_state.setdefault("visit", cls(brain))
        return visit

    @property
    def today(self) -> date:
        return self.core.now().date()

    @property
    def is_brain_empty(self) -> bool:
        return not stored.page(self.database, limit=1)

    @property
    def is_on_phone(self) -> bool:
        return "Mobi" in st.context.headers.get("User-Agent", "")

    def keep(self, name: str, make: Callable[[], Kept]) -> Kept:
        """A page's own state, made on first use."""
        if name not in self._kept:
            self._kept[name] = make()
        kept: Kept = self._kept[name]
        return kept

    def hold(self, name: str, fetch: Callable[[], Kept], thing: str | None = None) -> Kept:
        """A list's rows. Once `thing`, or anything, is settled they stay, and none slides under the pointer."""
        if name not in self._on_page or not (thing in self.settled if thing else self.settled):
            self._on_page[name] = fetch()
        held: Kept = self._on_page[name]
        return held

    def length(self, name: str, step: int) -> int:
        """How many rows a list shows: `step`, doubled by each `lengthen`."""
        return step << int(self._on_page.get(f"{name}-doublings", 0))

    def lengthen(self, name: str) -> None:
        self._on_page[f"{name}-doublings"] = self.length(name, 1).bit_length()
        self.settled.clear()

    def release_if_idle(self) -> bool:
        """Whether rows had been held for long, and may now move."""
        is_idle = bool(self.settled and self._settled_at and self.core.now() - self._settled_at > _LONGEST_HOLD)
        if is_idle:
            self.settled.clear()
        return is_idle

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self.page, self.opened, self.outcome, self.settled, self._on_page = page, None, None, {}, {}

    def open(self, seq_id: int | None) -> None:
        self.opened = seq_id
        self.settled.pop(DETAIL, None)
        if seq_id:
            self.outcome = None  # or its Undo would seem to be about this thought

    def tell(self, text: str, undo: Callable[[], object] | None = None) -> None:
        self.outcome = Outcome(text, undo)

    def clear_outcome(self) -> None:
        self.outcome = None
        self.settled.clear()

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal becomes the outcome, and the page goes on."""
        try:
            yield
        except ThirdBrainError as error:
            self.outcome = Outcome(mask_secrets(str(error)), is_failure=True)

    def do(self, done: str, action: Callable[[], object], undo: Callable[[], object] | None = None) -> None:
        with self.trying():
            action()
            self.tell(done, undo)

    def once(self, thing: str, became: str, action: Callable[[], object]) -> None:
        """Settle a thing by an action that tells its outcome. A further click does nothing, until that is undone."""
        if thing in self.settled:
            return
        self.outcome = None
        with self.trying():
            action()
        if self.outcome and self.outcome.is_failure:
            return
        self.settled[thing], self._settled_at = became, self.core.now()
        self.outcome = self.outcome and replace(self.outcome, thing=thing)

    def undo(self) -> None:
        if (outcome := self.outcome) and outcome.undo:
            with self.trying():
                self.tell("Undone.")
                outcome.undo()
                self.settled.pop(outcome.thing or "", None)
