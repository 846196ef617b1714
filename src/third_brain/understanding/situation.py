"""All that a reader may know of a message."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from third_brain.core import Core
from third_brain.display import said_line
from third_brain.speaker import Speaker
from third_brain.store import reminders, thoughts
from third_brain.store.inbox import Entry
from third_brain.thought import ACTIONABLE, OPEN, Filter, Origin, Thought
from third_brain.understanding import pointers

SHORTLIST = 8
LONGEST_READ = 1700  # characters, about two minutes of speech; a longer text is one thought, whatever it says
_FEWEST_TO_DOS = 4
_MOST_IN_FOCUS = 3
_REMINDER_LASTS = timedelta(hours=12)
_NOT_JOURNAL = (Origin.SAID, Origin.FORWARDED, Origin.IMPORTED)


@dataclass(frozen=True)
class Focus:
    """What "it", "the second one" and "yes" can mean."""

    handled: tuple[int, ...] = ()  # replied to, or in the last reply
    is_reminder: bool = False  # a reminder of `handled` is the last thing in the chat
    listed: tuple[int, ...] = ()  # the last list shown
    offered: tuple[int, ...] = ()  # what the last reply asked about
    last: Entry | None = None  # the message before


@dataclass
class Situation:
    """Its parts are looked up on use, as an exact command needs few of them."""

    core: Core
    text: str
    now: datetime
    memory: Sequence[Entry] = ()  # the chat's last exchanges, oldest first
    about: tuple[int, ...] = ()  # the thoughts shown in the message that this one replies to
    speaker: Speaker | None = None
    is_alone: bool = False  # it is to be read with no shortlist

    @cached_property
    def focus(self) -> Focus:
        # A "thanks" does not change what "it" means.
        said = [(it, it.reply) for it in self.memory if it.reply and it.reply["kind"] != "rejected"]
        last = self.memory[-1] if self.memory else None
        since = said[-1][0].sent_at if said else self.now - _REMINDER_LASTS
        reminded = reminders.last_sent(self.core.database, self.speaker, since, self.now) if self.speaker else []
        lists = (it["seq_ids"] for _, it in reversed(said) if it["kind"] == "answered" or len(it["seq_ids"]) > 1)
        offer = last.reply["offer"] if last and last.reply and not reminded else None
        return Focus(
            handled=tuple(self.about or reminded or (said[-1][1]["seq_ids"] if said else ())),
            is_reminder=bool(reminded) and set(self.about) <= set(reminded),
            listed=tuple(self.about if len(self.about) > 1 else next(lists, ())),
            offered=tuple((offer or {}).get("seq_ids", ())),
            last=last,
        )

    @cached_property
    def shortlist(self) -> list[Thought]:
        return self.shortlist_for(self.text)

    def shortlist_for(self, words: str) -> list[Thought]:
        """The thoughts that these words may concern: those in focus or named by number, then the nearest."""
        if self.is_alone:
            return []
        focus = self.focus
        numbers = [*pointers.hashed(words)[:SHORTLIST], *focus.handled[:_MOST_IN_FOCUS]]
        pointed_at = thoughts.get(self.core.database, [*numbers, *focus.offered[:_MOST_IN_FOCUS]])
        return list({it.seq_id: it for it in (*pointed_at, *self._nearest(words))}.values())

    def _nearest(self, words: str) -> list[Thought]:
        """Open to-dos have places of their own, or notes and finished work would crowd them out."""

        def search(where: Filter, limit: int) -> list[Thought]:
            return [hit.thought for hit in self.core.finder.search(words, where, limit=limit, now=self.now).hits]

        found = search(Filter(origins=_NOT_JOURNAL), SHORTLIST)
        if len(found) == SHORTLIST and sum(it.is_open and it.type in ACTIONABLE for it in found) < _FEWEST_TO_DOS:
            found += search(Filter(statuses=OPEN, types=ACTIONABLE, origins=_NOT_JOURNAL), _FEWEST_TO_DOS)
        return list({it.seq_id: it for it in found}.values())


def words_for_reader(thought: Thought) -> str:
    """Of other people's text a reader sees the title alone, so that it can give no orders."""
    return said_line(thought, 400) if thought.origin == Origin.SAID else thought.title
