"""The tools that answer questions and make changes. The agent, the local reader and MCP all use these."""

from dataclasses import dataclass

from third_brain.core import Core
from third_brain.editing import values
from third_brain.store import thoughts
from third_brain.store.batch import Batch
from third_brain.store.thoughts import Order
from third_brain.thought import Filter, Thought


@dataclass(frozen=True)
class Listing:
    thoughts: list[Thought]
    total: int  # more than were returned when the list is cut short


class Toolbox:
    """Changes go to the batch, which the caller commits. No tool deletes."""

    def __init__(self, core: Core, batch: Batch) -> None:
        self._core = core
        self._batch = batch

    def list_thoughts(self, where: Filter, order: Order, limit: int, offset: int = 0) -> Listing:
        page = thoughts.page(self._core.database, where, order=order, limit=limit, offset=offset)
        is_whole = not offset and len(page) < limit
        return Listing(page, len(page) if is_whole else thoughts.count(self._core.database, where))

    def update_thought(self, seq_id: int, **fields: object) -> Thought:
        thought = thoughts.one(self._core.database, seq_id)
        return self._core.editor.stage(self._batch, thought, **values.checked(fields, self._core.config))
