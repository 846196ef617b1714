"""Changes that wait for a tap or a "yes". They are stored with the reply that offers them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from third_brain.conversation import buttons
from third_brain.conversation.handlers import saving
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.display import heading, thought_line
from third_brain.errors import InvalidInput
from third_brain.store import inbox, thoughts
from third_brain.text import counted
from third_brain.thought import Thought
from third_brain.understanding import acts
from third_brain.understanding.acts import Change
from third_brain.understanding.exact import EXPIRED

_MOST_SHOWN = 8
# Each completes "Shall I …?".
_VERBS: dict[type[Change], str] = {
    acts.Complete: "complete {}",
    acts.Cancel: "cancel {}",
    acts.Reopen: "reopen {}",
    acts.Move: "move {} to “{when}”",
    acts.Shift: "move {} by “{when}”",
    acts.Undate: "take the date off {}",
    acts.Skip: "skip {}",
    acts.Remind: "remind you of {} “{when}”",
    acts.Snooze: "snooze {}",
    acts.StopReminding: "stop reminding you of {}",
    acts.Amend: "put “{new}” in {}",
    acts.Supersede: "replace {} with this",
    acts.Relabel: "mark {} as {labels}",
    acts.AddItems: "add that to {}",
    acts.TickItems: "tick that off in {}",
    acts.RemoveItems: "take that off {}",
}


@dataclass(frozen=True)
class Taken:
    said_at: datetime
    changes: list[tuple[Change, list[Thought], Thought | None]]  # each with its targets, and the note that held it


def offer(turn: Turn, act: Change, targets: Sequence[Thought]) -> Reply:
    """Words that may be a thought of their own are saved meanwhile."""
    act = replace(act, targets=tuple(it.seq_id for it in targets), is_choice=act.is_choice and len(targets) > 1)
    if lacking := _lacking(act, targets):
        asked = saving.instead(turn, act, lacking)
        return replace(asked, thoughts=asked.thoughts or list(targets[:_MOST_SHOWN]))
    question = _question(turn, act, targets)
    held = saving.file_drafts(turn, [act.otherwise]) if act.otherwise else None
    stored = {
        "kind": type(act).__name__,
        "act": TypeAdapter(type(act)).dump_python(act, mode="json"),
        "marks": [_mark(act, it) for it in targets],
        "held": held and held.thoughts[0].seq_id,
    }
    waiting = {"seq_ids": act.targets, "acts": [stored]}
    if held is None:
        keyboard = question.buttons + (buttons.for_answer(turn.entry.id) if len(targets) == 1 or act.is_choice else ())
        return replace(question, buttons=keyboard, offer=waiting)
    text, keyboard = f"{held.text}\n{question.text}", question.buttons + held.buttons
    return replace(held, text=text, buttons=keyboard, offer=waiting, offered=question.offered)


def joined(offers: Sequence[Mapping[str, Any]]) -> dict[str, Any] | None:
    return {name: [it for offer in offers for it in offer[name]] for name in ("seq_ids", "acts")} if offers else None


def taken_up(turn: Turn, answer: acts.Accept) -> Taken | Reply:
    """What was accepted; or the question again, when "yes" does not say which."""
    database, asked = turn.core.database, inbox.get(turn.core.database, answer.message_id)
    offered = ((asked.reply or {}).get("offer") or {}).get("acts") if asked else None
    if not asked or not offered:
        raise InvalidInput(EXPIRED)
    changes = []
    for stored in offered:
        act = TypeAdapter(getattr(acts, stored["kind"])).validate_python(stored["act"])
        if answer.offer not in (None, _key(act)):
            continue
        marks = dict(zip(act.targets, stored["marks"], strict=True))
        targets = thoughts.get(database, [it for it in act.targets if it in (answer.choice or act.targets)])
        if act.is_choice and not answer.choice:
            if len(offered) == 1:
                return replace(_question(turn, act, targets), offer=asked.reply and asked.reply["offer"])
        elif stale := [it for it in targets if _mark(act, it) != marks[it.seq_id]]:
            raise InvalidInput(f"#{stale[0].seq_id} has changed since I asked.")
        elif targets:
            changes.append((act, targets, next(iter(thoughts.get(database, filter(None, [stored["held"]]))), None)))
    if not changes:
        raise InvalidInput(EXPIRED)
    return Taken(turn.core.now(asked.sent_at), changes)


def decline(turn: Turn, act: acts.Decline) -> Reply:
    return Reply(Kind.ANSWERED, "All right, nothing changed.")


def _question(turn: Turn, act: Change, targets: Sequence[Thought]) -> Reply:
    def asking(what: str) -> str:
        return _VERBS[type(act)].format(what, labels=_labels(act), **vars(act))

    lines = [thought_line(thought, turn.now) for thought in targets[:_MOST_SHOWN]]
    lines += [f"…and {len(targets) - _MOST_SHOWN:,} more."] * (len(targets) > _MOST_SHOWN)
    if act.is_choice:
        lines.insert(0, f"Which one do you mean? I'll {asking('it')}.")
        keyboard = buttons.for_choice(turn.entry.id, _key(act), targets)
    elif len(targets) > 1:
        lines = [f"Shall I {asking(counted(len(targets), 'thought'))}?", *lines, "Say yes or no."]
        keyboard = buttons.for_confirmation(turn.entry.id, _key(act), len(targets))
    else:
        number = targets[0].seq_id
        lines = [f"Shall I {asking(f'#{number} {heading(targets[0])}'.rstrip('.!?'))}?"]
        keyboard = buttons.for_offer(turn.entry.id, _key(act), number)
    return Reply(Kind.UNCLEAR, "\n".join(lines), list(targets), keyboard, offered=list(targets))


def _lacking(act: Change, targets: Sequence[Thought]) -> str | None:
    """The question to ask when the change is not complete enough for a "yes"."""
    what = f"#{targets[0].seq_id} {heading(targets[0])}".rstrip(".!?") if len(targets) == 1 else "it"
    what = "them" if len(targets) > 1 and not act.is_choice else what
    if isinstance(act, acts.Move | acts.Shift | acts.Remind) and not act.when.strip():
        return f"When should I remind you of {what}?" if isinstance(act, acts.Remind) else f"Move {what} to when?"
    return f"How should I label {what}?" if isinstance(act, acts.Relabel) and not _labels(act) else None


def _labels(act: Change) -> str:
    """All are named, because a "yes" to Work clears the thought for work."""
    if not isinstance(act, acts.Relabel):
        return ""
    importance = {True: "important", False: "not important", None: ""}[act.is_important]
    return " and ".join(filter(None, (act.type, act.domain, act.topic and f"about “{act.topic}”", importance)))


def _key(act: Change) -> str:
    """Tells a reply's offers apart, also when they are about one thought."""
    return _digest((type(act).__name__, act.words, act.targets))


def _mark(act: Change, thought: Thought) -> str:
    """Differs once the thought has changed, so that a second tap changes nothing."""
    timing = (thought.target_date, thought.target_time, thought.details.get("repeat_skips"))
    # For other changes, a reminder that has come meanwhile makes no difference.
    reminder = thought.remind_at and thought.remind_at.timestamp() if isinstance(act, acts.Snooze) else None
    return _digest((thought.content, thought.status, thought.items, timing, reminder))


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=6).hexdigest()
