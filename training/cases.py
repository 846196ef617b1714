"""Examples as the model meets them: a message with a shortlist, and in training with noise and company."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from third_brain.models.local_embedder import LocalEmbedder
from third_brain.search.keywords import terms
from third_brain.understanding.trained import tags
from third_brain.understanding.trained.layout import Attention, Kind, Row
from training.markup import Clause, Message, Person

SHORTLIST = 8
_KINDS = {"task": Kind.TO_DO, "admin": Kind.TO_DO, "project": Kind.TO_DO, "event": Kind.EVENT}
_JOINTS = (". ", ". ", ", ", ", ", " and ", " and ", ", and ", ". Also ", " also ", "\n", " oh and ", " ")
_NEEDS_ITS_OWN_TURN = {"undo", "keep", "yes", "no", "chat", "foreign", "snooze", "help"}
_UNSEEN = "\u200b"  # the tokenizer drops it, so a letter can go without moving any span


@dataclass(frozen=True)
class Case:
    message: Message
    rows: dict[str, Row]  # by key
    names: Sequence[str]
    is_act_known: bool = True  # False when its target was taken away, which may make it another act


class Notebook:
    """One person's cases."""

    def __init__(self, person: Person, embedder: LocalEmbedder) -> None:
        self.person = person
        entries = list(person.notebook.values())
        self.messages = [*entries, *person.messages, *(it.before for it in person.messages if it.before)]
        self._simple = [it for it in person.messages if _stands_alone(it)]
        texts = list(dict.fromkeys(it.text for it in self.messages))
        self._vectors = dict(zip(texts, embedder.embed(texts), strict=True))
        self._terms = {text: set(terms(text)) for text in texts}

    def as_written(self) -> Iterator[Case]:
        for message in (*self.person.messages, *self.person.notebook.values()):
            yield Case(message, self._rows(message, [message], SHORTLIST), self.person.names)

    def varied(self, chance: random.Random, strangers: Sequence["Notebook"]) -> Iterator[Case]:
        written = {id(it) for it in self.person.messages}
        for message in self.messages:
            if id(message) not in written and chance.random() < 0.5:
                continue  # entries are plenty, and all of one kind
            parts = [message]
            if _stands_alone(message) and self._simple and chance.random() < 0.2:
                parts = _with_company(message, chance.choice(self._simple), chance)
            whole = parts[0] if len(parts) == 1 else _joined(*parts, chance.choice(_JOINTS))
            sizes = (0, 2, 3, 3, 4, 4, 5, 6, 9) if id(message) in written else (0, 0, 0, 2)
            rows = self._rows(whole, parts, chance.choice(sizes))
            if rows and len(parts) == 1:
                rows = self._with_stray_focus(whole, rows, chance)
            if len(rows) > 2 and chance.random() < 0.3:
                rows |= chance.choice(strangers).stranger(self._vectors[message.text])
            rows = {key: _mislabelled(row, chance) for key, row in rows.items()}
            case = Case(_noisy(whole, chance), rows, self.person.names)
            yield _without_targets(case) if len(parts) == 1 and chance.random() < 0.08 else case

    def stranger(self, vector: np.ndarray) -> dict[str, Row]:
        """An entry of this notebook that comes near another person's message, as many do in a large one."""
        near = {key: float(self._vectors[it.text] @ vector) for key, it in self.person.notebook.items()}
        key = max((key for key in near if near[key] < 0.45), key=near.__getitem__, default=None)
        return {"stranger": row_of(self.person.notebook[key])} if key else {}

    def _rows(self, message: Message, parts: Sequence[Message], size: int) -> dict[str, Row]:
        notebook = {key: it for key, it in self.person.notebook.items() if not any(it is part for part in parts)}
        wanted = [key for clause in message.clauses for key in clause.targets if key in notebook]
        nearest = sorted(notebook, key=lambda key: -max(self._nearness(it, notebook[key]) for it in parts))
        keys = list(dict.fromkeys([*wanted, *nearest]))[: max(size, len(wanted) + bool(wanted))]
        rows = {key: row_of(notebook[key]) for key in keys}
        if message.prompt:
            attention = Attention.REMINDED if message.prompt[0] == "reminder" else Attention.OFFERED
            rows[message.prompt[1]] = row_of(notebook[message.prompt[1]], attention)
        return rows | (self._focus_after(message.before) if message.before else {})

    def _focus_after(self, before: Message) -> dict[str, Row]:
        notebook = self.person.notebook
        saved = [it for it in before.clauses if it.act in tags.SAVES or (it.act == "add" and not it.targets)]
        rows = {
            "last" if it is saved[-1] else f"saved {at}": Row(
                before.text[slice(*it.extent)], _KINDS.get(it.act, Kind.NOTE), Attention.HANDLED
            )
            for at, it in enumerate(saved)
        }
        shown = (key for it in before.clauses if it.act not in tags.SAVES for key in it.targets if key in notebook)
        rows |= {key: row_of(notebook[key], Attention.HANDLED) for key in list(shown)[:3]}
        return rows | ({} if saved else {"previous": Row(before.text, Kind.PREVIOUS)})

    def _with_stray_focus(self, message: Message, rows: dict[str, Row], chance: random.Random) -> dict[str, Row]:
        """In use, something else has nearly always just been said."""
        roll = chance.random()
        if roll > 0.4 or not self._simple or not _stands_alone(message):
            return rows
        if roll < 0.2:
            key = chance.choice(list(self.person.notebook))
            attention = chance.choice([*[Attention.HANDLED] * 4, Attention.REMINDED, Attention.OFFERED])
            entry = self.person.notebook[key]
            return rows if entry is message else rows | {key: row_of(entry, attention)}
        before = chance.choice(self._simple)
        return rows if self._nearness(before, message) > 0.45 else rows | self._focus_after(before)

    def _nearness(self, one: Message, other: Message) -> float:
        shared = len(self._terms[one.text] & self._terms[other.text])
        return float(self._vectors[one.text] @ self._vectors[other.text]) + 0.1 * min(shared, 3)


def row_of(entry: Message, attention: Attention = Attention.NONE) -> Row:
    return Row(entry.text, Kind.FINISHED if entry.is_done else _KINDS.get(entry.clauses[0].act, Kind.NOTE), attention)


def _mislabelled(row: Row, chance: random.Random) -> Row:
    """In use a row's kind is the model's own guess."""
    kinds = (Kind.TO_DO, Kind.EVENT, Kind.NOTE)
    return replace(row, kind=chance.choice(kinds)) if row.kind in kinds and chance.random() < 0.05 else row


def _stands_alone(message: Message) -> bool:
    is_plain = all(it.act not in _NEEDS_ITS_OWN_TURN for it in message.clauses)
    return is_plain and not (message.before or message.prompt) and len(message.text) < 140


def _with_company(message: Message, other: Message, chance: random.Random) -> list[Message]:
    """Two notes, or two things to buy, side by side could as well be one."""
    clauses = (message.clauses[-1], other.clauses[0])
    is_one = any(it.act in ("note", "idea") for it in clauses) and chance.random() < 0.7
    is_one |= all(it.act in ("note", "idea") for it in clauses) or all("shopping" in it.flags for it in clauses)
    is_one |= bool(clauses[0].targets.keys() & clauses[1].targets.keys()) or other is message
    return [message] if is_one else [message, other]


def _joined(first: Message, second: Message, joint: str) -> Message:
    joint = joint.lstrip(".,") if first.text[-1] in ".!?" else joint
    by = len(first.text) + len(joint)

    def moved(clause: Clause) -> Clause:
        spans = [(role, (start + by, end + by)) for role, (start, end) in clause.spans]
        return replace(clause, extent=(clause.extent[0] + by, clause.extent[1] + by), spans=spans)

    return Message(first.text + joint + second.text, [*first.clauses, *map(moved, second.clauses)], "")


def _noisy(message: Message, chance: random.Random) -> Message:
    text = message.text
    if chance.random() < 0.2:
        text = re.sub(r"[.,!?:;](?=\s|$)", " ", text)
    if chance.random() < 0.3:
        text = re.sub("['’]", _UNSEEN, text)
    if (roll := chance.random()) < 0.35:
        text = "".join(it.lower()[0] for it in text)
        text = text[0].upper()[0] + text[1:] if roll < 0.15 else text
    if chance.random() < 0.15 and (words := list(re.finditer(r"[a-z]{5,}", text))):
        word = chance.choice(words)
        at = chance.randrange(word.start() + 1, word.end() - 1)
        text = text[:at] + chance.choice((text[at + 1] + text[at], _UNSEEN + text[at + 1])) + text[at + 2 :]
    return replace(message, text=text)


def _without_targets(case: Case) -> Case:
    """The nearest thought must not be taken for the one that is missing."""
    gone = {key for clause in case.message.clauses for key in clause.targets}
    if not gone or case.message.before or case.message.prompt:
        return case
    is_question = all(clause.act in tags.QUESTIONS for clause in case.message.clauses)
    return replace(case, rows={key: it for key, it in case.rows.items() if key not in gone}, is_act_known=is_question)
