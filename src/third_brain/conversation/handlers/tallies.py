"""Counts, sums, the last time and summaries. Code works them out, over every thought that matches."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import groupby

from third_brain.conversation import buttons, judging, reckoning
from third_brain.conversation.handlers import answering, listing
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.dates import Period
from third_brain.display import calendar_day, days_text, heading
from third_brain.store import briefing, thoughts
from third_brain.store.briefing import Sample
from third_brain.thought import CURRENT, EVERYTHING, Filter, Origin, Thought, Type
from third_brain.understanding import acts

_MOST_TALLIED = 400
_MOST_SHOWN = 20


def tally(turn: Turn, act: acts.Tally) -> Reply:
    if turn.core.models.language and not turn.is_model_down:
        return answering.look_up(turn, act)
    period, where = listing.period_of(turn, act.period, looks_back=True), EVERYTHING
    if period:
        where = Filter(updated_from=listing.moments_of(period, turn.now)[0])
    found = judging.matches(turn, act.words, act.subject, where, _MOST_TALLIED)
    if len(found) == _MOST_TALLIED:
        turn.caveats.append(f"I went through the nearest {_MOST_TALLIED}. Ask about a shorter period to be sure.")
    entries = [reckoning.Entry(it.thought, " ".join(it.figures)) for it in found]
    result = reckoning.reckon(turn.core.database, act.how, entries, period, turn.now)
    if result is None:  # it may ask for a figure that one thought states
        return answering.look_up(turn, act)
    return Reply(Kind.ANSWERED, result.text, result.thoughts, buttons.for_answer(turn.entry.id))


def summary(turn: Turn, act: acts.Summary) -> Reply:
    today, database = turn.now.date(), turn.core.database
    period = listing.period_of(turn, act.period, looks_back=True) or Period(first=today - timedelta(6), last=today)
    period = replace(period, last=max(min(period.last, today), period.first))
    start, end = listing.moments_of(period, turn.now)
    done, slipped = briefing.week(database, start, end, _MOST_SHOWN, min(period.last + timedelta(1), today))
    where = Filter(statuses=CURRENT, types=(Type.NOTE, Type.IDEA), created_from=start, created_before=end)
    where = replace(where, origins=(Origin.SAID, Origin.FORWARDED, Origin.IMPORTED))
    notes = Sample(
        thoughts.page(database, where, order="oldest", limit=2 * _MOST_SHOWN), thoughts.count(database, where)
    )
    days = days_text(period, today)
    lines = [f"{days[0].upper()}{days[1:]}: {done.total:,} done, {slipped.total:,} slipped, {notes.total:,} noted."]
    lines += [*_section("Done", done.thoughts), *_section("Slipped", slipped.thoughts)]
    for day, written in groupby(notes.thoughts, lambda it: turn.core.now(it.created_at).date()):
        lines += _section(calendar_day(day, today), list(written))
    lines += [f"…and {notes.total - len(notes.thoughts):,} more notes."] * (notes.total > len(notes.thoughts))
    shown = [*done.thoughts, *slipped.thoughts, *notes.thoughts]
    return Reply(Kind.ANSWERED, "\n".join(lines), shown, buttons.for_answer(turn.entry.id))


def _section(title: str, listed: Sequence[Thought]) -> list[str]:
    return [f"{title}:", *(f"#{it.seq_id} {heading(it)}" for it in listed)] if listed else []
