"""Recordings, which become text and then go the way of any message."""

import mimetypes

from third_brain.conversation.message import Message
from third_brain.store import media
from third_brain.store.database import Database


def spoken_message(database: Database, data: bytes, name: str) -> Message:
    """Keep a recording, and return the message to give to `brain.conversation.send`."""
    mime_type = mimetypes.guess_type(name)[0] or "audio/ogg"
    return Message(files=(media.put(database, data, name, mime_type),), is_speech=True)
