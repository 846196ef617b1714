"""The grammar of changes: "mark #1 as done", "move the dentist to Friday", "swimming is cancelled"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial

from third_brain.config import Config
from third_brain.conversation.reading.new_values import read_values
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.references import describes_a_thought, is_reference
from third_brain.conversation.reading.reports import reports
from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.thought import Status

LONGEST_REQUEST = 300

_ReadValues = Callable[[str, str], Edit | None]

_OPENING = (
    r"(?i)^(?:(?:please|pls|ok|okay|oh|oops|no(?! need| longer| date| due| deadline)|sorry|actually|and|also|hey|now"
    r"|just|then|so|right(?=,)|well|um+|wait(?=,| it| that)|ye[sp]|yeah"
    r"|(?:can|could|would|will) you|i(?:'d| would) like you to|i want you to|let's)\b[,! ]*)+"
)
_EMOJI = "\u2600-\u27bf\ufe0f\U0001f300-\U0001faff"
_COURTESY = r"please|pls|thanks|thank you|instead|now|already|by the way|btw|though|actually"
_CLOSING = rf"(?i)(?:[, ]+(?:{_COURTESY}))*[.!? {_EMOJI}]*$"
_FIELD = r"(?:due date|date|deadline|time|status|domain|type|category)"
_ON_A_LIST = (
    r"(?: (?:from|off|off of|on|in) (?:my|the|our) [\w' -]{0,25}?(?:list|calendar|schedule|agenda|reminder|task|do)s?)?"
)

_UNDATE = (
    r"(?:(?:clear|remove|drop|delete) (?:the |its )?|no )(?:due date|date|deadline)"
    r"(?: (?:on|of|for|from) (?P<target>.+))?"
)
_SET = (
    r"(?P<verb>mark|set|change|move|switch|put|make|file|reschedule|postpone|push|shift|delay|defer|bump|turn|update)"
    rf" (?:back )?(?:(?:the |its )?{_FIELD} (?:(?:on|of|for) )?)?(?P<rest>.+)"
)
_PUTTING_OFF = ("move", "push", "shift", "bump", "change", "reschedule", "postpone", "delay")
_JOINT = r"(?i)(?:'s|:|,)? (?:(?:back |forward |over )?(to|as|into|until|till|under|for|at|is|are|should be|->|→) )?"
_REWORDINGS = (
    r"(?:rename|reword|retitle) (?P<target>.{1,99}?) (?:to|as):? (?P<words>.+)",
    r"(?:change|set|edit|update) the (?:text|wording|content) (?:of|on|for) (?P<target>.{1,99}?) to:? (?P<words>.+)",
    r"(?:(?:change|edit|update) )?(?P<target>#\d+|it|that) (?:to|should) (?:say|read):? (?P<words>.+)",
    r"(?:edit|rewrite|correct) (?P<target>#\d+)(?::| to| as) (?P<words>.+)",
)
_STATUS_VERBS = {
    r"complete|finish|close|(?:tick|check|cross|scratch|strike|mark) off|cross out": Status.DONE,
    r"cancel|delete|remove|erase|discard|scrap|drop|clear|forget(?: about)?|get rid of|never ?mind": Status.CANCELLED,
    r"re-?open|approve|restore": Status.NEW,
    r"retire": Status.RETIRED,
}
_SPLIT_VERBS = {
    r"(?:tick|check|cross|scratch|mark) (?P<target>.+?) off(?:(?: of)? (?:my|the) .+)?": Status.DONE,
    r"take (?P<target>.+?) off(?: of)? (?:my|the) [\w' -]*(?:list|calendar|schedule)": Status.CANCELLED,
    r"keep (?P<target>#\d+)": Status.NEW,
}
_MOVED = r"(?:moved|rescheduled|postponed|pushed|shifted|changed|delayed|brought forward)(?: back)?"
_MOVES = (
    rf"(?:(?:i|we|they)(?:'ve| have)? )?{_MOVED} (?P<target>.+?) (?:to|until|till) (?P<words>.+)",
    rf"(?P<target>.+?)(?:'s| (?:is|was|has|got|has been|have been))? (?:{_MOVED} (?:to|until|till)|is now)"
    r" (?P<words>.+)",
    r"(?P<target>.+?)(?:'ll| will| can| is going to)?(?: (?:have|has) to)? wait (?:until|till?|for) (?P<words>.+)",
)
_RELABELLED = r"(?P<target>(?:the|that|my) .+?) (?:is|was)(?: for)? (?!(?:at )?home$)(?P<words>.+)"
_STATE = (
    r"(?!get |have |need )(?P<target>.+?)(?:'s|:|,| -| (?:is|are|was|were|got|has been|have been))?"
    r" (?P<words>(?:all )?done|completed?|sorted|handled|no longer needed|not needed(?: any ?more)?)"
)
_STATED_STATUSES = {
    r"(?:i'm |we're )?(?:done(?: with|:)?|finished(?: with|:)) (?P<target>.+)": Status.DONE,
    r"(?:i |we )?(?:no longer|don'?t|do not|no) need(?: to| for)? (?P<target>.+?)(?: any ?more)?": Status.CANCELLED,
}
_REASON = r"(?i)^((?:forget|never ?mind|scrap) [^,]+), .+"


def parse_edit(text: str, now: datetime, config: Config) -> Edit | None:
    """The change that these words would be, if they are one. "Cancel the gym" parses; it may still be a new task."""
    if len(text) > LONGEST_REQUEST:
        return _rewording(text)
    opened = re.sub(_OPENING, "", " ".join(text.replace("’", "'").split()))
    request = re.sub(_REASON, r"\1", bare(opened))
    return _rewording(opened) or next(_readings(request, partial(read_values, now=now, config=config)), None)


def parse_value(words: str, now: datetime, config: Config) -> Edit | None:
    """A bare new value, such as "Friday" or "work", as a change to "it"."""
    if len(words) > LONGEST_REQUEST:
        return None
    return read_values("it", bare(words), now, config)


def bare(words: str) -> str:
    """Without the "ok" before them and the "thanks!" after."""
    return re.sub(_CLOSING, "", re.sub(_OPENING, "", with_apostrophes(words)))


def _match(pattern: str, words: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, words, re.IGNORECASE | re.DOTALL)


def _rewording(request: str) -> Edit | None:
    for pattern in _REWORDINGS:
        if found := _match(pattern, request):
            return Edit(target=found["target"], content=found["words"].strip('"“”'))
    return None


def _readings(request: str, values: _ReadValues) -> Iterator[Edit]:
    """Every way to read the request, most exact first."""
    if found := _match(_UNDATE, request):
        yield Edit(target=found["target"] or "it", date_phrase="")
    if found := _match(_SET, request):
        yield from _settings(found["verb"].lower(), found["rest"], values)
    for target, _, words in _splits(request):
        if is_reference(target) and (edit := values(target, words)):
            yield edit
    if found := _match(r"change (#\d+) to (\S+ .+)", request):
        yield Edit(target=found[1], content=found[2].strip('"“”'))
    orders = {rf"(?:{verb}):? (?P<target>.+?){_ON_A_LIST}": status for verb, status in _STATUS_VERBS.items()}
    yield from _status_changes(_SPLIT_VERBS | orders, request, is_statement=False)
    yield from _statements(request, values)


def _splits(words: str) -> Iterator[tuple[str, str | None, str]]:
    """(target, joining word, value) at each joining word, then at each mere space, longest reference first."""
    joints = list(re.finditer(_JOINT, words))
    for joint in (*(it for it in joints if it[1]), *(it for it in reversed(joints) if not it[1])):
        target = re.sub(rf"(?i)(?:'s)? {_FIELD}$", "", words[: joint.start()])
        yield target, joint[1] and joint[1].lower(), words[joint.start(1) if joint[1] == "at" else joint.end() :]


def _settings(verb: str, rest: str, values: _ReadValues) -> Iterator[Edit]:
    if (found := _match(r"(?:to|until|as) (.+)", rest)) and (edit := values("it", found[1])):
        yield edit
    for target, joint, words in _splits(rest):
        # "Make a cake for Friday" and "put the bins out for Monday" are errands.
        is_moving = verb in ("reschedule", "postpone") or describes_a_thought(target)
        is_joined = joint is not None and (joint not in ("for", "at") or is_moving)
        is_described = (is_joined or verb == "mark") and not _match(r"(?:an?|some) .+", target)
        if (is_reference(target) or is_described) and (edit := values(target, words)):
            yield edit
        elif is_described and verb in _PUTTING_OFF and joint == "to" and _is_an_hour(words, values):
            yield Edit(target=target, date_phrase=words, is_statement=True)  # "push the vet to 4"


def _is_an_hour(words: str, values: _ReadValues) -> bool:
    return values("it", f"at {words}") == Edit(target="it", date_phrase=f"at {words}")


def _status_changes(patterns: dict[str, Status], request: str, *, is_statement: bool) -> Iterator[Edit]:
    for pattern, status in patterns.items():
        if found := _match(pattern, request):
            yield Edit(target=found["target"], status=status.value, is_statement=is_statement)


def _statements(request: str, values: _ReadValues) -> Iterator[Edit]:
    for pattern in (*_MOVES, _STATE):
        found = _match(pattern, request)
        if found and (edit := values(found["target"], found["words"])) and (edit.date_phrase or edit.status):
            yield replace(edit, is_statement=True)
    found = _match(_RELABELLED, request)
    if found and (edit := values(found["target"], found["words"])) and edit.domain and not edit.date_phrase:
        yield replace(edit, is_statement=True)
    for target, joint, words in _splits(request):
        if joint in ("is", "should be") and describes_a_thought(target) and (edit := values(target, words)):
            yield edit
    yield from _status_changes(_STATED_STATUSES, request, is_statement=True)
    yield from reports(request)
