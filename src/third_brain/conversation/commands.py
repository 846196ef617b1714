"""Exact commands, which need no reader: "#7 done", "undo", "yes", "list my open tasks"."""

import re
from dataclasses import replace
from datetime import timedelta

from third_brain.conversation import actions, afterthoughts, changing, listing, slash_commands
from third_brain.conversation.reading import references, verbs
from third_brain.conversation.reading.edits import bare, parse_edit, parse_value
from third_brain.conversation.reading.questions import parse_plain_list
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.reports import reports
from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.conversation.recent import last_button, point_at_last_reminder
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.routine_requests import facts
from third_brain.conversation.targets import find_targets
from third_brain.conversation.turn import Turn
from third_brain.display import thought_line
from third_brain.store import thoughts
from third_brain.thought import ACTIONABLE, OPEN, Filter, Status

_LONGEST_QUOTE = 3500
_UNDO = re.compile(
    r"(?:(?:oops|no|please|sorry),? )*(?:undo|revert|take that back|scratch that|(?:put|bring|change) (?:it|that) back)"
    r"(?: (?:that|it|this|(?:the |my )?last(?: \w+)?))?(?:,? please)?"
)
_HELP = re.compile(
    r"help|what (?:can|do) you do|who are you|how (?:does this|do you) work|how do i (?:use (?:this|you)"
    r"|(?:undo|delete|edit|change|snooze) (?:something|things|an? (?:task|thought|note|reminder)))"
)
_YES = re.compile(
    r"(?:y|yes|yep|yeah|yup|sure|ok|okay|confirm|go ahead|do it|correct|that one)(?:,? (?:please|do it|go ahead))?"
)
_ALL = re.compile(r"(?:yes,? )?(?:all|both)(?: of them)?")
_NO = re.compile(r"(?:n|no|nope|nah|neither|none|never ?mind|cancel|don't|stop)(?:,? thanks| of them)?")
_DONE = re.compile(r"(?:all )?done(?: it| that)?|(?:i )?did (?:it|that)|finished|completed|sorted")
_KEEP = re.compile(r"(?:no,? )?(?:keep|save)(?: (?:it|that|this))?(?: anyway| instead)?")
_SHOW = re.compile(r"(?:(?:show|open|read|what(?:'s| is| was))(?: me)? )?(?P<target>.+)")


def respond(turn: Turn) -> Reply | None:
    words = " ".join(with_apostrophes(turn.text[:200]).lower().split()).rstrip(".!? ")
    if _HELP.fullmatch(words):
        return slash_commands.respond(replace(turn, message=replace(turn.message, text="/help")))
    if _UNDO.fullmatch(words):
        forgotten = last_button(turn, "unforget")
        return facts.bring_back(turn, int(forgotten)) if forgotten else changing.undo(turn)
    answer = _answer_to_last_reply(turn, words) or _show(turn, words) or afterthoughts.respond(turn, words)
    return answer or _change(turn) or _one_verb(turn, bare(words)) or _done_what(turn, bare(words)) or _list(turn)


def _answer_to_last_reply(turn: Turn, words: str) -> Reply | None:
    could_answer = any(pattern.fullmatch(words) for pattern in (_YES, _ALL, _NO, _KEEP))
    if not (could_answer or words.isdecimal() or references.is_reference(words)) or not turn.memory:
        return None
    last = turn.memory[-1]
    if last.reply is None:
        return None
    if _KEEP.fullmatch(words) and last.reply["kind"] != Kind.CAPTURED:
        return actions.keep(turn, last)
    if not last.reply["offer"]:
        return None
    shown = actions.offered(last.reply)
    if last.reply["kind"] == Kind.CAPTURED and not (_NO.fullmatch(words) or words.startswith("y")):
        return None  # "ok" only acknowledges the saving
    if _NO.fullmatch(words):
        return actions.dismiss()
    if _ALL.fullmatch(words) or (_YES.fullmatch(words) and last.reply["offer"]["is_for_all"]):
        return actions.accept_offer(turn, last, None)
    if words.isdecimal() and int(words) in shown:
        return actions.accept_offer(turn, last, [int(words)])
    is_choice = references.numbers_in(words) or references.places_in(words)
    if is_choice and (chosen := find_targets(turn, Edit(target=words)).thoughts):
        return actions.accept_offer(turn, last, [thought.seq_id for thought in chosen])
    candidates = thoughts.get(turn.core.database, shown)
    return changing.ask_first(turn, candidates, last.reply["offer"]["changes"], is_certain=False)


def _show(turn: Turn, words: str) -> Reply | None:
    found = _SHOW.fullmatch(words)
    numbers = references.numbers_in(found["target"]) if found else []
    if not numbers:
        return None
    shown = thoughts.get(turn.core.database, numbers)
    lines = [
        f"{thought_line(thought, turn.now, _LONGEST_QUOTE)}\n{thought.type} · {thought.domain}" for thought in shown
    ]
    return Reply(Kind.ANSWERED, "\n".join(lines) or f"There is no thought #{numbers[0]}.", shown)


def _change(turn: Turn) -> Reply | None:
    if turn.text.rstrip().endswith("?") and not re.match(r"(?i)(?:can|could|would|will) you", turn.text):
        return None
    edit = parse_edit(turn.text, turn.now, turn.core.config)
    if edit and references.is_reference(edit.target):
        if not references.places_in(edit.target):
            point_at_last_reminder(turn)
        # "It's Friday" with nothing to point at is only a remark.
        is_pointing = references.numbers_in(edit.target) or turn.message.about or turn.memory
        return changing.change(turn, edit) if is_pointing else None
    # A bare "Friday" or "work" corrects the message it replies to; a bare "done", also the last reply.
    edit = parse_value(turn.text, turn.now, turn.core.config)
    if edit and edit.status == Status.DONE:
        point_at_last_reminder(turn)
    if edit and (turn.message.about or (edit.status == Status.DONE and find_targets(turn, edit).thoughts)):
        return changing.change(turn, edit)
    return None


def _one_verb(turn: Turn, words: str) -> Reply | None:
    """ "Watered" is about what was just shown, or else the task that says "water"."""
    is_one_verb = words.isalpha() and verbs.is_past(words) and not turn.text.rstrip().endswith("?")
    edit = next(reports(f"{words} it"), None) if is_one_verb else None
    if edit is None:
        return None
    point_at_last_reminder(turn)
    is_telling = not verbs.is_general(words) and edit.status == Status.DONE
    return changing.change(turn, edit) or (changing.change(turn, replace(edit, target=words)) if is_telling else None)


def _done_what(turn: Turn, words: str) -> Reply | None:
    """A "done" that points at nothing is worth no note. It is most likely about something due by today."""
    if not _DONE.fullmatch(words):
        return None
    today = turn.now.date()
    where = Filter(statuses=OPEN, types=ACTIONABLE, due_from=today - timedelta(1), due_to=today, has_stated_date=True)
    if due := list(thoughts.stream(turn.core.database, where)):
        return changing.ask_first(turn, due, {"status": Status.DONE.value}, is_certain=False)
    return changing.change(turn, Edit(target="it", status=Status.DONE.value))


def _list(turn: Turn) -> Reply | None:
    question = parse_plain_list(turn.text, turn.now, turn.core.config)
    return listing.list_thoughts(turn, question) if question else None
