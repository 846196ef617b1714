"""An event as a file that a phone's calendar opens."""

import io
from collections.abc import Sequence

from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button, Keyboard
from third_brain.display import thought_line
from third_brain.errors import InvalidInput
from third_brain.store import media, thoughts
from third_brain.thought import Thought
from third_brain.understanding import acts

_MOST_BUTTONS = 4


def buttons_for(shown: Sequence[Thought]) -> Keyboard:
    events = [it for it in shown if it.is_event and it.is_open and it.stated_date][:_MOST_BUTTONS]
    return tuple(
        (Button(f"Add #{it.seq_id} to calendar" if shown[1:] else "Add to calendar", f"ics:{it.seq_id}"),)
        for it in events
    )


def send(turn: Turn, act: acts.AddToCalendar) -> Reply:
    from third_brain.exchange.calendar import write_calendar

    thought, out = thoughts.one(turn.core.database, act.seq_id), io.BytesIO()
    if not write_calendar([thought], turn.core.zones(), out):
        raise InvalidInput(f"#{act.seq_id} {'has no date' if thought.is_open else f'is {thought.status}'}.")
    file = media.put(turn.core.database, out.getvalue(), f"event-{act.seq_id}.ics", "text/calendar")
    turn.batch.add(media.attach(turn.entry.id, [file]))  # so that it goes when its thought is deleted for good
    text = f"{thought_line(thought, turn.now)}\nOpen the file to add it to your calendar."
    return Reply(Kind.ANSWERED, text, [thought], files=(file.id,))
