"""The tools that only other assistants need, beside those of the agent."""

import json
from typing import Any

from pydantic import Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from third_brain.brain import Brain
from third_brain.conversation import confirmations
from third_brain.conversation.agent.tool import Tool, quoted
from third_brain.conversation.agent.toolkit import LOOKUPS, BrainTool, Number, UpdateThought
from third_brain.errors import InvalidInput
from third_brain.interfaces.mcp.access import Access
from third_brain.store.database import to_json

ACTOR = "mcp"


class AssistantTool(Tool):
    def run(self, brain: Brain) -> dict[str, Any]:
        raise NotImplementedError


class CaptureThought(AssistantTool):
    """Save one thought: a task, idea, decision or note. Write it so that it makes sense alone, with any date in
    words ("by Friday"). Type, domain, topics and date are worked out from it."""

    name = "capture_thought"
    is_read_only = False
    content: str

    def run(self, brain: Brain) -> dict[str, Any]:
        thought, now = brain.conversation.capture(self.content, ACTOR), brain.core.now()
        return {"result": confirmations.saved_text([thought], now), "thoughts": [quoted(thought, now)]}


class RelabelThought(UpdateThought):
    """Change one thought's status, date, domain, type or importance, giving only what changes. Its words cannot be
    changed: save a new thought instead. Nothing is ever deleted: use status Cancelled. The owner can undo it."""

    content: SkipJsonSchema[str | None] = None

    @field_validator("content")
    @classmethod
    def _refuse(cls, content: str | None) -> None:
        if content is not None:
            raise ValueError("a thought's words can be replaced only if the owner starts me with --allow-rewording")


class GetLists(AssistantTool):
    """The owner's lists, such as shopping and reading: each one's open thoughts, with their items."""

    name = "get_lists"
    list_name: str | None = Field(default=None, description="Only this list.")

    def run(self, brain: Brain) -> dict[str, Any]:
        now = brain.core.now()
        found = brain.conversation.lists.every(now, self.list_name)
        return {"lists": {name: [quoted(it, now) for it in listed] for name, listed in found.items()}}


class TickItems(AssistantTool):
    """Tick or untick things on a list, or steps of a project. The thought is Done when all its items are. The owner
    can undo it."""

    name = "tick_items"
    is_read_only = False
    seq_id: Number
    items: list[str] = Field(min_length=1, description="Each item's whole text; for a thought with none, its title.")
    done: bool = Field(default=True, description="False unticks.")

    def run(self, brain: Brain) -> dict[str, Any]:
        batch = brain.core.batch(ACTOR)
        thought = brain.conversation.lists.tick(batch, self.seq_id, self.items, done=self.done)
        brain.core.database.commit(batch.calls)
        return {"result": confirmations.change_line(batch, thought), "thoughts": [quoted(thought, batch.now)]}


class GetBriefing(AssistantTool):
    """Today's briefing: what is important, overdue, due and waiting for review. It sends nothing."""

    name = "get_briefing"

    def run(self, brain: Brain) -> dict[str, Any]:
        return {"text": brain.routines.briefing.text(brain.core.now())}


class ListStale(AssistantTool):
    """Open things to do that have no stated date and have lain untouched for weeks."""

    name = "list_stale_thoughts"
    limit: int = Field(default=20, ge=1, le=200)

    def run(self, brain: Brain) -> dict[str, Any]:
        now = brain.core.now()
        stale = brain.routines.briefing.stale(now, limit=self.limit)
        return {"thoughts": [quoted(thought, now) for thought in stale.thoughts], "total": stale.total}


class GetHealth(AssistantTool):
    """Whether Third Brain is well: waiting messages, failed deliveries, scheduled jobs and the models in use."""

    name = "get_health"

    def run(self, brain: Brain) -> dict[str, Any]:
        return {**json.loads(to_json(brain.routines.health())), "models": brain.core.models.describe()}


class ExportContext(AssistantTool):
    """One text that introduces the owner: their facts, open items and recent thoughts, within a size budget."""

    name = "export_context"
    budget: int = Field(default=20_000, ge=1000, le=400_000, description="In characters.")
    domain: str | None = Field(default=None, description="Only this domain's thoughts, and no facts.")

    def run(self, brain: Brain) -> dict[str, Any]:
        return {"text": brain.exchange.context(budget=self.budget, domain=self.domain, facts=brain.facts.preamble())}


class ReadWiki(AssistantTool):
    """Read the article on a person, project or topic; without a title, list the articles. Articles summarise
    thoughts, so search too: a newer thought outranks an article."""

    name = "read_wiki"
    title: str | None = None

    def run(self, brain: Brain) -> dict[str, Any]:
        if not self.title:
            return {"titles": [heading.title for heading in brain.knowledge.articles()]}
        if article := brain.knowledge.article(self.title):
            return {"text": article.as_text()}
        raise InvalidInput(f"There is no article {self.title!r}. Leave the title out to list them.")


def offered(access: Access) -> list[type[BrainTool | AssistantTool]]:
    update = UpdateThought if access is Access.REWORD else RelabelThought
    tools: list[type[BrainTool | AssistantTool]] = [*LOOKUPS, update, CaptureThought, GetLists, TickItems]
    tools += [GetBriefing, ListStale, GetHealth, ExportContext, ReadWiki]
    return [tool for tool in tools if tool.is_read_only or access is not Access.READ]


def run(brain: Brain, call: BrainTool | AssistantTool) -> dict[str, Any]:
    if isinstance(call, AssistantTool):
        return call.run(brain)
    batch = brain.core.batch(ACTOR)
    outcome = call.run(brain.core, batch)
    brain.core.database.commit(batch.calls)
    return outcome.data
