"""Links: the address is always kept, and the page is fetched when the owner asks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from third_brain.capture.draft import Draft
from third_brain.conversation import confirmations
from third_brain.conversation.handlers import saving
from third_brain.conversation.media import keeping
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button, Keyboard
from third_brain.documents import LONGEST_TEXT
from third_brain.errors import InvalidInput
from third_brain.models.speech.transcript import LONGEST_MINUTES
from third_brain.store import thoughts
from third_brain.store.unread import Unread
from third_brain.text import counted, excerpt
from third_brain.thought import Origin, Thought, default_title
from third_brain.understanding import acts

if TYPE_CHECKING:
    from third_brain.web.recordings import Recording

_ADDRESS = re.compile(r"""(?:https?://|\bwww\.)(?:[^\s<>()"“”]|\([^\s<>()]*\))+(?<![.,;:!?'’\]])""", re.IGNORECASE)
_MOST_BUTTONS = 3
_SEARCHED_LENGTH = 5000


def addresses_in(text: str) -> list[str]:
    return list(dict.fromkeys(_ADDRESS.findall(text[:_SEARCHED_LENGTH])))


def is_clip_request(text: str) -> bool:
    return text.lower().split(maxsplit=1)[:1] == ["/clip"]


def buttons_for(saved: Sequence[Thought]) -> Keyboard:
    places = [
        (f"clip:{thought.seq_id}.{place}", address)
        for thought in saved
        if "url" not in thought.details and "files" not in thought.details
        for place, address in enumerate(addresses_in(thought.content))
    ]
    if len(places) == 1:
        return ((Button("Save page", places[0][0]),),)
    return tuple(
        (Button(f"Save page: {excerpt(address.split('//')[-1], 32)}", action),)
        for action, address in places[:_MOST_BUTTONS]
    )


def respond(turn: Turn) -> Reply | None:
    """A message that is only addresses, or "/clip ADDRESS"."""
    words = turn.text.split()
    if words and all(map(_ADDRESS.fullmatch, words)):
        return _keep_address(turn, turn.text)
    if not is_clip_request(turn.text):
        return None
    if len(words) == 1:
        return Reply(Kind.UNCLEAR, "Give me the address too, like: /clip https://example.org/article")
    asked = turn.text.split(maxsplit=1)[1]
    address = next(iter(addresses_in(asked)), words[1])
    try:
        return _clip(turn, address, asked.replace(address, "").strip())
    except InvalidInput as error:
        turn.caveats.append(f"I kept the address, but {_failure(error)}")
        return _keep_address(turn, asked)


def clip_saved(turn: Turn, act: acts.Clip) -> Reply:
    source = thoughts.one(turn.core.database, act.seq_id)
    addresses = addresses_in(source.content)[act.place :]
    if not addresses:
        raise InvalidInput(f"#{source.seq_id} no longer holds that link.")
    try:
        return _clip(turn, addresses[0], instead_of=source if source.content == addresses[0] else None)
    except InvalidInput as error:
        return Reply(Kind.UNCLEAR, f"The address stays in #{source.seq_id}, but {_failure(error)}", [source])


def _keep_address(turn: Turn, text: str) -> Reply:
    return saving.file_drafts(turn, [Draft(text=text)], Origin.FORWARDED)


def _clip(turn: Turn, address: str, remark: str = "", instead_of: Thought | None = None) -> Reply:
    """The page becomes a Note of its own, or fills the thought that held nothing but its address."""
    from third_brain.web.clipping import clip

    url = address if "://" in address else f"https://{address}"
    article = clip(url)
    heading, text = "\n".join(filter(None, (remark, article.title, url))), article.text[:LONGEST_TEXT]
    is_unheard, extent = (
        _transcript(article.recording) if article.recording else (False, f"{len(text.split()):,} words")
    )
    summary = f"“{excerpt(article.title or text or url, 120)}”, {extent}"
    details = {"url": url, **Unread(address=url if is_unheard else None, speaker=turn.batch.speaker.name).as_details()}
    title = default_title(remark or article.title)
    if instead_of:
        content = f"{heading}\n\n{text}".strip()
        turn.core.editor.stage(turn.batch, instead_of, content=content, title=title, **details)
        return replace(
            confirmations.changes_reply(turn.batch), text=f"Saved the page in #{instead_of.seq_id}\n{summary}"
        )
    turn.details |= details
    draft = replace(keeping.note(turn, heading, text), title=title)
    reply = saving.file_drafts(turn, [draft], Origin.FORWARDED, quoted=text)
    return replace(reply, text=f"{reply.text}\n{summary}")


def _transcript(recording: "Recording") -> tuple[bool, str]:
    """Whether it is to be transcribed here, and what the owner is told."""
    if recording.transcript:
        return False, f"with a transcript of {counted(len(recording.transcript.split()), 'word')}"
    if (recording.seconds or 0) > LONGEST_MINUTES * 60:
        return False, f"with no transcript: it has no subtitles, and I transcribe at most {LONGEST_MINUTES} minutes."
    if recording.sound is None:
        return False, "with no transcript: its site gives me neither subtitles nor a sound file."
    return (
        True,
        f"which has no subtitles. I'll transcribe it in the background, if it is within {LONGEST_MINUTES} minutes.",
    )


def _failure(error: InvalidInput) -> str:
    return f"I couldn't save the page: {str(error).rstrip('.')}."
