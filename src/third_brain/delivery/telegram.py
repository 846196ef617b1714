"""Sending to Telegram."""

from third_brain.delivery.courier import Sender
from third_brain.delivery.notice import Notice
from third_brain.settings import Settings
from third_brain.store import outbox, state
from third_brain.store.database import Call, Database

CHANNEL = "telegram"


def sender(settings: Settings) -> Sender | None:
    """None when there is no bot token."""
    return None


def tell_owner(settings: Settings, database: Database, key: str, notice: Notice) -> list[Call]:
    """Calls that queue a notice once under this key; none when there is no chat to send it to."""
    chat = settings.secret("TELEGRAM_BOT_CHAT_ID") or state.get(database, "paired_chat")
    if not chat:
        return []
    return [outbox.queue(key=key, channel=CHANNEL, recipient=str(chat), body=notice, seq_ids=notice.seq_ids)]
