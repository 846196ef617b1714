"""The owner's facts: those they wrote, those they told, and those inferred."""

import logging
from dataclasses import replace
from itertools import accumulate

from third_brain.core import Core
from third_brain.errors import InvalidInput, SettingsError
from third_brain.routines.facts.mirror import Mirror, base_lines
from third_brain.store import facts
from third_brain.store.database import Call
from third_brain.store.facts import Fact, Known
from third_brain.text import storable

logger = logging.getLogger(__name__)

LONGEST_BASE = 50_000
_ROOM_FOR_LEARNT = 6_000


class Facts:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._mirror = Mirror(core.settings, core.database)

    def sync(self) -> Known:
        """Read the owner's edits to the files back, and rewrite the files."""
        return self._mirror.sync(self._core.now())

    def known(self) -> Known:
        """As `sync`, but an unusable file stops nothing: each tick reports it."""
        try:
            return self.sync()
        except SettingsError as error:
            logger.warning("%s", error)
            return facts.known(self._core.database)

    def preamble(self) -> str:
        """Base facts, then current learnt ones, to precede a model's prompt; "" when there are none."""
        known = self.known()
        current = [fact for fact in known.facts if fact.status == "current"]
        ranked = sorted(current, key=lambda fact: (fact.is_told, fact.stated_at), reverse=True)
        lengths = accumulate(len(fact.text) for fact in ranked)
        learnt = [f"- {fact.text}" for fact, length in zip(ranked, lengths, strict=True) if length <= _ROOM_FOR_LEARNT]
        lines = [*base_lines((known.base or "")[:LONGEST_BASE]), *learnt]
        return "\n".join(["About the owner, in their own words:", *lines]) if lines else ""

    def set_base_text(self, text: str, edited_from: str | None = None) -> None:
        """With `edited_from`, lines that were added or removed elsewhere since that text stay so."""
        text, stored = storable(text).replace("\r\n", "\n").replace("\r", "\n"), self.known().base or ""
        if edited_from not in (None, stored):
            text = _merged(text, stored, edited_from or "")
        if len(text) > LONGEST_BASE:
            raise InvalidInput(f"Base facts hold at most {LONGEST_BASE:,} characters. Save the rest as thoughts.")
        self._commit(facts.put_base(text))

    def learnt(self) -> list[Fact]:
        """Told and inferred facts, oldest first, retired ones included."""
        return [fact for fact in self.known().facts if fact.status != "removed"]

    def accept(self, fact_id: int) -> None:
        """The owner vouches for it: it is current, even if it had been retired or removed."""
        self._commit(self.accepting(fact_id))

    def remove(self, fact_id: int) -> None:
        """It is not used, shown or learnt again."""
        self._commit(facts.remove(self.one(fact_id).key))

    def restore(self, fact_id: int) -> None:
        """Take back its removal. Unlike `accept`, this does not vouch for it."""
        self._commit(facts.restore(self.one(fact_id).key))

    def accepting(self, fact_id: int) -> Call:
        fact = self.one(fact_id)
        was_withdrawn = fact.status == "retired" and fact.retired_at is None  # its thoughts were cancelled
        support = () if was_withdrawn else fact.support
        return facts.put(replace(fact, is_told=True, stated_at=self._core.now(), support=support))

    def one(self, fact_id: int) -> Fact:
        found = next((fact for fact in self.known().facts if fact.id == fact_id), None)
        if found is None:
            raise InvalidInput("That fact is no longer there.")
        return found

    def _commit(self, call: Call) -> None:
        self._core.database.commit([call])
        self.known()


def _merged(ours: str, theirs: str, common: str) -> str:
    """Facts stand one a line, in no order. Of a line that both sides reworded, both wordings are kept."""
    our_lines, their_lines, before = ours.splitlines(), theirs.splitlines(), set(common.splitlines())
    removed, known = before - {"", *their_lines}, before.union(our_lines)
    return "\n".join([*(it for it in our_lines if it not in removed), *(it for it in their_lines if it not in known)])
