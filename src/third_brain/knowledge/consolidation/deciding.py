"""Showing proposals, and approving them."""

from datetime import datetime

from third_brain.capture.draft import Draft
from third_brain.core import Core
from third_brain.errors import InvalidInput
from third_brain.knowledge.views import Proposal, ProposalKind
from third_brain.store import proposals, thoughts
from third_brain.store.batch import Batch
from third_brain.store.database import Call, Database
from third_brain.text import excerpt
from third_brain.thought import HOME, Origin, Status, Thought

_QUESTIONS = {
    ProposalKind.DUPLICATE: "{old} is repeated by {new}. Retire #{number}?",
    ProposalKind.CONTRADICTION: "{old} seems outdated by {new}. Retire #{number}?",
    ProposalKind.STALE: "{old} has lain untouched since {since}. Retire it?",
    ProposalKind.NOTE: "From {source}: “{text}” Save it as a note?",
}
_QUOTE_LENGTH = 70


def waiting(database: Database, limit: int, proposal_id: int | None = None) -> list[Proposal]:
    rows = proposals.waiting(database, limit, proposal_id)
    numbers = {row[name] for row in rows for name in ("seq_id", "successor")} - {None}
    known = {thought.seq_id: thought for thought in thoughts.get(database, numbers)}
    found = []
    for row in rows:
        old, new = known.get(row["seq_id"]), known.get(row["successor"])
        question = _QUESTIONS[row["kind"]].format(
            old=_quoted(old),
            new=_quoted(new),
            number=row["seq_id"],
            since=old and f"{old.updated_at:%B %Y}",
            source=f"your journal (#{old.seq_id})" if old else "a conversation",
            text=row["text"],
        )
        stored = {name: row[name] for name in ("id", "kind", "text")}
        made_at = datetime.fromisoformat(row["made_at"])
        found.append(Proposal(**stored, question=question, thought=old, successor=new, made_at=made_at))
    return found


def stage_approval(core: Core, batch: Batch, proposal_id: int) -> list[Thought]:
    """The thoughts that it saves and retires."""
    proposal = _one(core.database, proposal_id)
    batch.add(proposals.decide(proposal.id, "approved"))
    old, successor = proposal.thought, proposal.successor
    saved, cause = [], {proposals.CAUSE: proposal.id}
    if proposal.text:
        draft = Draft(
            text=proposal.text,
            domain=old.domain if old else HOME,
            is_cleared_for_work=bool(old and old.is_cleared_for_work),
            topics=(*old.topics,) if old else (),
            date_phrase="",
        )
        # A journal line is an assistant's wording, so its note must not be taken to tell about the owner.
        [successor] = saved = core.saver.stage(batch, [draft], Origin.IMPORTED if old else Origin.SAID, cause)
    if old is None:
        return saved
    link = {"successor": successor.seq_id} if successor else {}
    return [*saved, core.editor.stage(batch, old, status=Status.RETIRED.value, **link, **cause)]


def refusal(database: Database, proposal_id: int) -> Call:
    return proposals.decide(_one(database, proposal_id).id, "refused")


def outcome(changed: list[Thought]) -> str:
    """What an approval did, in a line."""
    lines = []
    for thought in changed:
        successor = thought.details.get("successor")
        retired = f"Retired #{thought.seq_id}" + (f"; #{successor} takes its place." if successor else ".")
        lines.append(retired if thought.status == Status.RETIRED else f"Saved as #{thought.seq_id}.")
    return " ".join(lines)


def _one(database: Database, proposal_id: int) -> Proposal:
    if found := waiting(database, 1, proposal_id):
        return found[0]
    raise InvalidInput(f"Proposal {proposal_id} is not waiting: it was decided, or its thoughts have changed.")


def _quoted(thought: Thought | None) -> str:
    return f"#{thought.seq_id} “{excerpt(thought.content, _QUOTE_LENGTH)}”" if thought else ""
