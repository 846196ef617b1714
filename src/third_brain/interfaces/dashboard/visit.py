"""What one browser tab remembers between clicks, and the changes it makes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from third_brain.brain import Brain
from third_brain.editing.undo import stage_undo
from third_brain.errors import ThirdBrainError
from third_brain.masking import mask_secrets
from third_brain.store import thoughts as stored
from third_brain.text import counted
from third_brain.thought import Thought

ACTOR = "dashboard"
Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Outcome:
    """What the last action did, shown at the foot of the page."""

    text: str
    undo: Callable[[], object] | None = None
    is_failure: bool = False


@dataclass
class Visit:
    brain: Brain
    page: str | None = None  # None until one has been shown
    opened: int | None = None  # the thought whose detail is showing
    outcome: Outcome | None = None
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

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self.page, self.opened, self.outcome = page, None, None

    def open(self, seq_id: int | None) -> None:
        self.opened = seq_id
        if seq_id:
            self.outcome = None  # or its Undo would seem to be about this thought

    def tell(self, text: str, undo: Callable[[], object] | None = None) -> None:
        self.outcome = Outcome(text, undo)

    def clear_outcome(self) -> None:
        self.outcome = None

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal becomes the outcome, and the page goes on."""
        try:
            yield
        except ThirdBrainError as error:
            self.outcome = Outcome(mask_secrets(str(error)), is_failure=True)

    def do(self, done: str, action: Callable[..., object], *arguments: object) -> None:
        with self.trying():
            action(*arguments)
            self.tell(done)

    def change(self, verb: str, seq_ids: Sequence[int], **fields: object) -> None:
        self.change_each(verb, [(seq_ids, fields)])

    def change_each(self, verb: str, edits: Sequence[tuple[Sequence[int], dict[str, object]]]) -> None:
        """Several updates that one Undo takes back. One that is refused does not stop the rest."""
        batch, changed, before = self.core.batch(ACTOR), list[Thought](), self.outcome
        for seq_ids, fields in edits:
            with self.trying():
                changed += self.core.editor.update(batch, seq_ids, **fields)
        if not changed:
            return
        failure = f" {self.outcome.text}" if self.outcome and self.outcome is not before else ""
        self.tell(f"{verb} {named(changed)}.{failure}", partial(self.take_back, batch.change_set))

    def take_back(self, change_set: str) -> None:
        batch = self.core.batch(ACTOR)
        undone = stage_undo(self.database, self.core.editor, batch, change_set)
        self.database.commit(batch.calls)
        if undone is None:
            self.tell("There was nothing to undo.")
        elif undone.overtaken:
            self.tell(f"Undone, but for {named(undone.overtaken)}: changed again since.")

    def undo(self) -> None:
        if self.outcome and (take_back := self.outcome.undo):
            with self.trying():
                self.tell("Undone.")
                take_back()


def named(thoughts: Sequence[Thought]) -> str:
    """ "#7", or "12 thoughts"."""
    numbers = {thought.seq_id for thought in thoughts}
    return f"#{min(numbers)}" if len(numbers) == 1 else counted(len(numbers), "thought")
