"""Recordings, which become text and then go the way of any message."""

import mimetypes
from dataclasses import replace

from third_brain.conversation.media import keeping
from third_brain.conversation.message import Message
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import InvalidInput, ModelUnavailable
from third_brain.store import media
from third_brain.store.database import Database
from third_brain.text import excerpt, storable

_LONGEST_SHOWN = 3000


def spoken_message(database: Database, data: bytes, name: str) -> Message:
    """Keep a recording, and return the message to give to `brain.conversation.send`."""
    mime_type = mimetypes.guess_type(name)[0] or "audio/ogg"
    return Message(files=(media.put(database, data, name, mime_type),), is_speech=True)


def transcribe(turn: Turn) -> Reply | None:
    """Put the words in the turn's message. There is a reply only when no words could be had."""
    [recording] = turn.message.files
    data = media.read(turn.core.database, recording)
    try:
        heard = turn.core.models.transcribe(data, recording.mime_type, turn.routines.facts.preamble())
    except (InvalidInput, ModelUnavailable) as error:
        turn.caveats.append(str(error))
        return keeping.keep(turn)
    if heard.caveat:
        turn.caveats.append(heard.caveat)
    if words := storable(heard.text).strip():
        turn.preface.append(f"🎙 “{excerpt(words, _LONGEST_SHOWN)}”")
        turn.message = replace(turn.message, text=f"{turn.text}\n{words}".strip())
        return None
    if turn.text:
        return keeping.keep(turn)
    return Reply(Kind.REJECTED, "Not saved: I heard no speech in that, only silence or noise. Try again, or type it.")
