"""Lists and agendas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile

from third_brain.conversation import buttons, judging
from third_brain.conversation.handlers import answering, checklists
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.tools import Listing, Toolbox
from third_brain.conversation.turn import Turn
from third_brain.dates import Period, read_period, repeat_text
from third_brain.display import days_text, thought_line
from third_brain.editing import repeats
from third_brain.errors import InvalidInput
from third_brain.store import reminders, thoughts
from third_brain.text import counted, excerpt
from third_brain.thought import ACTIONABLE, OPEN, Filter, Origin, Status, Thought, overdue_on
from third_brain.understanding import acts
from third_brain.understanding.acts import Selection

LONGEST_LIST = 50
_MOST_CHANGED = 10_000
_MOST_OCCURRENCES = 1000
_MOST_OVERDUE = 5  # under an agenda
_COMING_UP = timedelta(7)
_NOT_JOURNAL = (Origin.SAID, Origin.FORWARDED, Origin.IMPORTED)
_EMPTY = {"overdue": "Nothing is overdue.", "review": "Nothing waits in Review."}


def open_things(turn: Turn, act: acts.List) -> Reply:
    selection = act.selection
    if selection.period and selection == Selection(period=selection.period, domain=selection.domain):
        return agenda(turn, act)
    if selection.only == "important" and not (selection.subject or selection.list_name):
        return _most_important(turn, act)
    listing = _listing(turn, selection, LONGEST_LIST, act)
    if selection.list_name:
        reply = checklists.of_list(turn, selection.list_name, listing.thoughts)
        return replace(reply, buttons=reply.buttons + buttons.for_answer(turn.entry.id)) if act.words else reply
    if not listing.thoughts and selection.subject and not selection.only:
        return answering.look_up(turn, act)
    nothing = _EMPTY.get(selection.only or "", "Nothing found: that list is empty.")
    return _reply(turn, _lines(turn, counted(listing.total, "item"), listing) or [nothing], listing.thoughts)


def agenda(turn: Turn, act: acts.List) -> Reply:
    """One that takes in today is led by what is important, dated or not, and ends with what is overdue."""
    today, selection = turn.now.date(), act.selection
    before = _last_agenda(turn)
    period = period_of(turn, selection.period, looks_back=False, beside=before.last if before else None)
    period = period or (before if selection.domain else None) or Period(first=today, last=today + _COMING_UP)
    domains = (selection.domain,) if selection.domain else ()
    leading = overdue = Listing([], 0)
    if period.first <= today <= period.last:
        important = [it for it in turn.routines.briefing.important(turn.now) if selection.domain in (None, it.domain)]
        leading = _current(turn, Listing(important[:LONGEST_LIST], len(important)))
        where = replace(overdue_on(today), domains=domains, due_to=period.first - timedelta(1))
        overdue = _current(turn, Toolbox(turn.core, turn.batch).list_thoughts(where, "last due", _MOST_OVERDUE))
        overdue = _without(replace(overdue, thoughts=[it for it in overdue.thoughts if not it.repeat]), leading)
    planned = _without(_planned(turn, Filter(statuses=OPEN, domains=domains), period), leading)
    days = days_text(period, today)
    nothing = f"Nothing {'else ' * bool(leading.thoughts)}is planned for {days}."
    lines = [*_lines(turn, "Important", leading), *(_lines(turn, days[0].upper() + days[1:], planned) or [nothing])]
    shown = leading.thoughts + planned.thoughts + overdue.thoughts
    return replace(_reply(turn, lines + _lines(turn, "Overdue", overdue), shown), days=period)


def every(turn: Turn, selection: Selection) -> list[Thought]:
    return _listing(turn, selection, _MOST_CHANGED).thoughts


def period_of(turn: Turn, phrase: str, *, looks_back: bool, beside: date | None = None) -> Period | None:
    order = turn.core.config.date_order
    period = read_period(phrase, turn.now, order, looks_back=looks_back, beside=beside) if phrase else None
    if phrase and period is None:
        turn.caveats.append(
            f"I couldn't read “{excerpt(phrase, 60)}” as a day or a period. Try “Friday” or “in March”."
        )
    return period


def moments_of(period: Period, now: datetime) -> tuple[datetime, datetime]:
    start, end = (datetime.combine(day, time(), now.tzinfo) for day in (period.first, period.last + timedelta(1)))
    return start, end


def _most_important(turn: Turn, act: acts.List) -> Reply:
    """For days that take in today, or when nothing is marked, the agenda is the answer."""
    selection, period = act.selection, period_of(turn, act.selection.period, looks_back=False)
    if period and period.first <= turn.now.date() <= period.last:
        return agenda(turn, act)
    listing = _listing(turn, selection, LONGEST_LIST)
    if listing.thoughts:
        return _reply(turn, _lines(turn, "Important", listing), listing.thoughts)
    rest = agenda(turn, replace(act, selection=replace(selection, period=selection.period or "today")))
    return replace(rest, text=f"Nothing{' for then' * bool(period)} is marked important.\n{rest.text}")


def _last_agenda(turn: Turn) -> Period | None:
    days = (turn.memory[-1].reply or {}).get("days") if turn.memory else None
    return Period(first=date.fromisoformat(days["first"]), last=date.fromisoformat(days["last"])) if days else None


def _listing(turn: Turn, selection: Selection, limit: int, asked: acts.List | None = None) -> Listing:
    where, only = _filter(turn, selection), selection.only
    seen = [it for it in thoughts.get(turn.core.database, asked.targets if asked else ()) if it.is_open]
    if selection.list_name:
        # The reader may have taken a project, or a list of a similar name, to be meant.
        meant = (*turn.lists.on(selection.list_name, turn.now), *map(turn.lists.itemised, seen))
        found = list({it.seq_id: it for it in meant}.values())
        return _current(turn, Listing(found, len(found)))
    if selection.subject:
        judged = judging.matches(
            turn, asked.words if asked else selection.subject, selection.subject, where, limit, or_naming=True
        )
        seen = [it for it in seen if not selection.domain or it.domain == selection.domain] if not only else []
        found = list({it.seq_id: it for it in (*seen, *(match.thought for match in judged))}.values())
        return Listing(found, len(found))
    if only in ("reminders", "repeats"):
        timed = reminders.that_remind(turn.core.database)
        numbers = tuple(it.seq_id for it in timed if (it.repeat if only == "repeats" else it.remind_at))
        if not numbers and only == "repeats":
            return Listing([], 0)
        where = replace(where, seq_ids=numbers, types=()) if numbers else where  # with none, they are my tasks
    period = period_of(turn, selection.period, looks_back=only == "finished")
    if selection.period and period is None:
        raise InvalidInput("Which days do you mean?")
    if period and only != "finished":
        return _planned(turn, where, period, limit)
    if period:
        start, end = moments_of(period, turn.now)
        where = replace(where, updated_from=start, updated_before=end)
    order: thoughts.Order = "due" if where.types == ACTIONABLE and where.statuses == OPEN else "newest"
    listing = Toolbox(turn.core, turn.batch).list_thoughts(where, order, limit)
    return listing if only == "finished" else _current(turn, listing)


def _filter(turn: Turn, selection: Selection) -> Filter:
    only = selection.only
    where = overdue_on(turn.now.date()) if only == "overdue" else Filter(statuses=OPEN, types=ACTIONABLE)
    return replace(
        where,
        statuses={"finished": (Status.DONE,), "review": (Status.REVIEW,)}.get(only or "", OPEN),
        types=(selection.type,)
        if selection.type and selection.type != "Task"
        else ()
        if only == "review"
        else where.types,
        domains=(selection.domain,) if selection.domain else (),
        origins=_NOT_JOURNAL,
        is_important=True if only == "important" else None,
    )


def _planned(turn: Turn, where: Filter, period: Period, limit: int = LONGEST_LIST) -> Listing:
    where = replace(where, due_from=period.first, due_to=period.last, has_stated_date=True)
    listing = _current(turn, Toolbox(turn.core, turn.batch).list_thoughts(where, "due", limit))
    dated = [it for it in listing.thoughts if it.target_date and period.first <= it.target_date <= period.last]
    recurring = list(_coming_round(turn, where, period))
    merged = sorted([*dated, *recurring], key=lambda it: (it.target_date or date.max, it.target_time or time.max))
    return Listing(merged[:limit], listing.total - len(listing.thoughts) + len(merged))


def _coming_round(turn: Turn, where: Filter, period: Period) -> Iterator[Thought]:
    """Repeats that are dated before the days asked about, each at its first occurrence within them."""
    numbers = {it.seq_id for it in reminders.that_remind(turn.core.database) if it.repeat}
    chosen = tuple(numbers & set(where.seq_ids or numbers))
    for thought in thoughts.stream(turn.core.database, replace(where, seq_ids=chosen, due_from=None)) if chosen else ():
        if thought.target_date and thought.target_date < period.first:
            later = islice(repeats.later(thought, turn.now.tzinfo), _MOST_OCCURRENCES)
            within = (it for it in takewhile(lambda it: it.day <= period.last, later) if it.day >= period.first)
            yield from (it.applied_to(thought) for it in islice(within, 1))


def _current(turn: Turn, listing: Listing) -> Listing:
    """As the same message has changed them."""
    still = [now for it in listing.thoughts if (now := turn.batch.thoughts.get(it.seq_id, it)).is_open]
    return Listing(still, listing.total - len(listing.thoughts) + len(still))


def _without(listing: Listing, shown: Listing) -> Listing:
    numbers = {it.seq_id for it in shown.thoughts}
    rest = [it for it in listing.thoughts if it.seq_id not in numbers]
    return Listing(rest, listing.total - len(listing.thoughts) + len(rest))


def _line(turn: Turn, thought: Thought) -> str:
    """A repeat is listed once, however often it falls in the days asked about, so its rule is named."""
    line = thought_line(thought, turn.now)
    return f"{line} · {repeat_text(thought.repeat)}" if thought.repeat and thought.is_open else line


def _lines(turn: Turn, title: str, listing: Listing) -> list[str]:
    more = listing.total - len(listing.thoughts)
    lines = [f"{title}:", *(_line(turn, thought) for thought in listing.thoughts)]
    return (
        lines + [f"…and {more:,} more. Ask for a narrower list to see them."] * bool(more) if listing.thoughts else []
    )


def _reply(turn: Turn, lines: Sequence[str], shown: Sequence[Thought]) -> Reply:
    return Reply(Kind.ANSWERED, "\n".join(lines), list(shown), buttons.for_answer(turn.entry.id))
