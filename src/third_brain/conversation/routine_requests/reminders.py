"""Words about reminders: "snooze #3", "remind me about it at 4pm", "give me 10 minutes"."""

import re
from datetime import datetime, timedelta

from third_brain.conversation import confirmations
from third_brain.conversation.reading import references
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.recent import just_handled, point_at_last_reminder
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.routine_requests import timing
from third_brain.conversation.routine_requests.pointing import (
    act_on,
    ask_which,
    pointed_at,
    reminding,
    request,
    target_in,
)
from third_brain.conversation.targets import find_targets
from third_brain.conversation.turn import Turn
from third_brain.dates import find_lead, find_when
from third_brain.dates.times import MORNING
from third_brain.display import thought_line
from third_brain.errors import InvalidInput
from third_brain.routines.buttons import snoozes
from third_brain.routines.reminders import snooze_until
from third_brain.text import excerpt
from third_brain.thought import Thought

_NOT_NOW = request(r"not (?:now|yet)|later")
_A_WHILE = r"(?:\d+|an?|half an|a few|five|ten|twenty) ?(?:more )?(?:m|mins?|minutes?|h|hours?)"
_MORE_TIME = request(rf"(?:give me |gimme |i need |in )?(?:another )?(?P<rest>{_A_WHILE})(?: more)?")
_SNOOZE = request(r"snooze\b ?(?P<rest>.*?)")
_REMIND = request(r"remind me (?P<rest>.+?)")
_BARE_HOUR = re.compile(r"\b(?:until|till|to) (?=\d\d?(?::\d\d)?$)")
_LENGTH = re.compile(r"\b(?:for |by )?(?=(?:\d+|an?|half an|two|three) ?(?:m|mins?|minutes?|h|hours?|days?|weeks?)\b)")


def respond(turn: Turn, words: str) -> Reply | None:
    if _NOT_NOW.fullmatch(words) and point_at_last_reminder(turn):
        return _snooze(turn, "")
    if (found := _MORE_TIME.fullmatch(words)) and point_at_last_reminder(turn):
        return _snooze(turn, found["rest"].replace("more ", ""))
    if found := _SNOOZE.fullmatch(words):
        return _snooze(turn, found["rest"])
    found = _REMIND.fullmatch(words)
    return _remind(turn, found["rest"]) if found else None


def _snooze(turn: Turn, rest: str) -> Reply | None:
    until, target = _snoozed_until(turn, re.sub(r"^(?=\d+$)", "#", rest))
    if references.is_reference(target):
        return act_on(turn, pointed_at(turn, target), lambda found: timing.snooze(turn, found, until))
    if "#" in target:
        raise InvalidInput(f"I can't read “{excerpt(rest, 60)}”. Try “snooze #3 until 4pm”.")
    named = reminding(turn, target)
    found = find_targets(turn, Edit(target=target, date_phrase="later")) if not named else None
    candidates = named or (found.thoughts if found and found.is_certain else [])
    return act_on(turn, candidates, lambda one: timing.snooze(turn, one, until), is_named=True) if candidates else None


def _snoozed_until(turn: Turn, rest: str) -> tuple[datetime, str]:
    """When it ends, in an hour unless said, and the words that name the thought."""
    phrase = _BARE_HOUR.sub("at ", _LENGTH.sub("in ", rest, 1))
    when = find_when(f"remind me {phrase}", turn.now, turn.core.config.date_order)
    if when and when.remind_at:
        return when.remind_at, target_in(re.sub(r"\bto\s*$", "", when.rest))
    return snooze_until("hour", turn.now), target_in(rest)


def _remind(turn: Turn, rest: str) -> Reply | None:
    """Only for a thought that is pointed at; "remind me about the dentist" is a new one."""
    if (lead := find_lead(rest)) and (reply := _remind_ahead(turn, target_in(lead[1]), lead[0])):
        return reply
    when = find_when(f"remind me {rest}", turn.now, turn.core.config.date_order)
    target = target_in(when.rest if when else rest)
    is_later = re.search(r"\b(?:later|again)\b", rest, re.IGNORECASE)
    if not references.is_reference(target):
        return None
    if not (when or is_later):
        return _ask_when(turn, pointed_at(turn, target)[0]) if references.numbers_in(target) else None
    is_bare = not re.search(r"#|\b(?:about|of|again|later)\b", rest, re.IGNORECASE)
    if is_bare and not (point_at_last_reminder(turn) or just_handled(turn)):
        return None
    targets = pointed_at(turn, target)
    if when and when.repeat and targets:
        fields = {"target_date": when.day, "target_time": when.time, "remind_at": when.remind_at, "repeat": when.repeat}
        changed = [turn.core.editor.stage(turn.batch, timing.must_be_open(thought), **fields) for thought in targets]
        return confirmations.changes_reply(turn.batch, changed)
    until = when.remind_at if when and when.remind_at else snooze_until("hour", turn.now)
    return act_on(turn, targets, lambda found: timing.snooze(turn, found, until))


def _remind_ahead(turn: Turn, target: str, lead: timedelta) -> Reply | None:
    is_pointing = references.is_reference(target)
    if not is_pointing and find_when(target, turn.now, turn.core.config.date_order):
        return None  # a new thought, with a date of its own
    point_at_last_reminder(turn)
    shown = find_targets(turn, Edit(target=target, is_statement=True)).thoughts
    coming = [it for it in shown if it.stated_date and it.stated_date >= turn.now.date()]
    found = coming if len(shown) > 1 else shown  # of several answers, only one may lie ahead
    if len(found) != 1:
        return ask_which(turn, found) if found or is_pointing else None
    day, hour = found[0].stated_date, found[0].target_time or MORNING
    until = datetime.combine(day, hour, turn.now.tzinfo) - lead if day else None
    return timing.snooze(turn, found, until) if until and until > turn.now else _ask_when(turn, found[0])


def _ask_when(turn: Turn, thought: Thought) -> Reply:
    text = f"{thought_line(thought, turn.now, 80)}\nWhen? For example: “remind me about it at 4pm”."
    return Reply(Kind.UNCLEAR, text, [thought], (snoozes(thought, ("hour", "tonight", "tomorrow")),))
