"""Getting Chat's messages into the inbox at once, and handled while the page goes on.

A page that waited for a reply could take no keys meanwhile, and of two messages sent then Streamlit would drop one.
"""

import logging
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from streamlit.runtime.uploaded_file_manager import UploadedFile

from third_brain.conversation.message import Message
from third_brain.editing import values
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.store import inbox, media

logger = logging.getLogger(__name__)

_RECORDINGS = {
    **dict.fromkeys((".oga", ".ogg", ".opus"), "audio/ogg"),
    ".mp3": "audio/mpeg",
    ".wav": "audio/wav",
    ".m4a": "audio/mp4",
    ".aac": "audio/aac",
    ".flac": "audio/flac",
}
_PAUSE = 0.2


class Sender:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._thread: threading.Thread | None = None

    @classmethod
    def of(cls, visit: Visit) -> "Sender":
        return visit.keep("sender", lambda: cls(visit))

    def send(self, *messages: Message) -> None:
        now = self._visit.core.now()
        calls = [inbox.receive(key=str(uuid.uuid4()), chat=ACTOR, payload=it, sent_at=now) for it in messages]
        self._visit.database.commit(calls)
        self.keep_working()

    def submit(self, text: str, uploads: Sequence[UploadedFile]) -> None:
        self.send(*self._messages(values.content(text) if text.strip() else "", uploads))

    def keep_working(self) -> None:
        """Also takes up what a restart left waiting."""
        if self._thread is None or not self._thread.is_alive():
            self._thread = threading.Thread(target=self._work, name="chat", daemon=True)
            self._thread.start()

    def _messages(self, text: str, uploads: Sequence[UploadedFile]) -> Iterator[Message]:
        """Each recording is a message, as if spoken. Words are the files' caption, unless they ask something."""
        files = []
        for upload in uploads:
            audio_type = _RECORDINGS.get(PurePath(upload.name).suffix.lower())
            file = media.put(self._visit.database, upload.getvalue(), upload.name, audio_type or upload.type)
            if audio_type:
                yield Message(files=(file,), is_speech=True)
            else:
                files.append(file)
        caption = text if files and not text.endswith("?") else ""
        if files:
            yield Message(text=caption, files=tuple(files))
        if text != caption:
            yield Message(text=text)

    def _work(self) -> None:
        try:
            self._visit.brain.conversation.finish_abandoned()
        except Exception:
            logger.exception("Handling a message failed; it stays in the inbox")
        time.sleep(_PAUSE)  # The page starts another for as long as a message waits.
