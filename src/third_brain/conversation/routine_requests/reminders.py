"""Words about reminders: "snooze #3", "remind me about it at 4pm", "skip the bins", "stop reminding me"."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from third_brain.conversation import buttons, confirmations
from third_brain.conversation.reading import references
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.recent import just_handled, point_at_last_reminder
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.routine_requests import timing
from third_brain.conversation.targets import find_targets
from third_brain.conversation.turn import Turn
from third_brain.dates import find_lead, find_period, find_when
from third_brain.dates.times import MORNING
from third_brain.display import thought_line
from third_brain.errors import InvalidInput
from third_brain.routines.buttons import snoozes
from third_brain.routines.reminders import snooze_until
from third_brain.search.keywords import terms
from third_brain.store import reminders
from third_brain.text import excerpt
from third_brain.thought import Thought

_MOST_SHOWN = 8


def _request(pattern: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?:please|ok|oh|and|not (?:now|yet)|can you|could you),? )*(?:{pattern})(?:,? please)?", re.IGNORECASE
    )


_NOT_NOW = _request(r"not (?:now|yet)|later")
_A_WHILE = r"(?:\d+|an?|half an|a few|five|ten|twenty) ?(?:more )?(?:m|mins?|minutes?|h|hours?)"
_MORE_TIME = _request(rf"(?:give me |gimme |i need |in )?(?:another )?(?P<rest>{_A_WHILE})(?: more)?")
_NONE_THEN = _request(r"(?:there's )?no (?P<rest>.+?)")
_SNOOZE = _request(r"snooze\b ?(?P<rest>.*?)")
_REMIND = _request(r"remind me (?P<rest>.+?)")
_SKIP = _request(r"skip\b ?(?P<rest>.*?)")
_STOP = (
    _request(r"(?:stop|quit|don't keep|no more) (?P<what>reminding me|reminders|repeating)\b ?(?P<rest>.*?)"),
    _request(r"(?:don't|do not) (?P<what>remind me|repeat)\b ?(?P<rest>.*?)(?: ?(?:again|any ?more))?"),
    _request(r"(?:stop|end|turn off) (?P<rest>.+?) (?:from )?(?P<what>reminders?|repeat|repeating)"),
    _request(r"(?:stop|end|turn off) (?:the |that |this )?(?P<what>reminders?|repeat)\b ?(?P<rest>.*?)"),
    _request(r"(?P<what>stop)\b ?(?!(?:by|at|in|off|for|to|on)\b)(?P<rest>.*?)"),
)
_GLUE = re.compile(
    r"\b(?:about|of|for|on|until|till|again|later|next|one|time|once|reminders?|repeat|occurrence|just)\b"
    r"(?! \d+$)|'s\b",  # without its "for", "#4 for 3" would name two thoughts
    re.IGNORECASE,
)
_BARE_HOUR = re.compile(r"\b(?:until|till|to) (?=\d\d?(?::\d\d)?$)")
_LENGTH = re.compile(r"\b(?:for |by )?(?=(?:\d+|an?|half an|two|three) ?(?:m|mins?|minutes?|h|hours?|days?|weeks?)\b)")


def respond(turn: Turn, words: str) -> Reply | None:
    if _NOT_NOW.fullmatch(words) and point_at_last_reminder(turn):
        return _snooze(turn, "")
    if (found := _MORE_TIME.fullmatch(words)) and point_at_last_reminder(turn):
        return _snooze(turn, found["rest"].replace("more ", ""))
    if found := _SNOOZE.fullmatch(words):
        return _snooze(turn, found["rest"])
    if found := _REMIND.fullmatch(words):
        return _remind(turn, found["rest"])
    if found := _SKIP.fullmatch(words):
        return _skip(turn, found["rest"])
    if (found := _NONE_THEN.fullmatch(words)) and (reply := _skip_named(turn, found["rest"])):
        return reply
    found = next(filter(None, (pattern.fullmatch(words) for pattern in _STOP)), None)
    return _stop(turn, found["rest"], found["what"].lower()) if found else None


def _snooze(turn: Turn, rest: str) -> Reply | None:
    until, target = _snoozed_until(turn, re.sub(r"^(?=\d+$)", "#", rest))
    if references.is_reference(target):
        return _act(turn, _pointed_at(turn, target), lambda found: timing.snooze(turn, found, until))
    if "#" in target:
        raise InvalidInput(f"I can't read “{excerpt(rest, 60)}”. Try “snooze #3 until 4pm”.")
    named = _reminding(turn, target)
    found = find_targets(turn, Edit(target=target, date_phrase="later")) if not named else None
    candidates = named or (found.thoughts if found and found.is_certain else [])
    return _act(turn, candidates, lambda one: timing.snooze(turn, one, until), is_named=True) if candidates else None


def _snoozed_until(turn: Turn, rest: str) -> tuple[datetime, str]:
    """When it ends, in an hour unless said, and the words that name the thought."""
    phrase = _BARE_HOUR.sub("at ", _LENGTH.sub("in ", rest, 1))
    when = find_when(f"remind me {phrase}", turn.now, turn.core.config.date_order)
    if when and when.remind_at:
        return when.remind_at, _target(re.sub(r"\bto\s*$", "", when.rest))
    return snooze_until("hour", turn.now), _target(rest)


def _remind(turn: Turn, rest: str) -> Reply | None:
    """Only for a thought that is pointed at; "remind me about the dentist" is a new one."""
    if (lead := find_lead(rest)) and (reply := _remind_ahead(turn, _target(lead[1]), lead[0])):
        return reply
    when = find_when(f"remind me {rest}", turn.now, turn.core.config.date_order)
    target = _target(when.rest if when else rest)
    is_later = re.search(r"\b(?:later|again)\b", rest, re.IGNORECASE)
    if not references.is_reference(target):
        return None
    if not (when or is_later):
        return _ask_when(turn, _pointed_at(turn, target)[0]) if references.numbers_in(target) else None
    is_bare = not re.search(r"#|\b(?:about|of|again|later)\b", rest, re.IGNORECASE)
    if is_bare and not (point_at_last_reminder(turn) or just_handled(turn)):
        return None
    targets = _pointed_at(turn, target)
    if when and when.repeat and targets:
        fields = {"target_date": when.day, "target_time": when.time, "remind_at": when.remind_at, "repeat": when.repeat}
        changed = [turn.core.editor.stage(turn.batch, timing.must_be_open(thought), **fields) for thought in targets]
        return confirmations.changes_reply(turn.batch, changed)
    until = when.remind_at if when and when.remind_at else snooze_until("hour", turn.now)
    return _act(turn, targets, lambda found: timing.snooze(turn, found, until))


def _remind_ahead(turn: Turn, target: str, lead: timedelta) -> Reply | None:
    is_pointing = references.is_reference(target)
    if not is_pointing and find_when(target, turn.now, turn.core.config.date_order):
        return None  # a new thought, with a date of its own
    point_at_last_reminder(turn)
    shown = find_targets(turn, Edit(target=target, is_statement=True)).thoughts
    coming = [it for it in shown if it.stated_date and it.stated_date >= turn.now.date()]
    found = coming if len(shown) > 1 else shown  # of several answers, only one may lie ahead
    if len(found) != 1:
        return _ask_which(turn, found) if found or is_pointing else None
    day, hour = found[0].stated_date, found[0].target_time or MORNING
    until = datetime.combine(day, hour, turn.now.tzinfo) - lead if day else None
    return timing.snooze(turn, found, until) if until and until > turn.now else _ask_when(turn, found[0])


def _ask_when(turn: Turn, thought: Thought) -> Reply:
    text = f"{thought_line(thought, turn.now, 80)}\nWhen? For example: “remind me about it at 4pm”."
    return Reply(Kind.UNCLEAR, text, [thought], (snoozes(thought, ("hour", "tonight", "tomorrow")),))


def _skip(turn: Turn, rest: str) -> Reply | None:
    period = find_period(rest, turn.now, turn.core.config.date_order, looks_back=False)
    target = _target(period.rest if period else rest)
    is_pointing = references.is_reference(target)
    found = _pointed_at(turn, target) if is_pointing else [it for it in _reminding(turn, target) if it.repeat]

    def skip(targets: Sequence[Thought]) -> Reply:
        if period:
            return timing.skip_days(turn, targets[0], period.first, period.last)
        return timing.skip_next(turn, targets[0], even_if_reminded=not re.search(r"\bnext\b", rest, re.IGNORECASE))

    return _act(turn, found, skip, is_named=True) if found or is_pointing else None


def _skip_named(turn: Turn, rest: str) -> Reply | None:
    """ "No piano next week" skips a repeat that it names, and is otherwise a remark."""
    period = find_period(rest, turn.now, turn.core.config.date_order, looks_back=False)
    return _skip(turn, rest) if period and not references.is_reference(_target(period.rest)) else None


def _stop(turn: Turn, rest: str, what: str) -> Reply | None:
    target = _target(rest)
    is_pointing = references.is_reference(target)
    found = _pointed_at(turn, target) if is_pointing else _reminding(turn, target)
    if not what.startswith("remind") and not any(thought.repeat or thought.remind_at for thought in found):
        return None  # "Stop repeating myself in meetings"
    if what == "stop" and not rest and turn.memory and (turn.memory[-1].reply or {}).get("offer"):
        return None  # it answers a question
    return _act(turn, found, lambda targets: timing.stop(turn, targets), is_named=not is_pointing)


def _act(
    turn: Turn, found: Sequence[Thought], act: Callable[[Sequence[Thought]], Reply], *, is_named: bool = False
) -> Reply:
    """Act on what was pointed at, or on the one thought that a description fits; else ask."""
    if found and (len(found) == 1 or not is_named):
        return act(found)
    return _ask_which(turn, found)


def _ask_which(turn: Turn, found: Sequence[Thought]) -> Reply:
    lines = [thought_line(thought, turn.now, 80) for thought in found[:_MOST_SHOWN]]
    question = "Which one do you mean?" if found else "I couldn't tell which reminder you mean, so nothing changed."
    text = "\n".join([f"{question} Say it again with its #number.", *lines])
    return Reply(Kind.UNCLEAR, text, list(found[:_MOST_SHOWN]), buttons.for_answer(turn.entry.id))


def _target(words: str) -> str:
    """The words that name the thought, or "it"."""
    target = " ".join(_GLUE.sub(" ", re.sub(r"(?i)^\s*remind me\b", "", words)).split()).strip(", ")
    return "it" if target.lower() in ("", "the", "to") else re.sub(r"(?i)^the (?=#)", "", target)


def _pointed_at(turn: Turn, target: str) -> list[Thought]:
    point_at_last_reminder(turn)
    found = find_targets(turn, Edit(target=target))
    return found.thoughts if found.is_certain else []


def _reminding(turn: Turn, description: str) -> list[Thought]:
    wanted = set(terms(description))
    candidates = reminders.that_remind(turn.core.database) if wanted else []
    return [thought for thought in candidates if wanted <= set(terms(thought.content[:1000]))]
