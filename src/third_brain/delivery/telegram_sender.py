"""Turning the outbox's Telegram rows into Bot API calls."""

import time
from collections.abc import Mapping
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters

from third_brain.delivery.bot_api import BotApi
from third_brain.delivery.courier import SendFailed
from third_brain.delivery.floods import pause_before_sending
from third_brain.delivery.notice import keyboard_from_json
from third_brain.errors import InvalidInput
from third_brain.store import media
from third_brain.store.database import Database
from third_brain.store.outbox import Outgoing

_LONGEST_ACTION = 64
_MOST_BUTTONS = 100
_MOST_UPLOADS = 6
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)  # or Telegram would fetch every address that a reply quotes


class TelegramSender:
    """Text is sent with no parse mode, so no markup in it can be misread or refused."""

    def __init__(self, api: BotApi, database: Database) -> None:
        self._api = api
        self._database = database

    def __call__(self, outgoing: Outgoing) -> str | None:
        chat, body = int(outgoing.recipient), outgoing.body
        time.sleep(pause_before_sending(outgoing.recent_sends, self._api.seconds_between_messages))
        if "file" in body:
            return self._send_file(chat, media.File(**body["file"]), outgoing.attempts)
        if "replaces" in body:
            return self._replace(chat, body)
        return self._send_text(chat, body)

    def _send_text(self, chat: int, body: Mapping[str, Any]) -> str:
        asked = body.get("reply_to")
        sent = self._api.call(
            lambda bot: bot.send_message(
                chat,
                body["text"],
                reply_markup=_markup(body),
                disable_notification=body.get("is_silent", False),
                reply_parameters=ReplyParameters(asked, allow_sending_without_reply=True) if asked else None,
                link_preview_options=_NO_PREVIEW,
            ),
            chat,
        )
        return str(sent.message_id)

    def _send_file(self, chat: int, file: media.File, attempts: int) -> str:
        """A file that will not go gives way to an apology, which gets through only if the file was the trouble."""
        try:
            data = media.read(self._database, file)
            return str(self._api.call(lambda bot: bot.send_document(chat, data, filename=file.name), chat).message_id)
        except InvalidInput as gone:
            apology = str(gone)
        except SendFailed as failure:
            if not failure.is_permanent and (failure.retry_after or attempts < _MOST_UPLOADS):
                raise
            apology = f"I couldn't send {file.name} ({failure.reason}). It is still kept, and the dashboard has it."
        return self._send_text(chat, {"text": apology})

    def _replace(self, chat: int, body: Mapping[str, Any]) -> str | None:
        """Change a sent message's buttons, and its text if one is given."""
        place = {"chat_id": chat, "message_id": body["replaces"], "reply_markup": _markup(body)}
        text = body.get("text")
        try:
            if text:
                self._api.call(lambda bot: bot.edit_message_text(text, link_preview_options=_NO_PREVIEW, **place), chat)
            else:
                self._api.call(lambda bot: bot.edit_message_reply_markup(**place), chat)
        except SendFailed as failure:
            if not failure.is_permanent:
                raise
            if text and "not modified" not in failure.reason:
                return self._send_text(chat, body)
        return str(body["replaces"]) if text else None


def _markup(body: Mapping[str, Any]) -> InlineKeyboardMarkup | None:
    """Buttons that Telegram would refuse are left out, sooner than lose the message with them."""
    rows, room = [], _MOST_BUTTONS
    for row in keyboard_from_json(body.get("buttons", [])):
        fitting = [button for button in row if len(button.action.encode()) <= _LONGEST_ACTION][:room]
        room -= len(fitting)
        if fitting:
            rows.append([InlineKeyboardButton(button.label, callback_data=button.action) for button in fitting])
    return InlineKeyboardMarkup(rows) if rows else None
