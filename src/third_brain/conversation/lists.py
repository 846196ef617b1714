"""Lists and their items, as every interface reads and ticks them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from third_brain.core import Core
from third_brain.editing import contents
from third_brain.masking import gives_away
from third_brain.search.keywords import terms
from third_brain.store import lists, thoughts
from third_brain.store.batch import Batch
from third_brain.thought import ACTIONABLE, OPEN, SHOPPING, Filter, Item, Thought
from third_brain.understanding.situation import LONGEST_READ
from third_brain.understanding.trained.reader import TrainedReader

MOST_THOUGHTS = 300
_UNREAD_LOOKED_AT = 30
_TO_DO = Filter(statuses=OPEN, types=ACTIONABLE)


class Lists:
    """A thought that was imported, edited or stored by an earlier version is read for its items on need."""

    def __init__(self, core: Core, trained: TrainedReader) -> None:
        self._core = core
        self._trained = trained

    def on(self, name: str, now: datetime) -> list[Thought]:
        """The open thoughts that make up a list, oldest first."""
        named = thoughts.stream(self._core.database, Filter(statuses=OPEN, list_name=name))
        found = {it.seq_id: it for it in (*map(self.itemised, named), *self._unread(name, now))}
        return [found[number] for number in sorted(found)]

    def every(self, now: datetime, name: str | None = None) -> dict[str, list[Thought]]:
        """The lists that have something open, shopping first; or just the one of this name."""
        first = name.strip().lower() if name else SHOPPING
        stored = {} if name else lists.by_name(self._core.database, now, MOST_THOUGHTS)
        others = {it: [self.itemised(one) for one in stored[it] if one.is_open] for it in sorted({*stored} - {first})}
        return {it: listed for it, listed in {first: self.on(first, now), **others}.items() if listed}

    def take_in(self, batch: Batch, name: str) -> None:
        """Store what `on` finds by reading, for a page that is drawn too often to read each time."""
        for thought in thoughts.get(self._core.database, [it.seq_id for it in self._unread(name, batch.now)]):
            self.gained(batch, thought)

    def tick(self, batch: Batch, seq_id: int, texts: Sequence[str], *, done: bool) -> Thought:
        """Raises InvalidInput for a text that is none of the thought's items."""
        thought = self.gained(batch, batch.thoughts.get(seq_id) or thoughts.one(self._core.database, seq_id))
        fields = contents.ticking(thought, contents.places_of(thought, texts), done=done)
        return self._core.editor.stage(batch, thought, **fields)

    def itemised(self, thought: Thought) -> Thought:
        if thought.items or thought.details.get("is_itemised") or len(thought.content) > LONGEST_READ:
            return thought
        texts, list_name = self._trained.items_in(thought.content)
        items = [Item(text) for text in texts if not gives_away(text, thought.content)]
        return replace(thought, items=items, list_name=thought.list_name or list_name)

    def gained(self, batch: Batch, thought: Thought) -> Thought:
        """As `itemised`, and the batch stores what was read."""
        read = self.itemised(thought)
        if read == thought:
            return thought
        fields = {"items": read.items, "list_name": read.list_name, "is_itemised": True}
        return self._core.editor.stage_exactly(batch, thought, fields)

    def _unread(self, name: str, now: datetime) -> list[Thought]:
        words = "buy order groceries shopping list" if name == SHOPPING else name
        near = (hit.thought for hit in self._core.finder.search(words, _TO_DO, limit=_UNREAD_LOOKED_AT, now=now).hits)
        named = set(terms(name))

        def is_on(it: Thought) -> bool:  # "Shopping list for the market" goes by either name
            return it.list_name == name or bool(it.list_name and named and named <= set(terms(it.content[:200])))

        return [read for it in near if is_on(read := self.itemised(it)) and (read != it or it.list_name != name)]
