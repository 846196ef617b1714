"""Deciding, from the model's odds, what each clause of a message does."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, get_args

from third_brain.capture.draft import Draft
from third_brain.core import Core
from third_brain.errors import ModelUnavailable
from third_brain.search.keywords import terms
from third_brain.thought import ACTIONABLE, HOME, WORK, Thought, Type
from third_brain.understanding import pointers
from third_brain.understanding.acts import SURE, Only, Plan, Save, Selection
from third_brain.understanding.check import plan_of
from third_brain.understanding.reading import Reading
from third_brain.understanding.situation import LONGEST_READ, Situation, words_for_reader
from third_brain.understanding.trained import odds, tags
from third_brain.understanding.trained.labelling import Labeller, list_named
from third_brain.understanding.trained.layout import Attention, Kind, Row
from third_brain.understanding.trained.network import SHIPPED, Network

if TYPE_CHECKING:
    from third_brain.understanding.trained.clauses import Clause

_WORTH_OFFERING = 0.12
_MAY_BE_NEW = 0.02
# In doubt, keep: words are saved unless the odds of anything else are this many times greater.
_TO_OUTWEIGH_SAVING = {"chat": 6, "travel": 6, "forget": 6, "undo": 20}
_USUALLY = 2
_REMEMBERED = 1000
_LONGEST_JOINT = 30  # characters between clauses that may be passed over as filler


class TrainedReader:
    def __init__(self, core: Core) -> None:
        self.network = Network()
        self._labeller = Labeller(core)
        self.items_in = lru_cache(_REMEMBERED)(self._items_in)

    def read(self, situation: Situation) -> Plan:
        text = situation.text
        if len(text) > LONGEST_READ:
            return Plan(acts=(Save(words=text, draft=self.label(text, situation.now)),))
        try:
            return plan_of(list(self._readings(situation)), situation)
        except ModelUnavailable:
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
            is_one_of_several = len(clauses) > 1 and odds.of_saving(clause) < SURE
            reading = self._reading(
                *self._alone(clause, situation) if is_one_of_several else (clause, shortlist), situation
            )
            found.append(replace(reading, name="save", targets=()) if is_taught else reading)
        found = _with_shared_dates(found, clauses)
        for before, after in pairwise([None, *found, None]):
            joint = (before.extent[1] if before else 0, after.extent[0] if after else len(text))
            if 0 < joint[1] - joint[0] <= _LONGEST_JOINT:
                yield Reading(name="chat", extent=joint, draft=Draft(text=""))
            yield from [after] if after else []

    def _alone(self, clause: "Clause", situation: Situation) -> tuple["Clause", list[Thought]]:
        """A second look at one clause of several, with its own shortlist: the others lend it their thoughts."""
        words = situation.text[slice(*clause.extent)]
        candidates = situation.shortlist_for(words)
        [alone] = self.network.read(words, _rows(situation, candidates), is_whole=True)
        both = {act: (chance + alone.odds[act]) / 2 for act, chance in clause.odds.items()}
        return replace(clause, odds=both, targets=alone.targets, quotes=alone.quotes), candidates

    def _reading(self, clause: "Clause", candidates: Sequence[Thought], situation: Situation) -> Reading:
        words = situation.text[slice(*clause.extent)]
        saving, (change, changing) = odds.of_saving(clause), odds.of_change(clause)
        other = max(odds.OTHERS, key=clause.odds.__getitem__)
        asking = odds.of_asking(clause) if other in tags.QUESTIONS else clause.odds[other]
        rows, aim, is_choice = odds.of_targets(clause, len(candidates))
        targets = tuple(candidates[row].seq_id for row in rows)
        if pointer := " ".join(clause.spans.get("x", ())):
            numbers, is_certain = pointers.resolve(pointer, situation.focus.listed or situation.focus.handled)
            targets, aim, is_choice = tuple(numbers), 1 if is_certain else 0.5, False
        is_for_all = clause.has("all") and not pointer
        aim = 1 if is_for_all else aim
        if changing * aim >= _WORTH_OFFERING and changing > asking:
            name = change
        elif changing > max(saving, asking):
            name, targets = change, ()
        else:
            name = other if asking > saving * _TO_OUTWEIGH_SAVING.get(other, _USUALLY) else "save"
            least = SURE if name == "save" else 0.5
            targets = (
                targets
                if pointer
                else tuple(it.seq_id for it, p in zip(candidates, clause.targets, strict=False) if p > least)
            )
        quoted = [it for row in rows for it in clause.quotes[row]]
        about = " ".join(candidates[row].content for row in rows)
        return Reading(
            name="fact" if name == "save" and clause.act == "fact" else name,
            extent=clause.extent,
            draft=self._labeller.draft(words, clause, self._thresholds["work"]),
            confidence=odds.calibrated(changing * aim, self._thresholds["change"]) if name == change else 1,
            may_be_new=saving > _MAY_BE_NEW or name in odds.TELLS_SOMETHING,
            targets=targets,
            is_choice=is_choice,
            is_for_all=is_for_all,
            selection=_selection(clause),
            when=clause.words("r" if name in ("remind", "snooze") else "d") or clause.words("d") or clause.words("r"),
            old=next(iter(quoted), ""),
            new=clause.words("v"),
            items=tuple(clause.spans.get("i", ())) if name == "add" else _items_named(clause, quoted, about),
            is_important=True if clause.has("urgent") else False if clause.has("calm") else None,
        )


def row_of(thought: Thought, words: str | None = None, attention: Attention = Attention.NONE) -> Row:
    kind = Kind.TO_DO if thought.is_owed else Kind.EVENT if thought.type in ACTIONABLE else Kind.NOTE
    return Row(words or words_for_reader(thought), kind if thought.is_open else Kind.FINISHED, attention)


def _rows(situation: Situation, shortlist: Sequence[Thought]) -> list[Row]:
    focus = situation.focus
    attention = dict.fromkeys(focus.handled[:3], Attention.REMINDED if focus.is_reminder else Attention.HANDLED)
    if focus.offered:
        attention = dict.fromkeys(focus.offered, Attention.OFFERED)
    rows = [row_of(it, attention=attention.get(it.seq_id, Attention.NONE)) for it in shortlist]
    last = focus.last
    if last and last.said and last.reply and last.reply["kind"] != "captured" and not focus.is_reminder:
        rows.append(Row(last.said, Kind.PREVIOUS))
    return rows


def _items_named(clause: "Clause", quoted: Sequence[str], stored: str) -> tuple[str, ...]:
    """The message's own words for them; the thought's, only for those that it calls by another name."""
    named, known = clause.spans.get("i", []), set(terms(stored))
    found = [it for it in named if known & set(terms(it))]
    others = [it for it in quoted if not set(terms(it)) & set(terms(" ".join(found)))]
    return (*found, *(others[: len(named) - len(found)] if named else others))


def _selection(clause: "Clause") -> Selection:
    kinds = {name: clause.flags["urgent" if name == "important" else name] for name in get_args(Only)}
    only: Only = max(kinds, key=kinds.__getitem__)
    return Selection(
        subject=clause.words("q"),
        period=clause.words("d") if clause.act in tags.QUESTIONS else "",
        domain=WORK if clause.has("work") else HOME if clause.has("home") else None,
        type=next((it.value for it in Type if clause.has(f"as{it.lower()}")), None),
        list_name=list_named(clause),
        only=only if kinds[only] > 0.5 else None,
    )


def _with_shared_dates(readings: Sequence[Reading], clauses: Sequence["Clause"]) -> list[Reading]:
    """ "Tomorrow call the bank and collect the parcel" dates both."""
    dated = [at for at, it in enumerate(readings) if it.draft.date_phrase or it.draft.reminder_phrase]
    shared = list(readings)
    for at, clause in enumerate(clauses):
        if dated and at not in dated and clause.has("samedate"):
            source = readings[min(dated, key=lambda other: abs(other - at))].draft
            draft = replace(readings[at].draft, date_phrase=source.date_phrase, reminder_phrase=source.reminder_phrase)
            shared[at] = replace(readings[at], draft=draft)
    return shared
