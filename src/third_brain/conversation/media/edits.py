"""An edited message changes the thoughts that it made."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from third_brain.capture.draft import Draft
from third_brain.conversation import confirmations
from third_brain.conversation.handlers import saving
from third_brain.conversation.media import contents, keeping, links
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.editing.editor import field_of
from third_brain.store import changes, inbox, media
from third_brain.store.inbox import Entry
from third_brain.thought import Origin, Status, Thought

_TIMING = (
    *("target_date", "date_is_default", "target_time", "remind_at", "repeat", "is_event"),
    *("planned_reminders", "reminder_zone", "repeat_usual", "dated_by"),
)
_LABELS = ("type", "domain", "is_cleared_for_work", "topics", "confidence", "status", "list_name", "is_important")


def respond(turn: Turn, original_id: int) -> Reply | None:
    """None when the message made no thought, or fetched a page, so that its new words are read afresh."""
    turn.details["message_id"] = original_id
    made = [it for it in inbox.thoughts_from(turn.core.database, original_id) if it.status != Status.CANCELLED]
    original = inbox.get(turn.core.database, original_id)
    if original is None or links.is_clip_request(turn.text) or (made and "url" in made[0].details):
        return None
    if not made and not _repeats_deleted_words(turn, original):
        return None
    added: list[Draft] = []
    if not made:
        added = _read_again(turn, made, original)
    elif media.files_of(made[0]):
        _change_caption(turn, made[0])
    elif turn.text and made[0].origin == Origin.FORWARDED:
        turn.core.editor.stage(turn.batch, made[0], content=turn.text)
    elif turn.text:
        added = _read_again(turn, made, original)
    changed = confirmations.changes_reply(turn.batch)
    if not added:
        return changed if turn.batch.originals else Reply(Kind.ANSWERED, "", made)
    saved = saving.file_drafts(turn, added)
    return replace(saved, text=f"{changed.text}\n{saved.text}".strip(), thoughts=changed.thoughts + saved.thoughts)


def _change_caption(turn: Turn, thought: Thought) -> None:
    title = contents.title(media.files_of(thought))
    rest = thought.content.removeprefix(thought.details.get("caption") or title).strip()
    fields: dict[str, Any] = {"content": f"{turn.text}\n\n{rest}".strip() or title, "caption": turn.text}
    if turn.text:
        read = _fields(turn, turn.reader.label(turn.text, turn.now), quoted=rest)
        fields["title"] = read["title"]
        if _states_another_date(thought, read):
            fields |= {name: read[name] for name in _TIMING}
        if thought.status == Status.REVIEW and thought.details.get("reason") == keeping.NO_WORDS:
            fields |= {name: read[name] for name in (*_LABELS, *_TIMING)} | {"status": Status.NEW.value}
    turn.core.editor.stage(turn.batch, thought, **fields)


def _read_again(turn: Turn, made: Sequence[Thought], original: Entry) -> list[Draft]:
    """Reword each thought with the draft most like it, and return the drafts that are new."""
    drafts, unmatched = _without_deleted(turn, keeping.drafts_in(turn), original), list(made)
    pairs = [(draft, thought) for draft in drafts for thought in made]
    for draft, thought in sorted(pairs, key=lambda pair: -_likeness(pair[0].text, pair[1].content)):
        if draft in drafts and thought in unmatched:
            drafts.remove(draft)
            unmatched.remove(thought)
            _reword(turn, thought, draft)
    for thought in unmatched:
        if thought.is_open:
            turn.core.editor.stage(turn.batch, thought, status=Status.CANCELLED.value)
    return drafts


def _repeats_deleted_words(turn: Turn, original: Entry) -> bool:
    if original.payload or turn.message.files or not turn.text:
        return False
    drafts = keeping.drafts_in(turn)
    return _without_deleted(turn, drafts, original) != drafts


def _without_deleted(turn: Turn, drafts: Sequence[Draft], original: Entry) -> list[Draft]:
    """The chat still shows a line whose thought was deleted for good, so every edit brings it again."""
    deleted = inbox.deleted_from(turn.core.database, original.id, [draft.text.strip() for draft in drafts])
    return [draft for draft in drafts if draft.text.strip() not in deleted]


def _reword(turn: Turn, thought: Thought, draft: Draft) -> None:
    """What the owner set by hand stands, unless the new words state another date."""
    read = _fields(turn, draft)
    names = ["content"]
    if read["content"] != thought.content:
        history = changes.history(turn.core.database, thought.seq_id)
        by_hand = {name for it in history if it.before is not None and "content" not in it.after for name in it.after}
        by_hand |= {"domain", "is_cleared_for_work"} if by_hand & {"domain", "is_cleared_for_work"} else set()
        ticked = {item.text for item in thought.items if item.done}
        read["items"] = [replace(item, done=item.text in ticked) for item in read["items"]]
        names += ["title", "items", "is_itemised"]
        names += [name for name in _LABELS if name not in by_hand and (name != "status" or thought.is_open)]
    if _states_another_date(thought, read):
        names += _TIMING
    turn.core.editor.stage(turn.batch, thought, **{name: read[name] for name in names})


def _fields(turn: Turn, draft: Draft, quoted: str = "") -> dict[str, Any]:
    if draft.caveat and draft.caveat not in turn.caveats:
        turn.caveats.append(draft.caveat)
    read = turn.core.saver.thought(draft, turn.now, quoted)
    return {name: field_of(read, name) for name in ("content", "title", "items", "is_itemised", *_LABELS, *_TIMING)}


def _states_another_date(thought: Thought, read: dict[str, Any]) -> bool:
    """Than its words did before, whatever date it was given since."""
    before, after = thought.details.get("dated_by"), read["dated_by"]
    if before and after:
        return bool(before["words"] != after["words"] and before["as"] != after["as"])
    return bool(before or (after and not all(words in thought.content for words in after["words"])))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower().split(), other.lower().split()).ratio()
