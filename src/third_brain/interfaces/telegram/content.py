"""What a Telegram message holds: its words, its files and where it came from."""

import mimetypes
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from third_brain.conversation.message import Forward
from third_brain.interfaces.telegram import rich_text
from third_brain.interfaces.telegram.updates import Json

_SPEECH = ("voice", "audio", "video_note")
# The name and type of each kind of file, for when the message gives none. An animation is also a "document".
_FILE_KINDS = {
    "voice": ("voice.ogg", "audio/ogg"),
    "voice_note": ("voice.ogg", "audio/ogg"),
    "audio": ("audio.mp3", "audio/mpeg"),
    "video_note": ("video-note.mp4", "video/mp4"),
    "photo": ("photo.jpg", "image/jpeg"),
    "video": ("video.mp4", "video/mp4"),
    "animation": ("animation.mp4", "video/mp4"),
    "document": ("file", "application/octet-stream"),
}


@dataclass(frozen=True)
class RemoteFile:
    """A file that is still with Telegram."""

    file_id: str
    unique_id: str
    name: str
    mime_type: str
    size: int
    is_speech: bool


def words_of(message: Json) -> str:
    if "rich_message" in message:
        return rich_text.flatten(message["rich_message"])
    if "text" in message:
        return rich_text.with_addresses(message["text"], message.get("entities", ()))
    return rich_text.with_addresses(message.get("caption", ""), message.get("caption_entities", ()))


def card_of(message: Json) -> str:
    """A place, contact, poll or checklist in words; "" for any other message."""
    lines: Sequence[str | None] = ()
    if venue := message.get("venue"):
        lines = (f"Place: {venue['title']}", venue.get("address"), _map_link(venue["location"]))
    elif place := message.get("location"):
        lines = (f"Location: {place['latitude']}, {place['longitude']}", _map_link(place))
    elif contact := message.get("contact"):
        lines = (f"Contact: {_name(contact)}", contact["phone_number"], *_more_of_vcard(contact.get("vcard", "")))
    elif poll := message.get("poll"):
        lines = (f"Poll: {poll['question']}", *(f"- {option['text']}" for option in poll["options"]))
    elif checklist := message.get("checklist"):
        lines = (checklist["title"], *(f"- {task['text']}" for task in checklist["tasks"]))
    return "\n".join(filter(None, lines))


def files_in(message: Json) -> list[RemoteFile]:
    holders = (message, *rich_text.blocks_in(message.get("rich_message", {})))
    kinds = ((holder, next((kind for kind in _FILE_KINDS if holder.get(kind)), None)) for holder in holders)
    return [_remote_file(kind, holder[kind], may_be_speech=holder is message) for holder, kind in kinds if kind]


def forward_of(message: Json) -> Forward | None:
    origin = message.get("forward_origin")
    if not origin:
        return None
    source = origin.get("sender_user") or origin.get("sender_chat") or origin.get("chat") or {}
    sender = _name(source) or origin.get("sender_user_name") or "someone"
    if handle := source.get("username"):
        sender += f" (t.me/{handle}/{origin['message_id']})" if "message_id" in origin else f" (@{handle})"
    is_own = source.get("id") == message["from"]["id"]
    return Forward(sender=sender, written_at=datetime.fromtimestamp(origin["date"], UTC), is_own=is_own)


def _remote_file(kind: str, described: Json | list[Json], *, may_be_speech: bool) -> RemoteFile:
    best = max(described, key=lambda size: size["width"]) if isinstance(described, list) else described
    usual_name, usual_type = _FILE_KINDS[kind]
    mime_type = best.get("mime_type") or mimetypes.guess_type(best.get("file_name", ""))[0] or usual_type
    name = best.get("file_name") or usual_name
    if "." not in name:
        name += mimetypes.guess_extension(mime_type) or ""
    is_speech = may_be_speech and (kind in _SPEECH or mime_type.startswith("audio/"))
    return RemoteFile(best["file_id"], best["file_unique_id"], name, mime_type, best.get("file_size", 0), is_speech)


def _name(source: Json) -> str:
    return " ".join(filter(None, map(source.get, ("title", "first_name", "last_name"))))


def _map_link(place: Json) -> str:
    return f"https://www.openstreetmap.org/?mlat={place['latitude']}&mlon={place['longitude']}"


def _more_of_vcard(vcard: str) -> list[str]:
    fields = (line.partition(":") for line in vcard.splitlines())
    wanted = ("TEL", "EMAIL", "ADR", "ORG", "TITLE", "URL", "BDAY", "NOTE")
    return [" ".join(value.replace(";", " ").split()) for name, _, value in fields if any(it in name for it in wanted)]
