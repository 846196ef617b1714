"""Queueing messages for Telegram, and who they go to."""

import re
from collections.abc import Sequence
from functools import cache

from third_brain.delivery.courier import Sender
from third_brain.delivery.notice import Keyboard, Notice
from third_brain.delivery.splitting import split_text
from third_brain.errors import SettingsError
from third_brain.settings import Settings
from third_brain.store import outbox, state
from third_brain.store.database import Call, Database
from third_brain.store.media import File

CHANNEL = "telegram"
CHAT_PREFIX = "telegram:"


def is_set_up(settings: Settings) -> bool:
    return settings.secret("TELEGRAM_BOT_TOKEN") is not None


def sender(settings: Settings, database: Database) -> Sender | None:
    """None when there is no bot token. The client loads with the first message."""

    @cache
    def connected() -> Sender:
        from third_brain.delivery.bot_api import BotApi
        from third_brain.delivery.telegram_sender import TelegramSender

        return TelegramSender(BotApi(settings), database)

    return (lambda outgoing: connected()(outgoing)) if is_set_up(settings) else None


def configured_users(settings: Settings) -> list[int]:
    """Who the settings allow. A private chat has its user's id; a group's is negative."""
    chats = _ids(settings, "TELEGRAM_BOT_CHAT_ID")
    return _ids(settings, "ALLOWED_TELEGRAM_USER_IDS") or [chat for chat in chats if chat > 0]


def configured_chat(settings: Settings) -> int | None:
    return next(iter(_ids(settings, "TELEGRAM_BOT_CHAT_ID") or configured_users(settings)), None)


def paired_user(database: Database) -> int | None:
    paired = state.get(database, "paired_chat")
    return int(paired) if paired else None


def other_users_chats(settings: Settings) -> tuple[str, ...]:
    """Those of the allowed users after the first, as the inbox and the history name them."""
    try:
        first, *others = configured_users(settings) or [0]
    except SettingsError:  # it stops the bot, and must not stop the terminal
        return ()
    return tuple(f"{CHAT_PREFIX}{user}" for user in others if user != first)


def chat_for(settings: Settings, database: Database, speaker: str | None = None) -> int | None:
    """Where notices go. Among several users, one that is for a speaker goes to their own chat."""
    if not is_set_up(settings):
        return None
    if speaker and (others := other_users_chats(settings)):
        return int(speaker.removeprefix(CHAT_PREFIX)) if speaker in others else configured_users(settings)[0]
    return configured_chat(settings) or paired_user(database)


def tell_owner(
    settings: Settings, database: Database, key: str, notice: Notice, speaker: str | None = None
) -> list[Call]:
    """Calls that queue a notice once under this key; none when there is no bot, or no chat to send it to."""
    chat = chat_for(settings, database, speaker)
    return queue_notice(key, chat, notice) if chat else []


def queue_notice(key: str, chat: int, notice: Notice, *, reply_to: int | None = None) -> list[Call]:
    """Each part of a long text is a row of its own, so that a retry repeats none that arrived."""
    parts = [part for part in split_text(notice.text) if part.strip()]
    return [
        _queue(
            f"{key}/{number}" if number > 1 else key,
            chat,
            notice.seq_ids,
            text=part,
            buttons=notice.buttons if number == len(parts) else (),
            is_silent=notice.is_silent or number > 1,
            reply_to=reply_to if number == 1 else None,
        )
        for number, part in enumerate(parts, 1)
    ]


def queue_file(key: str, chat: int, file: File, seq_ids: Sequence[int]) -> Call:
    return _queue(key, chat, seq_ids, file=file)


def queue_replacement(key: str, chat: int, message_id: int, notice: Notice) -> Call:
    return _queue(key, chat, notice.seq_ids, replaces=message_id, text=notice.text, buttons=notice.buttons)


def queue_new_buttons(key: str, chat: int, message_id: int, buttons: Keyboard) -> Call:
    return _queue(key, chat, (), replaces=message_id, buttons=buttons)


def _queue(key: str, chat: int, seq_ids: Sequence[int], **body: object) -> Call:
    return outbox.queue(key=key, channel=CHANNEL, recipient=str(chat), body=body, seq_ids=seq_ids)


def _ids(settings: Settings, name: str) -> list[int]:
    try:
        return [int(word) for word in re.findall(r"[^\s,;\[\]]+", settings.secret(name) or "")]
    except ValueError:
        raise SettingsError(
            f"{name} takes Telegram's numbers, such as 123456789, not names. Correct it in {settings.secrets_file}."
        ) from None
