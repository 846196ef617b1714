"""An edited message changes the thoughts that it made."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from third_brain.capture.draft import Draft
from third_brain.conversation import confirmations
from third_brain.conversation.handlers import saving
from third_brain.conversation.media import contents, keeping, links, merging
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.editing import clearance
from third_brain.editing.contents import without_items
from third_brain.editing.editor import field_of
from third_brain.store import changes, inbox, media
from third_brain.store.inbox import Entry
from third_brain.thought import Item, Origin, Status, Thought

_TIMING = (
    *("target_date", "date_is_default", "target_time", "remind_at", "repeat", "is_event"),
    *("planned_reminders", "reminder_zone", "repeat_usual", "dated_by"),
)
_LABELS = ("type", "domain", "is_cleared_for_work", "topics", "confidence", "status", "list_name", "is_important")
_WRITTEN = "as_written"  # details of a thought: its line in the message, once that was edited
_EDITED_OUT = "is_edited_out"  # it was cancelled because its line was removed


def respond(turn: Turn, original_id: int) -> Reply | None:
    """None when the message made no thought, or fetched a page, so that its new words are read afresh."""
    turn.details["message_id"] = original_id
    made = [it for it in inbox.thoughts_from(turn.core.database, original_id) if it.status != Status.CANCELLED]
    original = inbox.get(turn.core.database, original_id)
    if original is None or links.is_clip_request(turn.text) or (made and "url" in made[0].details):
        return None
    if not made and not _repeats_dropped_words(turn, original):
        if original.reply and original.reply["kind"] == Kind.UPDATED:
            turn.preface.append("What this message changed before your edit still stands, unless you undid it.")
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
    drafts, unmatched = _without_dropped(turn, keeping.drafts_in(turn), original), list(made)
    written = {thought.seq_id: _as_written(turn, thought) for thought in made}
    pairs = [(draft, thought) for draft in drafts for thought in made]
    for draft, thought in sorted(pairs, key=lambda pair: -_likeness(pair[0].text, written[pair[1].seq_id])):
        if draft in drafts and thought in unmatched:
            drafts.remove(draft)
            unmatched.remove(thought)
            _reword(turn, thought, draft)
    for thought in unmatched:
        if thought.is_open:
            turn.core.editor.stage(turn.batch, thought, status=Status.CANCELLED.value, **{_EDITED_OUT: True})
    return drafts


def _repeats_dropped_words(turn: Turn, original: Entry) -> bool:
    if (original.payload and not _cancelled_lines(turn, original)) or turn.message.files or not turn.text:
        return False
    drafts = keeping.drafts_in(turn)
    return _without_dropped(turn, drafts, original) != drafts


def _without_dropped(turn: Turn, drafts: Sequence[Draft], original: Entry) -> list[Draft]:
    """The chat still shows a line whose thought was cancelled or deleted for good, so every edit brings it again."""
    deleted = inbox.deleted_from(turn.core.database, original.id, [draft.text.strip() for draft in drafts])
    cancelled = _cancelled_lines(turn, original)
    return [draft for draft in drafts if draft.text.strip() not in deleted and _bare(draft.text) not in cancelled]


def _cancelled_lines(turn: Turn, original: Entry) -> set[str]:
    """Not one that an edit removed, which is wanted again if it is put back."""
    lines = [(_bare(_as_written(turn, it)), it) for it in inbox.thoughts_from(turn.core.database, original.id)]
    live = {line for line, it in lines if it.status != Status.CANCELLED}
    return {line for line, it in lines if not it.details.get(_EDITED_OUT)} - live


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _reword(turn: Turn, thought: Thought, draft: Draft) -> None:
    """What the owner has set, added or corrected since stands, unless the edit changes those words or the date."""
    read, written = _fields(turn, draft), _as_written(turn, thought)
    names = []
    if read["content"] != written:
        history = changes.history(turn.core.database, thought.seq_id)
        by_hand = {name for it in history if it.before is not None and "content" not in it.after for name in it.after}
        by_hand |= {"domain", "is_cleared_for_work"} if by_hand & {"domain", "is_cleared_for_work"} else set()
        read |= {_WRITTEN: read["content"], **_with_later_changes(thought, read, written, history)}
        names += ["content", _WRITTEN, "title", "items", "is_itemised"]
        names += [name for name in _LABELS if name not in by_hand and (name != "status" or thought.is_open)]
    if _states_another_date(thought, read):
        names += _TIMING
    turn.core.editor.stage(turn.batch, thought, **{name: read[name] for name in names})


def _with_later_changes(
    thought: Thought, read: dict[str, Any], written: str, history: Sequence[changes.Change]
) -> dict[str, Any]:
    content, texts = merging.words(written, read["content"], thought.content), [it.text for it in read["items"]]
    once = [item["text"] for it in history for item in (it.before or {}).get("items") or ()]
    items = merging.items(texts, thought.items, once, written, content)
    if items and not texts and thought.list_name:  # a purchase with no items is its own first item
        items.insert(0, Item(read["title"]))
    fields: dict[str, Any] = {"content": content, "items": items}
    if content != read["content"]:  # the reader saw only the edit
        fields |= {"title": "", clearance.FIELD: read[clearance.FIELD] and clearance.chooses_work(content)}
    if items and [it.text for it in items] != texts:
        listed = replace(thought, items=items, list_name=read["list_name"] or thought.list_name)
        fields |= {"list_name": listed.list_name, **without_items(listed, ())}  # for a title that names them
    return fields


def _as_written(turn: Turn, thought: Thought) -> str:
    """Its words as they last stood in the message."""
    if written := thought.details.get(_WRITTEN):
        return str(written)
    history = changes.history(turn.core.database, thought.seq_id)
    return next((it.before["content"] for it in history if it.before and "content" in it.before), thought.content)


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
