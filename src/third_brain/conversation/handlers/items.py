"""Finding a thought's items, and those among them that an act names."""

from dataclasses import replace

from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput
from third_brain.masking import gives_away
from third_brain.search.keywords import terms
from third_brain.thought import Item, Thought
from third_brain.understanding import acts
from third_brain.understanding.situation import LONGEST_READ


def itemised(turn: Turn, thought: Thought) -> Thought:
    """A thought that was imported, edited or stored by an earlier version is read for its items on need."""
    if thought.items or thought.details.get("is_itemised") or len(thought.content) > LONGEST_READ:
        return thought
    texts, list_name = turn.trained.items_in(thought.content)
    items = [Item(text) for text in texts if not gives_away(text, thought.content)]
    return replace(thought, items=items, list_name=thought.list_name or list_name)


def gained(turn: Turn, thought: Thought) -> Thought:
    read = itemised(turn, thought)
    return turn.core.editor.stage_exactly(turn.batch, thought, {"items": read.items, "list_name": read.list_name})


def places(thought: Thought, act: acts.OfItems) -> set[int]:
    """For each item named, the one most like it. "Milk" is the milk before it is the oat milk."""
    own = [set(terms(item.text)) for item in thought.items]
    found = {at for at, words in enumerate(own) if words and not act.items and words <= set(terms(act.words))}
    for named in (set(terms(text)) for text in act.items):
        within = [at for at, words in enumerate(own) if words and words <= named]  # a span may run over several
        likeness = {
            at: (len(named & words) / len(named | words), not thought.items[at].done)
            for at, words in enumerate(own)
            if named & words
        }
        found.update(
            within if within[1:] and named not in own else [max(likeness, key=likeness.__getitem__)] if likeness else []
        )
    if not own:
        raise InvalidInput(
            f"I couldn't tell the items of #{thought.seq_id} apart. Say “#{thought.seq_id} done” for all."
        )
    if not found and len(own) > 1:
        raise InvalidInput(f"Which of {', '.join(it.text for it in thought.items if not it.done)} do you mean?")
    return found or {0}
