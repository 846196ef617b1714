"""The tools that the agent and MCP share, each defined once."""

from dataclasses import replace
from datetime import date, datetime, time
from typing import Annotated, Any, Literal

from pydantic import Field

from third_brain.conversation import confirmations
from third_brain.conversation.agent.tool import Outcome, Tool, moment, quoted
from third_brain.conversation.reckoning import Entry, reckon
from third_brain.conversation.tools import Toolbox
from third_brain.core import Core
from third_brain.dates import find_when, read_period
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.masking import MASK, mask_secrets
from third_brain.store import inbox, thoughts
from third_brain.store.batch import Batch
from third_brain.thought import ACTIONABLE, CURRENT, OPEN, Filter, Status, Type

PAGE_OF_TEXT = 20_000
_LISTED_LENGTH = 300
_EXCHANGE_LENGTH = 1000

Number = Annotated[int, Field(description="The thought's number: 7 for #7.")]


def _one_of(*choices: str, description: str | None = None) -> Any:
    """Offered as an enum, but accepted in any letter case."""
    return Field(default=None, description=description, json_schema_extra={"enum": [str(it) for it in choices]})


class BrainTool(Tool):
    def run(self, core: Core, batch: Batch) -> Outcome:
        """Changes go to the batch. Raises InvalidInput or UnknownThought for a mistake that the model can correct."""
        raise NotImplementedError


class _Filtered(BrainTool):
    status: str | None = _one_of("open", *Status, description="open is New or Review. Default: open or Done.")
    type: str | None = _one_of("todo", *Type, description="todo is Task, Project or Admin.")
    domain: str | None = Field(default=None, description="Such as Work or Home.")
    due_from: date | None = Field(default=None, description="YYYY-MM-DD. Default dates don't count as due.")
    due_to: date | None = Field(default=None, description="YYYY-MM-DD, included.")
    is_important: bool | None = None
    saved_from: date | None = None
    saved_to: date | None = Field(default=None, description="YYYY-MM-DD, included.")

    def where(self, core: Core) -> Filter:
        is_open, is_todo = (self.status or "").lower() == "open", (self.type or "").lower() == "todo"
        where = values.filter_by(
            core.config,
            status=None if is_open else self.status,
            domain=self.domain,
            type=None if is_todo else self.type,
        )
        return replace(
            where,
            statuses=OPEN if is_open else where.statuses or CURRENT,
            types=ACTIONABLE if is_todo else where.types,
            is_important=self.is_important,
            due_from=self.due_from,
            due_to=self.due_to,
            has_stated_date=True if self.due_from or self.due_to else None,
            created_from=datetime.combine(self.saved_from, time.min, core.settings.zone) if self.saved_from else None,
            created_before=datetime.combine(self.saved_to, time.max, core.settings.zone) if self.saved_to else None,
        )


class SearchThoughts(_Filtered):
    """Search the owner's saved thoughts by meaning and keywords, best first. A hit marked is_weak_match may be
    unrelated."""

    name = "search_thoughts"
    query: str = Field(min_length=1)
    limit: int = Field(default=10, ge=1, le=50)

    def run(self, core: Core, batch: Batch) -> Outcome:
        found = core.finder.search(self.query, self.where(core), limit=self.limit + 1, now=batch.now)
        hits = found.hits[: self.limit]
        shown = [
            quoted(hit.thought, batch.now, hit.passage) | ({} if hit.is_relevant else {"is_weak_match": True})
            for hit in hits
        ]
        data = {"thoughts": shown, "has_more": any(hit.is_relevant for hit in found.hits[self.limit :])}
        return Outcome(
            data | ({"note": found.caveat} if found.caveat else {}), [it.thought for it in hits], found.caveat
        )


class ListThoughts(_Filtered):
    """List the owner's thoughts in date order, with the total that match. For what is outstanding, use status open,
    type todo and order due."""

    name = "list_thoughts"
    order: Literal["newest", "oldest", "due"] = "newest"
    limit: int = Field(default=50, ge=1, le=200)
    offset: int = Field(default=0, ge=0, le=10**9)

    def run(self, core: Core, batch: Batch) -> Outcome:
        listing = Toolbox(core, batch).list_thoughts(self.where(core), self.order, self.limit, self.offset)
        shown = [quoted(thought, batch.now, length=_LISTED_LENGTH) for thought in listing.thoughts]
        has_more = self.offset + len(shown) < listing.total
        caveat = f"The list is cut short: I looked at {self.offset + len(shown):,} of {listing.total:,}."
        data = {"thoughts": shown, "total": listing.total, "has_more": has_more}
        return Outcome(data, listing.thoughts, caveat if has_more else None)


class GetThought(BrainTool):
    """Read one thought whole. A very long one comes in pages: pass next_offset to go on."""

    name = "get_thought"
    seq_id: Number
    offset: int = Field(default=0, ge=0)

    def run(self, core: Core, batch: Batch) -> Outcome:
        thought = thoughts.one(core.database, self.seq_id)
        whole, end = mask_secrets(thought.content), self.offset + PAGE_OF_TEXT
        shown = quoted(thought, batch.now, length=len(whole)) | {"content": whole[self.offset : end]}
        return Outcome({"thoughts": [shown], **({"next_offset": end} if end < len(whole) else {})}, [thought])


class SearchConversations(BrainTool):
    """Search the owner's earlier messages to Third Brain, and its replies. A time such as "yesterday" narrows it."""

    name = "search_conversations"
    query: str = Field(min_length=1)

    def run(self, core: Core, batch: Batch) -> Outcome:
        entries = core.finder.conversations(self.query, now=batch.now)
        return Outcome({"exchanges": [exchange(entry, batch.now) for entry in entries]})


class WorkOut(BrainTool):
    """Count thoughts, add up their figures, or find the last time. Give every thought of the kind asked about; those
    outside the period are left out for you. The result goes to the owner as your answer."""

    name = "work_out"
    how: Literal["count", "sum", "last"]
    seq_ids: list[int] = Field(min_length=1, max_length=500)
    figures: list[str] | None = Field(default=None, description="For a sum: each thought's amount, as it writes it.")
    period: str | None = Field(default=None, description='In plain English, such as "this week" or "in March".')

    def run(self, core: Core, batch: Batch) -> Outcome:
        figures = dict(zip(self.seq_ids, self.figures or (), strict=False))
        found = thoughts.all_of(core.database, list(dict.fromkeys(self.seq_ids)))
        period = read_period(self.period, batch.now, core.config.date_order, looks_back=True) if self.period else None
        if self.period and period is None:
            raise InvalidInput("That period cannot be read. Name its first and last day.")
        entries = [Entry(it, figures.get(it.seq_id, "")) for it in found]
        result = reckon(core.database, self.how, entries, period, batch.now)
        if result is None:
            raise InvalidInput("None of those has happened, or holds a figure.")
        return Outcome({"result": result.text}, result.thoughts)


class UpdateThought(BrainTool):
    """Change one thought, giving only what changes. Nothing is ever deleted: use status Cancelled. The owner can
    undo it."""

    name = "update_thought"
    is_read_only = False
    seq_id: Number
    status: str | None = _one_of(*Status)
    target_date: str | None = Field(default=None, description='YYYY-MM-DD, words such as "next Monday", or "none".')
    domain: str | None = None
    type: str | None = _one_of(*Type)
    is_important: bool | None = Field(default=None, description="Important things lead the briefing.")
    content: str | None = Field(default=None, description="Replaces all of its words.")

    def run(self, core: Core, batch: Batch) -> Outcome:
        fields: dict[str, Any] = self.labels(core)
        # Some clients send null for every argument that they leave out, so null clears the date only when alone.
        if self.target_date is not None or self.model_fields_set == {"seq_id", "target_date"}:
            fields["target_date"] = self._day(core, batch.now)
        if not fields:
            raise InvalidInput("Give at least one of status, target_date, domain, type, is_important and content.")
        thought = Toolbox(core, batch).update_thought(self.seq_id, **fields)
        data = {"result": confirmations.change_line(batch, thought), "thoughts": [quoted(thought, batch.now)]}
        return Outcome(data, [thought])

    def labels(self, core: Core) -> dict[str, Any]:
        """What it changes besides the date, checked."""
        if MASK in (self.content or ""):
            raise InvalidInput(f"{MASK} stands for a secret, which this would overwrite. The owner must edit it.")
        return values.checked(self.model_dump(exclude={"seq_id", "target_date"}, exclude_none=True), core.config)

    def _day(self, core: Core, now: datetime) -> date | None:
        words = (self.target_date or "").strip()
        if words.lower() in ("", "none"):
            return None
        when = None if words[:4].isdecimal() else find_when(words, now, core.config.date_order)
        return when.day if when else values.day(words)


def exchange(entry: inbox.Entry, now: datetime) -> dict[str, Any]:
    reply = entry.reply or {"text": "", "seq_ids": []}
    return {
        "at": moment(entry.sent_at, now),
        "owner": mask_secrets(entry.said or "")[:_EXCHANGE_LENGTH],
        "reply": mask_secrets(reply["text"])[:_EXCHANGE_LENGTH],
        "shown": reply["seq_ids"][:50],
    }


LOOKUPS: tuple[type[BrainTool], ...] = (SearchThoughts, ListThoughts, GetThought, SearchConversations)
