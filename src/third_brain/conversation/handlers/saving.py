"""Saving what a message holds, and confirming it."""

from collections.abc import Sequence
from dataclasses import replace

from third_brain.capture.draft import CONFIDENT, Draft
from third_brain.conversation import buttons, confirmations
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput
from third_brain.search.keywords import terms
from third_brain.store import inbox, lessons, media, state, unsaved
from third_brain.thought import ACTIONABLE, Origin, Thought
from third_brain.understanding import acts
from third_brain.understanding.exact import EXPIRED
from third_brain.understanding.situation import LONGEST_READ
from third_brain.understanding.trained.labelling import FOREIGN


def save(turn: Turn, new: Sequence[acts.Save]) -> Reply:
    reply = file_drafts(turn, [act.draft for act in new])
    twins = (_open_twin(turn, thought, act.same_as) for act, thought in zip(new, reply.thoughts, strict=True))
    lines = [f"You already have {confirmations.named(twin)}. Undo if it's the same." for twin in twins if twin]
    return replace(reply, text="\n".join([reply.text, *lines]))


def file_drafts(turn: Turn, drafts: Sequence[Draft], origin: Origin = Origin.SAID, quoted: str = "") -> Reply:
    saved = turn.core.saver.stage(turn.batch, drafts, origin, {"message_id": turn.entry.id, **turn.details}, quoted)
    turn.caveats += [draft.caveat for draft in drafts if draft.caveat and _is_news(turn, draft.caveat)]
    lines = [confirmations.saved_text(saved, turn.now)]
    keyboard = buttons.for_capture(saved, turn.batch.change_set)
    for draft, thought in zip(drafts, saved, strict=True):
        timing = turn.core.saver.timing(draft, turn.now)
        if timing.unread:
            lines.append(confirmations.unread_text(thought, timing.unread, is_reminder=bool(draft.reminder_phrase)))
        if timing.other_day and thought.target_date:
            lines.append("It's past midnight. Which day did you mean?")
            keyboard += buttons.for_either_day(thought, (thought.target_date, timing.other_day), turn.now.date())
    return Reply(Kind.CAPTURED, "\n".join(dict.fromkeys(lines)), saved, keyboard)


def instead(turn: Turn, act: acts.Act, reason: str) -> Reply:
    """For an act that was not carried out. Its words are kept if they may be a thought, or are one act of several."""
    if isinstance(act, acts.Change) and (act.otherwise or turn.has_several_acts):
        saved = file_drafts(turn, [act.otherwise or Draft(text=act.words)])
        return replace(saved, text="\n".join(filter(None, (saved.text, reason))))
    return Reply(Kind.UNCLEAR, reason, buttons=buttons.for_answer(turn.entry.id) if act.words else ())


def keep(turn: Turn, act: acts.Keep) -> Reply:
    """Save a message that was refused, set aside, or taken as a question or a change."""
    database, earlier = turn.core.database, inbox.get(turn.core.database, act.message_id)
    if earlier is None or not earlier.said:
        raise InvalidInput("That message has no words to save." if earlier else EXPIRED)
    if kept := inbox.thoughts_from(database, earlier.id):
        return Reply(Kind.UNCLEAR, f"That is saved already, as #{kept[0].seq_id}.", kept)
    turn.batch.now = turn.core.now(earlier.sent_at)  # its dates count from when it was said
    draft = turn.reader.label(earlier.said, turn.now)
    turn.batch.add(lessons.record_route(turn.batch.actor, earlier.said, "capture"))
    turn.details |= {"message_id": earlier.id, **media.as_details(media.of_message(database, earlier.id))}
    return file_drafts(turn, [replace(draft, confidence=max(draft.confidence, CONFIDENT))])


def refuse(turn: Turn, act: acts.Chatter) -> Reply:
    if not turn.text:
        return Reply(Kind.REJECTED, "Not saved: the message is empty.")
    if act.answer:
        turn.batch.add(unsaved.never_list(turn.entry.id))  # a "thanks" needs no review
    text = act.answer or "Not saved: it has nothing to act on or remember. Say “keep it” to save it anyway."
    return Reply(Kind.REJECTED, text, buttons=buttons.for_refusal(turn.entry.id))


def _is_news(turn: Turn, caveat: str) -> bool:
    """Someone who writes in another language is told only once that it is not read."""
    if caveat != FOREIGN:
        return True
    turn.batch.add(state.put(told_of_english=True))
    return not state.get(turn.core.database, "told_of_english")


def _open_twin(turn: Turn, thought: Thought, same_as: int | None) -> Thought | None:
    words = set(terms(thought.title))
    if thought.type not in ACTIONABLE or not words or len(thought.content) > LONGEST_READ:
        return None  # before the shortlist, which costs a search
    others = (it for it in turn.situation.shortlist if it.is_open and it.type in ACTIONABLE)
    twins = (it for it in others if it.seq_id == same_as or words == set(terms(it.title)))
    return next(twins, None)
