"""Deciding what a new claim does to the facts that are known."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from third_brain.routines.facts.statements import Statement, as_statement, gist, is_affirmative, is_secret
from third_brain.store import facts
from third_brain.store.database import Call
from third_brain.store.facts import Fact
from third_brain.text import excerpt, storable

LEAST_CONFIDENCE = 0.7
LONGEST_TOLD = 1000
_STATED_OUTRIGHT = 0.9
_SAME_WORDS = 0.75  # share of all the words in two wordings


class Ledger:
    """Gathers calls, and keeps its own view of the facts in step with them."""

    def __init__(self, known: Iterable[Fact], base_lines: Sequence[str] = ()) -> None:
        self._facts = {fact.key: fact for fact in known}
        self._base_lines = base_lines
        self.calls: list[Call] = []
        self.added: list[Fact] = []
        self.retired: list[Fact] = []

    @property
    def current(self) -> list[Fact]:
        return [fact for fact in self._facts.values() if fact.status == "current"]

    def hear(self, said: Sequence[Statement], seq_id: int, at: datetime, *, is_told: bool = False) -> None:
        """Take in one thought's statements. An ending is a fact of its own only when it is all there is to record."""
        has_more = any(statement.ends is None for statement in said)
        for statement in said:
            fact = Fact(
                text=statement.text, support=(seq_id,), stated_at=at, confidence=_STATED_OUTRIGHT, is_told=is_told
            )
            ended = self._contradicted_by(statement, at) if statement.ends else []
            for earlier in ended:
                self.retire(earlier, at, seq_id)
            if statement.ends is None or not (has_more or (ended and not is_told)):
                self.add(replace(fact, confidence=1.0) if is_told else fact)

    def add(self, fact: Fact) -> None:
        """Record it, unless it is doubtful, removed, or known in other words. It retires what it contradicts."""
        fact = replace(fact, text=excerpt(storable(fact.text), LONGEST_TOLD))
        twin = self._facts.get(fact.key) or (None if fact.is_told else self._twin_of(fact))
        if not fact.text or not (fact.is_told or self._is_news(fact, twin)):
            return
        statement = as_statement(fact.text)
        for earlier in self._contradicted_by(statement, fact.stated_at):
            self.retire(earlier, fact.stated_at, fact.support[-1])
        fact = replace(fact, text=twin.text) if twin and not fact.is_told else fact
        self.calls.append(facts.put(fact))
        self._facts[fact.key] = replace(fact, is_told=fact.is_told or bool(twin and twin.is_told))
        if twin is None or twin.status != "current":
            self.added.append(fact)
        later = (it for it in self.current if it.stated_at > fact.stated_at)
        if newer := next((it for it in later if as_statement(it.text).contradicts(fact.text)), None):
            self.retire(fact, newer.stated_at, max(newer.support, default=None))

    def retire(self, fact: Fact, at: datetime, by: int | None) -> None:
        self.calls.append(facts.retire(fact.key, at, by))
        self._facts[fact.key] = replace(fact, status="retired", retired_at=at)
        self.added = [it for it in self.added if it.key != fact.key]
        self.retired.append(fact)

    def _contradicted_by(self, statement: Statement, at: datetime) -> list[Fact]:
        return [fact for fact in self.current if fact.stated_at <= at and statement.contradicts(fact.text)]

    def _is_news(self, fact: Fact, twin: Fact | None) -> bool:
        if fact.confidence < LEAST_CONFIDENCE or is_secret(fact.text):
            return False
        if any(_says_the_same(fact.text, line) for line in self._base_lines):
            return False
        if twin is None:
            return True
        is_stale = twin.status == "retired" and fact.stated_at <= (twin.retired_at or twin.stated_at)
        return twin.status != "removed" and not is_stale and not set(fact.support) <= set(twin.support)

    def _twin_of(self, fact: Fact) -> Fact | None:
        """The same fact in other words: nearly the same words, or like words drawn from the same thoughts."""
        for other in self._facts.values():
            is_settled = other.is_told or other.status != "current"
            is_redrawn = is_settled and set(fact.support) <= set(other.support) and gist(fact.text) & gist(other.text)
            if is_redrawn or _says_the_same(fact.text, other.text):
                return other
        return None


def _says_the_same(one: str, other: str) -> bool:
    words, other_words = gist(one), gist(other)
    is_close = bool(words) and len(words & other_words) >= _SAME_WORDS * len(words | other_words)
    return is_close and is_affirmative(one) == is_affirmative(other) and not as_statement(one).contradicts(other)
