"""Saving forwards, files and pastes whole. Their words are data: nothing in them is taken as a request."""

from dataclasses import replace
from datetime import datetime

from third_brain.capture.draft import CONFIDENT, Draft
from third_brain.conversation.handlers import saving
from third_brain.conversation.media import contents, offers
from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn
from third_brain.store import unread
from third_brain.text import excerpt
from third_brain.thought import Origin, Type
from third_brain.understanding.acts import Save
from third_brain.understanding.situation import Situation

NO_WORDS = "it has no words to find it by"
_LABELLED_LENGTH = 1000


def keep(turn: Turn) -> Reply:
    message = turn.message
    if message.forward and message.forward.is_own and message.text and (message.is_speech or not message.files):
        return _file_as_when_written(turn, message.forward.written_at)
    inside = "" if message.is_speech else contents.read_files(turn, message.files)
    is_caption = bool((message.files or message.problems) and message.text and not message.forward)
    if is_caption:
        draft = turn.reader.label(message.text, turn.now)
        draft = replace(draft, confidence=max(draft.confidence, CONFIDENT), is_caption=True)
    elif message.text or inside or unread.FIELD in turn.details:
        draft = note(turn, message.text or contents.title(message.files), inside)
    else:
        draft = Draft(text=contents.title(message.files), confidence=0, reason=NO_WORDS)
    if message.forward:
        turn.details["forwarded_from"] = message.forward.sender
    theirs = inside if is_caption else f"{message.text}\n{inside}"
    return save(turn, draft, inside, theirs, turn.core.now(message.forward.written_at) if message.forward else turn.now)


def _file_as_when_written(turn: Turn, written_at: datetime) -> Reply:
    turn.batch.now = turn.core.now(written_at)
    return saving.file_drafts(turn, drafts_in(turn))


def drafts_in(turn: Turn) -> list[Draft]:
    """The message as new thoughts. If it asks for anything else, it is one thought."""
    plan = turn.reader.read(Situation(turn.core, turn.text, turn.now, is_alone=True))
    turn.caveats += filter(None, [plan.caveat])
    drafts = [act.draft for act in plan.acts if isinstance(act, Save)]
    return drafts if len(drafts) == len(plan.acts) else [turn.reader.label(turn.text, turn.now)]


def note(turn: Turn, text: str, more: str = "") -> Draft:
    """An undated Note, whose domain and topics come from how the text begins."""
    labels = turn.reader.label(excerpt(f"{text}\n{more}", _LABELLED_LENGTH), turn.now)
    return Draft(
        text=text,
        type=Type.NOTE.value,
        domain=labels.domain,
        topics=labels.topics,
        caveat=labels.caveat,
    )


def save(turn: Turn, draft: Draft, quoted: str, dated_text: str, written_at: datetime) -> Reply:
    """File the draft with the quoted text below it, and offer the dates in `dated_text` as tasks."""
    offered = offers.find(turn, dated_text, written_at)
    turn.details |= offers.as_details(offered)
    sender = turn.details.get("forwarded_from")
    source = f"Forwarded from {sender}." if sender else ""
    reply = saving.file_drafts(turn, [draft], Origin.FORWARDED, quoted="\n\n".join(filter(None, (quoted, source))))
    gist = f"“{excerpt(quoted, 200)}”" if quoted else ""
    reply = replace(reply, text="\n".join(filter(None, (reply.text, gist, source))))
    return offers.add_to(reply, offered, turn.now)
