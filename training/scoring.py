"""How well the exported model reads people that it was not trained on, and the thresholds that follow."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from third_brain.understanding.trained import tags
from third_brain.understanding.trained.clauses import Clause
from third_brain.understanding.trained.network import Network
from training.cases import Case
from training.loss import targets_of

_ALIKE = {"admin": "task", "project": "task", "idea": "note", "fact": "note"}


@dataclass(frozen=True)
class Reading:
    case: Case
    clauses: list[Clause]

    @property
    def wanted(self) -> list[tuple[str, set[str]]]:
        return [_gist(it.act, set(targets_of(self.case, it))) for it in self.case.message.clauses]

    @property
    def got(self) -> list[tuple[str, set[str]]]:
        return [_gist(it.act, self._targets(it)) for it in self.clauses]

    @property
    def has_its_spans(self) -> bool:
        message = self.case.message
        wanted = [(role, message.text[slice(*at)]) for it in message.clauses for role, at in it.spans if role in "dri"]
        got = [(role, words) for it in self.clauses for role in "dri" for words in it.spans.get(role, ())]
        return _words(wanted) == _words(got)

    def _targets(self, clause: Clause) -> set[str]:
        return {key for key, chance in zip(self.case.rows, clause.targets, strict=True) if chance > 0.5}


def read(network: Network, cases: Sequence[Case]) -> list[Reading]:
    return [Reading(case, network.read(case.message.text, list(case.rows.values()))) for case in cases]


def report(readings: Sequence[Reading]) -> str:
    by_act = defaultdict(list)
    for reading in readings:
        by_act["several" if len(reading.wanted) > 1 else reading.wanted[0][0]].append(reading)
    lines = [f"{'':10}{'cases':>6}{'acts and targets':>18}{'dates and items':>17}"]
    for act, its in [*sorted(by_act.items(), key=lambda it: -len(it[1])), ("all", readings)]:
        right, spans = sum(it.got == it.wanted for it in its), sum(it.has_its_spans for it in its)
        lines.append(f"{act:10}{len(its):6}{right / len(its):18.1%}{spans / len(its):17.1%}")
    return "\n".join(lines)


def misses(readings: Sequence[Reading]) -> str:
    """For a second reading: the label may be what is wrong."""
    lines = []
    for reading in (it for it in readings if it.got != it.wanted or not it.has_its_spans):
        spans = [{role: it.spans[role] for role in "dri" if role in it.spans} for it in reading.clauses]
        lines.append(f"{reading.case.message.line}\n    read as {reading.got} {spans}\n")
    return "".join(lines)


def _gist(act: str, targets: set[str]) -> tuple[str, set[str]]:
    return _ALIKE.get(act, act), set() if act in tags.SAVES else targets


def _words(spans: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
    return {(role, word) for role, words in spans for word in words.split()}
