"""What the model should say of a case, and how far it is from that."""

import re
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from third_brain.understanding.trained import tags
from third_brain.understanding.trained.layout import Layout, Layouts, Range
from training.cases import Case
from training.markup import Clause

# How much a mistake weighs.
_PLACES = torch.tensor([1.0, 2.5, 1.0])  # few tokens open a clause
_FLAGS = torch.tensor([{"work": 1.0, "private": 1.5}.get(flag, 0.6) for flag in tags.FLAGS])


@dataclass(frozen=True)
class Lesson:
    case: Case
    layout: Layout

    @classmethod
    def of(cls, case: Case, layouts: Layouts) -> "Lesson":
        return cls(case, layouts.of(case.message.text, list(case.rows.values())))

    def within(self, extent: Range, part: int = 0) -> list[int]:
        return [at for at in self.layout.of_part(part) if extent[0] <= self.layout.ranges[at][0] < extent[1]]


def targets_of(case: Case, clause: Clause) -> dict[str, list[str]]:
    """After a change or a question, @last is what that was about."""
    if "last" in clause.targets and "last" not in case.rows:
        return {key: clause.targets["last"] for key, row in case.rows.items() if row.attention}
    return clause.targets


def loss(lesson: Lesson, own: Tensor, pairs: Tensor) -> Tensor:
    clauses = [(it, tokens) for it in lesson.case.message.clauses if (tokens := lesson.within(it.extent))]
    of_clauses = [_of_clause(lesson, clause, own[tokens], pairs[:, tokens].mean(1)) for clause, tokens in clauses]
    return _of_tokens(lesson, own) + sum(of_clauses) / max(len(clauses), 1) ** 0.3


def _of_clause(lesson: Lesson, clause: Clause, own: Tensor, pairs: Tensor) -> Tensor:
    case, flags = lesson.case, torch.tensor([float(flag in clause.flags) for flag in tags.FLAGS])
    act, pooled = torch.tensor(tags.ACTS.index(clause.act)), own.mean(0)
    total = (
        0.75 * functional.cross_entropy(pooled[tags.COLUMNS["act"]], act, label_smoothing=0.01)
        # Each token should know its own clause's act, which shows where two clauses meet.
        + 0.4 * functional.cross_entropy(own[:, tags.COLUMNS["act"]], act.expand(len(own)))
        + (_FLAGS * _wrongness(pooled[tags.COLUMNS["flag"]], flags)).sum()
    ) * case.is_act_known
    targets = targets_of(case, clause)
    for part, (key, row) in enumerate(case.rows.items(), 1):
        if not (tokens := lesson.layout.of_part(part)):
            continue
        total = total + _wrongness(pairs[0, tokens].mean(), torch.tensor(float(key in targets)))
        starts = ((row.text.lower().rfind(it.lower()), len(it)) for it in targets.get(key, ()))
        quoted = {at for start, length in starts if start >= 0 for at in lesson.within((start, start + length), part)}
        if quoted:
            marks = torch.tensor([float(at in quoted) for at in tokens])
            total = total + 2 * _wrongness(pairs[1, tokens], marks).mean()
    return total


def _of_tokens(lesson: Lesson, own: Tensor) -> Tensor:
    message, tokens = lesson.case.message, lesson.layout.of_part(0)
    places, roles, titles, names = (torch.zeros(len(own), dtype=torch.long) for _ in range(4))
    titles -= 1
    for clause in message.clauses:
        inside = lesson.within(clause.extent)
        places[inside], places[inside[:1]] = tags.CONTINUES, tags.OPENS
        is_titled = any(role == "t" for role, _ in clause.spans)
        if clause.act in tags.SAVES:
            titles[inside] = int(not is_titled)
        for role, extent in clause.spans:
            span = lesson.within(extent)
            if role == "t":
                titles[span] = 1
            else:
                roles[span], roles[span[:1]] = 2 + 2 * tags.ROLES.index(role), 1 + 2 * tags.ROLES.index(role)
        if clause.act in tags.SAVES:
            titles[[at for role, extent in clause.spans if role in "dr" for at in lesson.within(extent)]] = 0
    for name in lesson.case.names:
        for found in re.finditer(rf"(?i)\b{re.escape(name)}\b", message.text):
            names[lesson.within(found.span())] = 1
    titled = [at for at in tokens if titles[at] >= 0]
    total = (
        2 * functional.cross_entropy(own[tokens, tags.COLUMNS["place"]], places[tokens], _PLACES, reduction="sum")
        + 1.5 * functional.cross_entropy(own[tokens, tags.COLUMNS["role"]], roles[tokens], reduction="sum")
        + 0.6 * _wrongness(own[titled, tags.COLUMNS["title"].start], titles[titled].float()).sum()
        + 0.4 * _wrongness(own[tokens, tags.COLUMNS["name"].start], names[tokens].float()).sum()
    )
    return total / max(len(tokens), 1) ** 0.5 / 2


def _wrongness(scores: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores, wanted, reduction="none")
