"""Whether a change is made, offered or refused. edits.py says what each one does to a thought."""

from collections.abc import Sequence
from dataclasses import replace

from third_brain.conversation import confirmations
from third_brain.conversation.handlers import edits, listing, offers, saving
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.store import briefing, thoughts
from third_brain.text import excerpt
from third_brain.thought import Status, Thought
from third_brain.understanding import acts, pointers
from third_brain.understanding.acts import SURE, Change

MOST_WITHOUT_ASKING = 5


def change(turn: Turn, act: Change, *, needs_consent: bool = False) -> Reply:
    database = turn.core.database
    targets = listing.every(turn, act.among) if act.among else thoughts.all_of(database, act.targets)
    if not targets:
        return _unmatched(turn, act)
    if act.among:
        return offers.offer(turn, replace(act, among=None, otherwise=None), targets)
    if needs_consent or act.is_choice or act.confidence < SURE:
        is_only_many = not act.is_choice and act.confidence >= SURE
        return offers.offer(turn, replace(act, otherwise=None) if is_only_many else act, targets)
    staged = len(turn.batch.calls)
    reply = apply(turn, act, targets)
    is_idle = len(turn.batch.calls) == staged and not isinstance(act, acts.AddItems)  # that item is listed already
    if is_idle and act.otherwise and not pointers.hashed(act.words):
        return saving.file_drafts(turn, [act.otherwise])  # it changed nothing, so it was a remark
    return reply


def accept(turn: Turn, act: acts.Accept) -> Reply:
    """Its dates count from when it was said, and the note that held its words goes."""
    taken = offers.taken_up(turn, act)
    if isinstance(taken, Reply):
        return taken
    turn.said_at, replies = taken.said_at, []
    for offered, targets, held in taken.changes:
        replies.append(apply(turn, offered, targets))
        if held and held.is_open:
            turn.core.editor.stage_exactly(turn.batch, held, {"status": Status.CANCELLED.value, "remind_at": None})
    shown = [thought for reply in replies for thought in reply.thoughts]
    return replace(replies[-1], text="\n".join(reply.text for reply in replies), thoughts=shown)


def close_events(turn: Turn, act: acts.CloseEvents) -> Reply:
    """Only those that the briefing counted: an old button closes no later ones."""
    passed = briefing.passed_events(turn.core.database, min(act.before, turn.now.date()))
    if single := [event for event in passed if not event.repeat]:
        return apply(turn, acts.Complete(), single)
    return Reply(Kind.ANSWERED, "Those are closed already.")


def apply(turn: Turn, act: Change, targets: Sequence[Thought]) -> Reply:
    outcomes = {it.seq_id: edits.make(turn, act, turn.batch.thoughts.get(it.seq_id, it)) for it in targets}
    return confirmations.changes_reply(turn.batch, targets, outcomes)


def _unmatched(turn: Turn, act: Change) -> Reply:
    """A statement that matches nothing is a thought. An order is asked about."""
    if act.among:
        return Reply(Kind.UNCLEAR, "Nothing is on that list, so nothing changed.")
    if isinstance(act, acts.Complete) and len(act.words.split()) == 1:
        due = listing.every(turn, acts.Selection(period="today"))
        if owed := [it for it in due if it.is_owed]:
            return offers.offer(turn, replace(act, is_choice=True, otherwise=None), owed)
        act = replace(act, otherwise=None)
    if act.otherwise:
        return saving.file_drafts(turn, [act.otherwise])
    reason = f"I couldn't find what “{excerpt(act.words, 60)}” is about, so nothing changed."
    advice = "" if turn.has_several_acts else " Give me its #number, or say “save it” if this is a new thought."
    return saving.instead(turn, act, reason + advice)
