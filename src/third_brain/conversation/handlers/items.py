"""Finding those among a thought's items that an act names."""

from third_brain.errors import InvalidInput
from third_brain.search.keywords import terms
from third_brain.thought import Thought
from third_brain.understanding import acts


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
    if not found:
        check_named(thought, act, thought.items[0].text)
    return found or {0}


def check_named(thought: Thought, act: acts.OfItems, words: str) -> None:
    """A thought's only item, or the thought itself, is meant unless the act names something that is not in `words`."""
    named = set(terms(" ".join(act.items)))
    if named and named.isdisjoint(terms(words)):
        raise InvalidInput(f"#{thought.seq_id} has no “{', '.join(act.items)}”.")
