"""Words that skip or end a repeat: "skip the bins", "no piano next week", "stop reminding me"."""

import re
from collections.abc import Sequence
from functools import partial

from third_brain.conversation.reading import references
from third_brain.conversation.reply import Reply
from third_brain.conversation.routine_requests import timing
from third_brain.conversation.routine_requests.pointing import (
    act_on,
    pointed_at,
    reminding,
    request,
    target_in,
)
from third_brain.conversation.turn import Turn
from third_brain.dates import find_period
from third_brain.thought import Thought

_NONE_THEN = request(r"(?:there's )?no (?P<rest>.+?)")
_SKIP = request(r"skip\b ?(?P<rest>.*?)")
_STOP = (
    request(r"(?:stop|quit|don't keep|no more) (?P<what>reminding me|reminders|repeating)\b ?(?P<rest>.*?)"),
    request(r"(?:don't|do not) (?P<what>remind me|repeat)\b ?(?P<rest>.*?)(?: ?(?:again|any ?more))?"),
    request(r"(?:stop|end|turn off) (?P<rest>.+?) (?:from )?(?P<what>reminders?|repeat|repeating)"),
    request(r"(?:stop|end|turn off) (?:the |that |this )?(?P<what>reminders?|repeat)\b ?(?P<rest>.*?)"),
    request(r"(?P<what>stop)\b ?(?!(?:by|at|in|off|for|to|on)\b)(?P<rest>.*?)"),
)


def respond(turn: Turn, words: str) -> Reply | None:
    if found := _SKIP.fullmatch(words):
        return _skip(turn, found["rest"])
    if (found := _NONE_THEN.fullmatch(words)) and (reply := _skip_named(turn, found["rest"])):
        return reply
    found = next(filter(None, (pattern.fullmatch(words) for pattern in _STOP)), None)
    return _stop(turn, found["rest"], found["what"].lower()) if found else None


def _skip(turn: Turn, rest: str) -> Reply | None:
    period = find_period(rest, turn.now, turn.core.config.date_order, looks_back=False)
    target = target_in(period.rest if period else rest)
    is_pointing = references.is_reference(target)
    found = pointed_at(turn, target) if is_pointing else [it for it in reminding(turn, target) if it.repeat]

    def skip(targets: Sequence[Thought]) -> Reply:
        if period:
            return timing.skip_days(turn, targets[0], period.first, period.last)
        return timing.skip_next(turn, targets[0], even_if_reminded=not re.search(r"\bnext\b", rest, re.IGNORECASE))

    return act_on(turn, found, skip, is_named=True) if found or is_pointing else None


def _skip_named(turn: Turn, rest: str) -> Reply | None:
    """ "No piano next week" skips a repeat that it names, and is otherwise a remark."""
    period = find_period(rest, turn.now, turn.core.config.date_order, looks_back=False)
    return _skip(turn, rest) if period and not references.is_reference(target_in(period.rest)) else None


def _stop(turn: Turn, rest: str, what: str) -> Reply | None:
    target = target_in(rest)
    is_pointing = references.is_reference(target)
    found = pointed_at(turn, target) if is_pointing else reminding(turn, target)
    if what == "stop" and not is_pointing:
        found = [thought for thought in found if thought.repeat]
    if not what.startswith("remind") and not any(thought.repeat or thought.remind_at for thought in found):
        return None  # "Stop repeating myself in meetings"
    if what == "stop" and not rest and turn.memory and (turn.memory[-1].reply or {}).get("offer"):
        return None  # it answers a question
    return act_on(turn, found, partial(timing.stop, turn), is_named=not is_pointing)
