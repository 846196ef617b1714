"""Answering a request for a list."""

from dataclasses import replace
from datetime import date, datetime, time
from itertools import islice, takewhile

from third_brain.conversation.reading.questions import Question
from third_brain.conversation.reading.shopping import SHOPPING_LIST
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.tools import Listing, Toolbox
from third_brain.conversation.turn import Turn
from third_brain.display import friendly_day, thought_line
from third_brain.editing import repeats
from third_brain.store import reminders, thoughts
from third_brain.text import counted
from third_brain.thought import CURRENT, OPEN, Filter, Status, Thought

LONGEST_LIST = 50
_MOST_OCCURRENCES = 1000


def list_thoughts(turn: Turn, question: Question) -> Reply:
    listing = _listing(turn, question)
    if not listing.thoughts:
        return Reply(Kind.ANSWERED, _nothing(question, turn.now.date()))
    lines = [f"{counted(listing.total, 'item')}:", *(thought_line(thought, turn.now) for thought in listing.thoughts)]
    if listing.total > len(listing.thoughts):
        lines[0] = f"Showing {len(listing.thoughts)} of {listing.total:,}:"
        if not question.limit:
            lines.append(f"…and {listing.total - len(listing.thoughts):,} more. Ask for a narrower list to see them.")
    return Reply(Kind.ANSWERED, "\n".join(lines), listing.thoughts)


def _listing(turn: Turn, question: Question) -> Listing:
    where, limit = replace(question.where, statuses=question.where.statuses or CURRENT), question.limit or LONGEST_LIST
    if question.only and where.statuses == OPEN:
        reminding = reminders.that_remind(turn.core.database)
        numbers = tuple(it.seq_id for it in reminding if it.repeat or question.only == "reminders")
        if numbers:
            where = replace(where, seq_ids=numbers, types=())
        elif question.only == "repeats":  # with no reminder set, "my reminders" are my tasks
            return Listing([], 0)
    listing = Toolbox(turn.core, turn.batch).list_thoughts(where, question.order, limit)
    recurring = _coming_round(turn, where)
    if not (recurring or (where.due_to and question.order == "due")):
        return listing
    merged = sorted([*listing.thoughts, *recurring], key=lambda it: (it.target_date, it.target_time or time.max))
    return Listing(merged[:limit], listing.total + len(recurring))


def _coming_round(turn: Turn, where: Filter) -> list[Thought]:
    """Repeats that are dated before the days asked about, each at its first occurrence within them."""
    first, last = where.due_from, where.due_to
    if not (first and last and Status.NEW in where.statuses):
        return []
    numbers = tuple(it.seq_id for it in reminders.that_remind(turn.core.database) if it.repeat)
    chosen = tuple(set(numbers) & set(where.seq_ids or numbers))
    repeating = thoughts.stream(turn.core.database, replace(where, seq_ids=chosen, due_from=None)) if chosen else ()
    earlier = (it for it in repeating if it.target_date and it.target_date < first)
    return [moved for thought in earlier if (moved := _within(thought, first, last, turn.now))]


def _within(thought: Thought, first: date, last: date, now: datetime) -> Thought | None:
    coming = takewhile(lambda it: it.day <= last, islice(repeats.later(thought, now.tzinfo), _MOST_OCCURRENCES))
    return next((occurrence.applied_to(thought) for occurrence in coming if occurrence.day >= first), None)


def _nothing(question: Question, today: date) -> str:
    where = question.where
    if where == SHOPPING_LIST:
        return "Nothing is on the shopping list."
    if where.statuses == (Status.REVIEW,):
        return "Nothing waits in Review."
    scope = f" in {' or '.join(where.domains)}" if where.domains else ""
    if where.due_to and where.due_to < today and not where.due_from:
        return f"Nothing{scope} is overdue."
    if where.due_to:
        is_one_day = (where.due_from or today) == where.due_to
        days = friendly_day(where.due_to, today) if is_one_day else question.period.removeprefix("due ")
        return f"Nothing{scope} is {'due' if where.types else 'planned for' if is_one_day else 'planned'} {days}."
    return "Nothing found: that list is empty."
