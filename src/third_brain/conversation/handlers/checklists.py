"""Items with a button each. A tap ticks or unticks one, and revises the reply that shows it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from third_brain.conversation.handlers import edits
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button, Keyboard
from third_brain.editing import contents
from third_brain.errors import InvalidInput
from third_brain.routines.buttons import aimed, occurrence_of
from third_brain.store import inbox, thoughts
from third_brain.text import excerpt
from third_brain.thought import CURRENT, Item, Thought
from third_brain.understanding import acts, exact

MOST_BUTTONS = 80  # Telegram takes 100 in all
_LABEL_LENGTH = 40
_LINE_LENGTH = 200


@dataclass(frozen=True)
class Box:
    thought: Thought
    item: Item
    mark: str  # names the item by its words, so that an old button ticks no other that has taken its place

    @property
    def line(self) -> str:
        return f"{'☑' if self.item.done else '☐'} {excerpt(self.item.text, _LINE_LENGTH)}"

    @property
    def numbered_line(self) -> str:
        return f"{self.line} (#{self.thought.seq_id})"

    def button(self, message_id: int) -> Button:
        """It names the state wanted, so a double tap counts once."""
        label = f"{'✅' if self.item.done else '⬜'} {excerpt(self.item.text, _LABEL_LENGTH)}"
        return Button(label, aimed(exact.TICK_VERB, self.thought, self.mark, int(not self.item.done), message_id))

    def ticked(self, done: bool) -> "Box":
        return replace(self, item=replace(self.item, done=done))


def boxes_of(thought: Thought) -> Iterator[Box]:
    seen: Counter[str] = Counter()
    for item in contents.items_of(thought):
        seen[item.text] += 1
        yield Box(thought, item, f"{crc32(item.text.encode(), seen[item.text]):x}")


def keyboard(turn: Turn, boxes: Sequence[Box]) -> Keyboard:
    return tuple((box.button(turn.entry.id),) for box in boxes[:MOST_BUTTONS] if box.thought.status in CURRENT)


def of_list(turn: Turn, name: str, listed: Sequence[Thought]) -> Reply:
    boxes = [box for thought in listed for box in boxes_of(thought) if not box.item.done]
    if not boxes:
        return Reply(Kind.ANSWERED, f"Nothing is on the {name} list.")
    lines = [f"{name.capitalize()} list:", *(box.numbered_line for box in boxes)]
    return Reply(Kind.ANSWERED, "\n".join(lines), list(listed), keyboard(turn, boxes))


def tick(turn: Turn, act: acts.Tick) -> Reply:
    asked = inbox.get(turn.core.database, act.message_id)
    if asked is None or asked.reply is None:
        raise InvalidInput(exact.EXPIRED)
    thought = thoughts.one(turn.core.database, act.seq_id)
    thought = edits.at_occurrence(turn, thought, act.occurrence) if act.occurrence else thought
    thought = turn.lists.gained(turn.batch, thought)
    places = {at for at, box in enumerate(boxes_of(thought)) if box.mark == act.mark}
    if not places:
        raise InvalidInput(f"That is no longer in #{act.seq_id}. Ask for the list again.")
    turn.core.editor.stage(turn.batch, thought, **contents.ticking(thought, places, done=act.done))
    return _revised(turn, act.message_id, Reply.from_storage(turn.core.database, asked.reply))


def _revised(turn: Turn, message_id: int, first: Reply) -> Reply:
    """The same lines and buttons in the same places, so that none moves under a finger. Each is as it now stands."""
    shown = [turn.batch.thoughts.get(it.seq_id, it) for it in first.thoughts]
    boxes = {(it.seq_id, box.mark): box for it in shown for box in boxes_of(turn.lists.itemised(it))}
    lines = first.text.split("\n")
    unrevised = dict(enumerate(lines))

    def revised(button: Button) -> Button:
        act = exact.pressed(button.action) if button.action.startswith(f"{exact.TICK_VERB}:") else None
        if not isinstance(act, acts.Tick) or (box := boxes.get((act.seq_id, act.mark))) is None:
            return button
        has_come_round = act.occurrence is not None and act.occurrence != occurrence_of(box.thought)
        was, now = box.ticked(not act.done), box.ticked(box.item.done or has_come_round)
        wordings = {was.line: now.line, was.numbered_line: now.numbered_line}
        if (at := next((at for at, line in unrevised.items() if line in wordings), None)) is not None:
            lines[at] = wordings[unrevised.pop(at)]
        fresh = now.button(message_id)
        return replace(fresh, action=button.action) if has_come_round else fresh

    rows = tuple(tuple(map(revised, row)) for row in first.buttons)
    return Reply(Kind.UPDATED, "\n".join(lines), shown, rows, revises=message_id)
