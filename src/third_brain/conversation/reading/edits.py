"""The grammar of changes: "mark #1 as done", "move the dentist to Friday", "I bought the milk"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from third_brain.config import Config
from third_brain.conversation.reading import verbs
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.references import is_reference
from third_brain.dates import find_when
from third_brain.thought import Status, Type

LONGEST_REQUEST = 300

_STATUS_WORDS = {
    Status.DONE: r"(?:all )?done|complete|completed|finished|closed|sorted|paid|bought|sent|fixed|handled|off",
    Status.CANCELLED: r"cancell?ed|called off|dropped|no longer needed|not needed(?: any ?more)?",
    Status.NEW: r"new|open|not done(?: yet)?|undone|to ?do again|approved",
    Status.REVIEW: r"(?:in |for )?review",
    Status.RETIRED: r"retired|obsolete|outdated",
}
_STATUS_VERBS = {
    Status.DONE: r"complete|finish|close|done(?: with)?|finished|(?:tick|check|cross|scratch|strike) (?:off|out)",
    Status.CANCELLED: r"cancel|delete|remove|erase|discard|scrap|drop|clear|forget(?: about)?|get rid of|never ?mind",
    Status.NEW: r"re-?open|approve|restore|keep",
    Status.RETIRED: r"retire",
}
_POLITE = re.compile(
    r"^(?:(?:please|pls|ok|okay|oh|oops|no|sorry|actually|and|also|hey|now|just|then"
    r"|(?:can|could|would|will) you|i(?:'d| would) like (?:you )?to|i want you to|let's)\b[,! ]*)+"
    r"|(?:[, ]+(?:please|pls|thanks|thank you|instead|now|already))*[.!?✅ ]*$",
    re.IGNORECASE,
)
_LIST = r"(?: (?:from|off|off of|on|in) (?:my|the|our) [\w' -]{0,25}?(?:list|calendar|schedule|agenda|reminders|tasks|to-?dos?)s?)?"
_FIELD = r"(?:due date|date|deadline|time|status|domain|type|category)"
_MOVE = (
    r"(?:mark|set|change|move|switch|put|make|file|reschedule|postpone|push|shift|delay|defer|bump|bring|turn|update)"
)
_MOVED = r"(?:moved|rescheduled|postponed|pushed|shifted|changed|delayed|brought forward)(?: back)?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.DOTALL)


_REWORD = (
    _pattern(r"(?:rename|reword|rewrite|retitle) (?P<target>.+?) (?:to|as):? (?P<value>.+)"),
    _pattern(
        r"(?:change|set|edit|update) the (?:text|wording|content|title) (?:of|on|for) (?P<target>.+?) to:? (?P<value>.+)"
    ),
    _pattern(r"(?:(?:change|edit|update) )?(?P<target>.+?) (?:to|should) (?:say|read):? (?P<value>.+)"),
    _pattern(r"(?:edit|update|correct) (?P<target>#\d+)(?::| to) (?P<value>.+)"),
    _pattern(r"change (?P<target>#\d+) to (?P<value>\S+ .+)"),
)
_UNDATE = _pattern(
    r"(?:(?:clear|remove|drop|delete) (?:the |its )?|no )(?:due date|date|deadline)(?: (?:on|of|for|from) (?P<target>.+))?"
)
_SET = _pattern(rf"{_MOVE} (?:back )?(?:(?:the |its )?{_FIELD} (?:(?:on|of|for) )?)?(?P<rest>.+)")
_JOINT = _pattern(
    r"(?:'s|:|,)? (?:(?:back |forward |over )?(?:to|as|into|until|till|for|under|is|are|should be|->|→) )?"
)
_MOVED_STATEMENT = _pattern(
    rf"(?P<target>.+?)(?:'s| (?:is|was|has|got|has been|have been|is being))? (?:{_MOVED} (?:to|until|till)|is now) (?P<value>.+)"
)
_I_MOVED = _pattern(rf"(?:(?:i|we|they)(?:'ve| have)? )?{_MOVED} (?P<target>.+?) (?:to|until|till) (?P<value>.+)")
_STATE_STATEMENT = _pattern(r"(?P<target>.+?)(?:'s|:|,| -| (?:is|are|was|were|got|has been|have been))? (?P<value>" + "|".join(
    _STATUS_WORDS[status] for status in (Status.DONE, Status.CANCELLED)
) + ")")  # fmt: skip
_NO_NEED = _pattern(
    r"(?:i |we )?(?:no longer need|don'?t need|do not need|no need)(?: to| for)? (?P<target>.+?)(?: any ?more)?"
)
_REPORT = _pattern(
    r"(?:(?:i|we)(?:'ve| have|'m| am)? )?(?:(?:just|already|finally) )*(?P<verb>[a-z]+) (?:(?:up|off|out|with) )?"
    r"(?P<target>.+?)(?: (?:today|yesterday|earlier|this (?:morning|afternoon|evening)|last night|just now))?"
)


def parse_edit(text: str, now: datetime, config: Config) -> Edit | None:
    """The change that these words would be, if they are one. "Cancel the gym" parses; it may still be a new task."""
    if len(text) > LONGEST_REQUEST:
        return None
    request = _POLITE.sub("", " ".join(text.replace("’", "'").split()))
    return next(_Grammar(now, config).readings(request), None) if request else None


def parse_value(words: str, now: datetime, config: Config) -> Edit | None:
    """A bare new value, such as "Friday" or "work", as a change to "it"."""
    return _Grammar(now, config).value("it", _POLITE.sub("", words)) if len(words) <= LONGEST_REQUEST else None


class _Grammar:
    def __init__(self, now: datetime, config: Config) -> None:
        self._now = now
        self._config = config

    def readings(self, request: str) -> Iterator[Edit]:
        """Every way to read the request, most exact first."""
        if found := _UNDATE.fullmatch(request):
            yield Edit(target=found["target"] or "it", date_phrase="")
        if found := _SET.fullmatch(request):
            yield from self._target_then_value(found["rest"])
        yield from (edit for edit in self._target_then_value(request) if is_reference(edit.target))
        for pattern in _REWORD:
            if (found := pattern.fullmatch(request)) and (pattern is not _REWORD[2] or is_reference(found["target"])):
                yield Edit(target=found["target"], content=found["value"].strip('"“”'))
        yield from self._verb_then_target(request)
        yield from self._statements(request)

    def value(self, target: str, words: str) -> Edit | None:
        """Labels and a date, in any mix: "done", "a work task", "next Monday", "work and due Friday"."""
        edit = Edit(target=target)
        words = re.sub(r",? not (?!done|needed)\S.*", "", words.strip(), flags=re.IGNORECASE)
        if when := find_when(words, self._now, self._config.date_order):
            edit, words = replace(edit, date_phrase=words), when.rest
        labels = {
            **{pattern: {"status": status.value} for status, pattern in _STATUS_WORDS.items() if status == Status.NEW},
            **{re.escape(domain): {"domain": domain} for domain in self._config.domains},
            **{f"{kind}s?": {"type": kind.value} for kind in Type},
            **{pattern: {"status": status.value} for status, pattern in _STATUS_WORDS.items()},
            "personal|private": {"domain": "Home"},
            "to-?do": {"type": Type.TASK.value},
        }
        for pattern, label in labels.items():
            words, count = re.subn(rf"(?<!\w)(?:{pattern})(?!\w)", "", words, count=1, flags=re.IGNORECASE)
            edit = replace(edit, **label) if count else edit  # type: ignore[arg-type]
        glue = (
            r"(?:\b(?:an?|the|and|it|it's|is|due|for|to|on|at|by|one|thing|item|related|actually|really|just)\b|[ ,-])*"
        )
        return edit if edit != Edit(target=target) and re.fullmatch(glue, words, re.IGNORECASE) else None

    def _target_then_value(self, words: str) -> Iterator[Edit]:
        """Splits at a joining word ("to", "as") come before splits at a mere space."""
        joints = sorted(_JOINT.finditer(words), key=lambda joint: len(joint[0]) == 1)
        for joint in joints:
            target = re.sub(rf"(?:'s)? {_FIELD}$", "", words[: joint.start()], flags=re.IGNORECASE)
            if (edit := self.value(target, words[joint.end() :])) and (
                len(joint[0]) > 1 or is_reference(target) or edit.status
            ):
                yield edit
        if (found := re.match(r"(?i)(?:to|until) ", words)) and (edit := self.value("it", words[found.end() :])):
            yield edit

    def _verb_then_target(self, request: str) -> Iterator[Edit]:
        for status, verb in _STATUS_VERBS.items():
            if found := re.fullmatch(rf"(?:{verb}):? (?P<target>.+?){_LIST}", request, re.IGNORECASE):
                is_report = request.lower().startswith(("done", "finished"))
                if is_reference(found["target"]) or not request.lower().startswith("keep"):
                    yield Edit(target=found["target"], status=status.value, is_statement=is_report)
        if found := re.fullmatch(
            r"(tick|check|cross|scratch|take) (.+?) off(?:(?: of)? (?:my|the) .+)?", request, re.I
        ):
            status = Status.CANCELLED if found[1].lower() == "take" else Status.DONE
            yield Edit(target=found[2], status=status.value)

    def _statements(self, request: str) -> Iterator[Edit]:
        for pattern in (_I_MOVED, _MOVED_STATEMENT):
            found = pattern.fullmatch(request)
            if found and (edit := self.value(found["target"], found["value"])) and edit.date_phrase:
                yield replace(edit, is_statement=True)
        if (found := _STATE_STATEMENT.fullmatch(request)) and found["value"].lower() != "off":
            if edit := self.value(found["target"], found["value"]):
                yield replace(edit, is_statement=True)
        if found := _NO_NEED.fullmatch(request):
            yield Edit(target=found["target"], status=Status.CANCELLED.value, is_statement=True)
        if (found := _REPORT.fullmatch(request)) and (verb := verbs.plain_form(found["verb"])):
            is_imperative = verb == found["verb"].lower() and not verb.endswith("ed") and found.start("verb") == 0
            if not is_imperative:
                status = Status.CANCELLED if verb in ("cancelled", "canceled") else Status.DONE
                yield Edit(target=found["target"], status=status.value, is_statement=True, verb=verb)
