"""The words in kept files: a document's text, and what a vision model or text recognition reads in photos."""

import time
from collections.abc import Sequence

from third_brain import documents
from third_brain.conversation.turn import Turn
from third_brain.delivery.telegram import CHAT_PREFIX
from third_brain.documents import LONGEST_TEXT, MOST_SCANNED_PAGES, PICTURE_TYPES, SECONDS_IN_A_CHAT, TooSlow
from third_brain.errors import InvalidInput, ModelUnavailable
from third_brain.models.language import LARGEST_UPLOAD, Media
from third_brain.models.prompts import render
from third_brain.store import media
from third_brain.store.media import File
from third_brain.store.unread import Unread
from third_brain.text import storable


def title(files: Sequence[File]) -> str:
    return ", ".join(file.name for file in files) or "A file that could not be fetched"


def read_files(turn: Turn, files: Sequence[File]) -> str:
    """Whatever cannot be read is explained in the turn's caveats. What is left for later goes in its details."""
    pictures = [file for file in files if file.mime_type in PICTURE_TYPES]
    seen = _shown_to_model(turn, pictures)
    texts, later = [seen], list[File]()
    deadline = time.monotonic() + SECONDS_IN_A_CHAT  # for an album as a whole
    for file in files:
        seconds = max(deadline - time.monotonic(), 0.001)
        try:
            if file in pictures:
                texts.append("" if seen else _read_picture(turn, file, seconds, later))
            elif documents.is_document(file.name):
                texts.append(_read_document(turn, file, seconds, later))
        except InvalidInput as error:
            turn.caveats.append(f"{error} The file itself is kept.")
    turn.details |= Unread(files=[file.id for file in later], speaker=turn.batch.speaker.name).as_details()
    text = "\n\n".join(filter(None, texts))
    if pictures and not (text or later or turn.text):
        can_edit = turn.entry.chat.startswith(CHAT_PREFIX)  # only Telegram's messages can be edited
        advice = "Edit the message to add a caption" if can_edit else "Edit the thought to describe it"
        turn.caveats.append(f"{advice}, and I can find it by those words.")
    if len(text) > LONGEST_TEXT:
        turn.caveats.append(f"The files are kept whole, but only their first {LONGEST_TEXT:,} characters are searched.")
    return text[:LONGEST_TEXT]


def _read_document(turn: Turn, file: File, seconds: float, later: list[File]) -> str:
    document = documents.read_document(media.read(turn.core.database, file), file.name, seconds)
    if document.scanned:
        later.append(file)
        pages = f"its first {MOST_SCANNED_PAGES} scanned pages" if document.scanned[MOST_SCANNED_PAGES:] else "them"
        turn.caveats.append(f"{file.name} has scanned pages. I'll read {pages} in the background.")
    elif not document.text:
        turn.caveats.append(f"{file.name} is kept, but it holds no text to search.")
    return document.text


def _read_picture(turn: Turn, file: File, seconds: float, later: list[File]) -> str:
    try:
        return documents.read_picture(media.read(turn.core.database, file), file.name, seconds)
    except (TooSlow, ChildProcessError):
        later.append(file)
        turn.caveats.append("I'll finish reading the pictures in the background.")
        return ""


def _shown_to_model(turn: Turn, pictures: Sequence[File]) -> str:
    """What the hosted model sees in them, or "" when they must be read on this machine."""
    model = turn.core.models.language
    if model is None or not 0 < sum(picture.size for picture in pictures) <= LARGEST_UPLOAD:
        return ""
    shown = [Media(media.read(turn.core.database, picture), picture.mime_type) for picture in pictures]
    instructions = render(__package__, "read_pictures.j2", facts=turn.routines.facts.preamble())
    try:
        return storable(model.write(instructions, "", media=shown))
    except ModelUnavailable as error:
        turn.caveats.append(f"{error} I looked for text in the picture on this machine instead.")
        return ""
