"""Carrying out a plan: each act goes to its handler, and their replies become one."""

from collections.abc import Callable, Sequence
from itertools import chain, groupby
from typing import Any

from third_brain.conversation.handlers import (
    answering,
    changing,
    checklists,
    facts,
    knowledge,
    listing,
    offers,
    others,
    pages,
    saving,
    tallies,
)
from third_brain.conversation.media import calendar, links, sending_back
from third_brain.conversation.media import offers as dated_offers
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput, UnknownThought
from third_brain.understanding import acts
from third_brain.understanding.acts import Act, Plan

# Those of the acts that change thoughts are in edits.py.
_HANDLERS: dict[type[Act], Callable[[Turn, Any], Reply]] = {
    acts.Lookup: answering.look_up,
    acts.Show: answering.show,
    acts.History: answering.past_exchanges,
    acts.List: listing.open_things,
    acts.Agenda: listing.agenda,
    acts.Page: pages.page,
    acts.Tick: checklists.tick,
    acts.Tally: tallies.tally,
    acts.Summary: tallies.summary,
    acts.Article: knowledge.tell_about,
    acts.Decide: knowledge.decide,
    acts.Remember: facts.remember,
    acts.Forget: facts.forget,
    acts.Unforget: facts.bring_back,
    acts.ShowFacts: facts.show,
    acts.SendFile: sending_back.send,
    acts.AddToCalendar: calendar.send,
    acts.Clip: links.clip_saved,
    acts.AddOffered: dated_offers.add_task,
    acts.CloseEvents: changing.close_events,
    acts.Accept: changing.accept,
    acts.Decline: offers.decline,
    acts.Keep: saving.keep,
    acts.Chatter: saving.refuse,
    acts.Undo: others.undo,
    acts.Travel: others.travel,
    acts.Brief: others.brief,
    acts.Help: others.explain,
}
_LEADING_KINDS = (Kind.UPDATED, Kind.CAPTURED, Kind.UNCLEAR, Kind.ANSWERED, Kind.REJECTED)


def carry_out(turn: Turn, plan: Plan) -> Reply:
    turn.is_model_down = plan.caveat is not None
    turn.has_several_acts = len(plan.acts) > 1
    turn.caveats += filter(None, [plan.caveat])
    changes = [act for act in plan.acts if isinstance(act, acts.Change)]
    is_many = sum(len(act.targets) for act in changes if not act.is_choice) > changing.MOST_WITHOUT_ASKING
    replies = []
    # Questions come last, so that they see what the same message changed.
    for is_new, run in groupby(sorted(plan.acts, key=_is_question), lambda act: isinstance(act, acts.Save)):
        if is_new:
            replies.append(saving.save(turn, [act for act in run if isinstance(act, acts.Save)]))
        else:
            replies += [_handle(turn, act, is_many=is_many) for act in run]
    return _as_one(sorted(replies, key=lambda reply: reply.kind != Kind.ANSWERED))


def _handle(turn: Turn, act: Act, *, is_many: bool) -> Reply:
    """An act that cannot be carried out leaves nothing half done, and stops no other."""
    is_edit = turn.message.edit_of is not None  # its earlier words may have been carried out already
    if is_edit and isinstance(act, acts.Undo | acts.Accept):
        return Reply(Kind.UNCLEAR, "That was an edit, so nothing changed. Send it as a new message if you mean it.")
    try:
        with turn.batch.all_or_nothing():
            if isinstance(act, acts.Change):
                return changing.change(turn, act, needs_consent=is_many or is_edit)
            return _HANDLERS[type(act)](turn, act)
    except (InvalidInput, UnknownThought) as error:
        return saving.instead(turn, act, f"{error} Nothing changed.")


def _is_question(act: Act) -> bool:
    return isinstance(act, acts.Ask)


def _as_one(replies: Sequence[Reply]) -> Reply:
    buttons = list(dict.fromkeys(button for reply in replies for row in reply.buttons for button in row))
    rows = (tuple(buttons.pop(buttons.index(it)) for it in row if it in buttons) for r in replies for row in r.buttons)
    return Reply(
        kind=min((Kind(reply.kind) for reply in replies), key=_LEADING_KINDS.index),
        text="\n".join(reply.text for reply in replies),
        thoughts=list({it.seq_id: it for reply in replies for it in reply.thoughts}.values()),
        buttons=tuple(filter(None, rows)),
        files=tuple(chain.from_iterable(reply.files for reply in replies)),
        offer=offers.joined([reply.offer for reply in replies if reply.offer]),
        days=next((reply.days for reply in replies if reply.days), None),
        offered=[it for reply in replies for it in reply.offered],
        revises=replies[0].revises,
    )
