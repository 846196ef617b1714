"""Making proposals."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel

from third_brain.knowledge.budget import Budget
from third_brain.knowledge.consolidation import distilling, judging
from third_brain.knowledge.reading import names
from third_brain.knowledge.views import ProposalKind
from third_brain.store import dreams, proposals, state, thoughts
from third_brain.store.database import Call, Database
from third_brain.thought import Origin, Thought

STALE_AFTER = timedelta(90)
_ITEMS_A_REQUEST = 60
_DISTILLED_UNTIL = "distilled_until_message"


@dataclass(frozen=True)
class _Candidate:
    key: str  # what a refusal rules out for good
    kind: str
    seq_id: int | None
    successor: int | None = None
    text: str | None = None


class _Conflicts(BaseModel):
    outdated_pairs: list[int]


def propose(database: Database, budget: Budget, now: datetime) -> int:
    """Each page's proposals commit with the mark that the page is done."""

    def add(candidates: Sequence[_Candidate], *marks: Call) -> int:
        return int(database.commit([proposals.add(candidates, now), *marks])[0])

    made = 0
    for page in proposals.unconsolidated(database):
        journal = [(it.seq_id, it.content) for it in page if it.origin == Origin.JOURNAL]
        found = [*_compare(database, budget, page), *_distil(budget, journal)]
        made += add(found, proposals.mark_consolidated([thought.seq_id for thought in page]))
    for messages in proposals.unfiled_messages(database, state.get(database, _DISTILLED_UNTIL) or 0):
        remarks = [(None, it["said"]) for it in messages if distilling.may_hold_a_remark(it["said"])]
        made += add([*_distil(budget, remarks)], state.put(**{_DISTILLED_UNTIL: messages[-1]["id"]}))
    for page in proposals.untouched(database, now - STALE_AFTER):
        made += add([_Candidate(f"stale:{it.seq_id}", ProposalKind.STALE, it.seq_id) for it in page])
    return made


def _compare(database: Database, budget: Budget, page: Sequence[Thought]) -> Iterator[_Candidate]:
    suspects = []
    for older, newer, similarity in _close_pairs(database, page):
        is_close = similarity >= judging.LEAST_FOR_DUPLICATE
        if is_close and judging.is_repeated_by(older, newer):
            yield _Candidate(f"duplicate:{older.seq_id}", ProposalKind.DUPLICATE, older.seq_id, newer.seq_id)
        elif is_close and judging.is_repeated_by(newer, older):
            yield _Candidate(f"duplicate:{newer.seq_id}", ProposalKind.DUPLICATE, newer.seq_id, older.seq_id)
        elif judging.is_statement(older) and judging.is_statement(newer):
            suspects.append((older, newer))
    for pairs in dreams.chunks(suspects, _ITEMS_A_REQUEST):
        shown = [{"pair": at, "older": old.content, "newer": new.content} for at, (old, new) in enumerate(pairs)]
        answer = budget.ask_if_ample(_Conflicts, "conflicts", shown)
        for at, (older, newer) in enumerate(pairs):
            if at in answer.outdated_pairs if answer else judging.is_outdated_by(older, newer):
                key = f"contradiction:{older.seq_id}:{newer.seq_id}"
                yield _Candidate(key, ProposalKind.CONTRADICTION, older.seq_id, newer.seq_id)


def _close_pairs(database: Database, page: Sequence[Thought]) -> Iterator[tuple[Thought, Thought, float]]:
    """Each once, older first."""
    known = {thought.seq_id: thought for thought in page}
    least = {thought.seq_id: judging.least_similarity(thought) for thought in page}
    close = {
        frozenset((seq_id, other)): similarity
        for seq_id, other, similarity in proposals.close_neighbours(database, list(known), min(least.values()))
        if similarity >= least[seq_id]
    }
    for missing in dreams.chunks(sorted({seq_id for pair in close for seq_id in pair} - known.keys())):
        known |= {thought.seq_id: thought for thought in thoughts.get(database, missing)}
    for pair, similarity in close.items():
        if pair <= known.keys():
            older, newer = sorted((known[seq_id] for seq_id in pair), key=lambda it: (it.created_at, it.seq_id))
            yield older, newer, similarity


def _distil(budget: Budget, lines: Sequence[tuple[int | None, str]]) -> Iterator[_Candidate]:
    """`lines` are texts, each with its thought if it is one. Keys hold a checksum, so refused words are not kept."""
    for part in dreams.chunks(lines, _ITEMS_A_REQUEST):
        for place, note in distilling.notes(budget, [text for _, text in part]).items():
            key = "note:" + hashlib.sha256(" ".join(names.words(note)).encode()).hexdigest()
            yield _Candidate(key, ProposalKind.NOTE, part[place][0], text=note)
