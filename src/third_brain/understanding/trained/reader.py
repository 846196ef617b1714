"""Putting a situation before the shipped model, and making a plan of what it says."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from third_brain.capture.draft import Draft
from third_brain.core import Core
from third_brain.errors import ModelUnavailable
from third_brain.thought import ACTIONABLE, Thought
from third_brain.understanding.acts import SURE, Plan, Save
from third_brain.understanding.check import plan_of
from third_brain.understanding.reading import Reading
from third_brain.understanding.situation import LONGEST_READ, Situation, words_for_reader
from third_brain.understanding.trained import deciding, odds, tags
from third_brain.understanding.trained.labelling import Labeller, list_named
from third_brain.understanding.trained.layout import Attention, Kind, Row
from third_brain.understanding.trained.network import SHIPPED, Network

if TYPE_CHECKING:
    from third_brain.understanding.trained.clauses import Clause

_REMEMBERED = 1000
_SURELY_ASKED = 4  # times the odds of a new thought
_LONGEST_JOINT = 30  # characters between clauses that may be passed over as filler


class TrainedReader:
    def __init__(self, core: Core) -> None:
        self.network = Network()
        self._labeller = Labeller(core)
        self.items_in = lru_cache(_REMEMBERED)(self._items_in)

    def read(self, situation: Situation) -> Plan:
        text = situation.text
        if len(text) <= LONGEST_READ:
            with suppress(ModelUnavailable):
                return plan_of(list(self._readings(situation)), situation)
        return Plan(acts=(Save(words=text, draft=self.label(text, situation.now)),))

    def label(self, text: str, now: datetime) -> Draft:
        try:
            clauses = self.network.read(text[:LONGEST_READ], is_whole=True)
        except ModelUnavailable as error:
            return Draft(text=text, caveat=f"{error} I saved your words as they are.")
        return self._labeller.draft(text, clauses[0], self._thresholds["work"]) if clauses else Draft(text=text)

    def answers(self, question: str, rows: Sequence[Row], previous: str = "") -> list[tuple[float, list[str]]]:
        """For each row, the odds that it answers the question, and its words that do. Raises ModelUnavailable."""
        clauses = self.network.read(question, [*rows, *[Row(previous, Kind.PREVIOUS)] * bool(previous)], is_whole=True)
        return [(clauses[0].targets[at], clauses[0].quotes[at]) if clauses else (0, []) for at in range(len(rows))]

    def _items_in(self, text: str) -> tuple[list[str], str | None]:
        """And the list that they are on."""
        try:
            clauses = self.network.read(text, is_whole=True)
        except ModelUnavailable:
            clauses = []
        return (clauses[0].spans.get("i", []), list_named(clauses[0])) if clauses else ([], None)

    @cached_property
    def _thresholds(self) -> dict[str, float]:
        return dict(json.loads((SHIPPED / "thresholds.json").read_text()))

    def _readings(self, situation: Situation) -> Iterator[Reading]:
        text, shortlist = situation.text, situation.shortlist
        is_taught = self._labeller.is_taught_to_keep(text)
        clauses = self.network.read(text, _rows(situation, shortlist), is_whole=is_taught)
        found = []
        for clause in clauses:
            words, candidates = text[slice(*clause.extent)], shortlist
            draft = self._labeller.draft(words, clause, self._thresholds["work"])
            if clauses[1:] and odds.of_saving(clause) < SURE:
                clause, candidates = self._read_alone(clause, situation)
            threshold, is_alone = self._thresholds["change"], not clauses[1:]
            reading = deciding.reading(clause, draft, candidates, situation.focus, threshold, is_alone=is_alone)
            is_kept = is_taught or (is_alone and self._may_be_a_jotting(reading, situation))
            found.append(replace(reading, name="save", targets=()) if is_kept else reading)
        if any(it.draft.is_cleared_for_work for it in found) and not self._is_plain_work(text):
            found = [replace(it, draft=replace(it.draft, is_cleared_for_work=False)) for it in found]
        found = deciding.with_shared_dates(found, clauses)
        for before, after in pairwise([None, *found, None]):
            joint = (before.extent[1] if before else 0, after.extent[0] if after else len(text))
            if 0 < joint[1] - joint[0] <= _LONGEST_JOINT:
                yield Reading(name="chat", extent=joint, draft=Draft(text=""))
            yield from [after] if after else []

    def _may_be_a_jotting(self, reading: Reading, situation: Situation) -> bool:
        """A shortlist makes terse words look like a search of it. If they find nothing, they are read without it."""
        if reading.name not in tags.QUESTIONS or reading.targets or "?" in situation.text or _previous(situation):
            return False
        [alone] = self.network.read(situation.text, is_whole=True)
        return odds.of_saving(alone) * _SURELY_ASKED > odds.of_asking(alone)

    def _is_plain_work(self, text: str) -> bool:
        """Read whole and alone: stored work makes anything look like work, and one clause can hide a private matter."""
        return odds.of_plain_work(self.network.read(text, is_whole=True)[0]) >= self._thresholds["work"]

    def _read_alone(self, clause: "Clause", situation: Situation) -> tuple["Clause", list[Thought]]:
        """A second look at one clause of several, with a shortlist of its own. The two readings must agree."""
        words = situation.text[slice(*clause.extent)]
        candidates = situation.shortlist_for(words)
        [alone] = self.network.read(words, _rows(situation, candidates), is_whole=True)
        first = dict(zip((it.seq_id for it in situation.shortlist), clause.targets, strict=False))
        targets = [odds.agreed(first.get(it.seq_id, p), p) for it, p in zip(candidates, alone.targets, strict=False)]
        acts = {act: (2 * chance + alone.odds[act]) / 3 for act, chance in clause.odds.items()}
        return replace(clause, odds=acts, targets=targets, quotes=alone.quotes), candidates


def row_of(thought: Thought, words: str | None = None, attention: Attention = Attention.NONE) -> Row:
    kind = Kind.TO_DO if thought.is_owed else Kind.EVENT if thought.type in ACTIONABLE else Kind.NOTE
    return Row(words or words_for_reader(thought), kind if thought.is_open else Kind.FINISHED, attention)


def _rows(situation: Situation, shortlist: Sequence[Thought]) -> list[Row]:
    focus = situation.focus
    attention = dict.fromkeys(focus.handled[:3], Attention.REMINDED if focus.is_reminder else Attention.HANDLED)
    if focus.offered:
        attention = dict.fromkeys(focus.offered, Attention.OFFERED)
    rows = [row_of(it, attention=attention.get(it.seq_id, Attention.NONE)) for it in shortlist]
    return rows + _previous(situation)


def _previous(situation: Situation) -> list[Row]:
    """The message before, if this one may follow it up."""
    last = situation.focus.last
    if last and last.said and last.reply and last.reply["kind"] != "captured" and not situation.focus.is_reminder:
        return [Row(last.said, Kind.PREVIOUS)]
    return []
