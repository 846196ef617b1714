"""The words in kept files: a document's text, and what a vision model reads in photos."""

import time
from collections.abc import Sequence

from third_brain.conversation.turn import Turn
from third_brain.documents import LONGEST_TEXT, SECONDS_IN_A_CHAT, is_document, read_document
from third_brain.errors import InvalidInput, ModelUnavailable
from third_brain.models.language import LARGEST_UPLOAD, Media
from third_brain.models.prompts import render
from third_brain.store import media
from third_brain.store.media import File
from third_brain.text import storable

_PICTURE_TYPES = ("image/jpeg", "image/png", "image/webp")


def title(files: Sequence[File]) -> str:
    return ", ".join(file.name for file in files) or "A file that could not be fetched"


def read_files(turn: Turn, files: Sequence[File]) -> str:
    """Whatever cannot be read is explained in the turn's caveats."""
    pictures = [file for file in files if file.mime_type in _PICTURE_TYPES]
    texts = [_read_pictures(turn, pictures)] if pictures else []
    deadline = time.monotonic() + SECONDS_IN_A_CHAT  # for an album as a whole
    texts += [
        _read_document(turn, file, max(deadline - time.monotonic(), 0.001)) for file in files if is_document(file.name)
    ]
    text = "\n\n".join(filter(None, texts))
    if len(text) > LONGEST_TEXT:
        turn.caveats.append(f"The files are kept whole, but only their first {LONGEST_TEXT:,} characters are searched.")
    return text[:LONGEST_TEXT]


def _read_document(turn: Turn, file: File, seconds: float) -> str:
    try:
        text = read_document(media.read(turn.core.database, file), file.name, seconds)
    except InvalidInput as error:
        turn.caveats.append(f"{error} The file itself is kept.")
        return ""
    if not text:
        turn.caveats.append(f"{file.name} is kept, but it holds no text to search. Is it a scan?")
    return text


def _read_pictures(turn: Turn, pictures: Sequence[File]) -> str:
    model = turn.core.models.language
    if model is None:
        if not turn.text:
            turn.caveats.append("Edit the message to add a caption, and I can find it by those words.")
        return ""
    if sum(picture.size for picture in pictures) > LARGEST_UPLOAD:
        turn.caveats.append(f"Pictures of over {LARGEST_UPLOAD // 10**6} MB in all are kept, but not read.")
        return ""
    shown = [Media(media.read(turn.core.database, picture), picture.mime_type) for picture in pictures]
    instructions = render(__package__, "read_pictures.j2", facts=turn.routines.facts.preamble())
    try:
        return storable(model.write(instructions, "", media=shown))
    except ModelUnavailable as error:
        turn.caveats.append(f"{error} The picture is kept, but I couldn't read it.")
        return ""
