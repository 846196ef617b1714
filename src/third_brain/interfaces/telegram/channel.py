"""Between Telegram's updates and the conversation's messages and replies."""

import re
from collections.abc import Sequence
from dataclasses import replace

from third_brain.conversation.media import calendar, links, sending_back
from third_brain.conversation.message import Message
from third_brain.conversation.reply import Kind, Reply
from third_brain.delivery import telegram
from third_brain.delivery.bot_api import BotApi
from third_brain.delivery.notice import Keyboard, Notice
from third_brain.delivery.splitting import LONGEST_MESSAGE, split_text
from third_brain.interfaces.telegram import content, presses
from third_brain.interfaces.telegram.downloads import Downloads
from third_brain.interfaces.telegram.parts import Parts, joined_words
from third_brain.interfaces.telegram.updates import Json, Update
from third_brain.store import inbox, media, outbox
from third_brain.store.database import Call, Database
from third_brain.store.inbox import Entry

_NOTHING_TO_KEEP = (
    "Not saved: I can't keep that kind of message. Words, voice, photos, files, places and contacts work."
)
_NUMBER_OF_A_LINE = re.compile(r"^(?:Saved )?#(\d+) ", re.MULTILINE)
_BOT_NAME = re.compile(r"^(/\w+)@\w+")


class TelegramChannel:
    def __init__(self, database: Database, api: BotApi) -> None:
        self._database = database
        self._parts = Parts(database)
        self._downloads = Downloads(database, api)

    def read(self, entry: Entry) -> Message:
        update = Update(entry.payload)
        if update.press:
            is_repeat = presses.is_second_tap(entry, inbox.by_ref(self._database, entry.chat, update.ref))
            return Message(action=presses.action_of(entry), is_repeat=is_repeat)
        if not update.is_edit:
            return self._with_files(entry, self._parts.gather(entry))
        original = self._parts.original(entry.chat, update.message)
        if original is None or not original.payload:
            return replace(self._with_files(entry, [update.message]), edit_of=original.id if original else None)
        before = self._parts.as_they_stand(original)
        after = [update.message if it["message_id"] == update.message_id else it for it in before]
        if _file_ids(after) != _file_ids(before):
            return self._with_files(entry, after)
        if joined_words(after) == joined_words(before):  # as when a link's preview arrives
            return Message(is_repeat=True)
        return replace(self._without_files(entry, after), edit_of=original.id)

    def answer(self, entry: Entry, reply: Reply) -> list[Call]:
        update, key = Update(entry.payload), f"reply:{entry.lease}"
        seq_ids = tuple(thought.seq_id for thought in reply.thoughts)
        is_silent = reply.kind in (Kind.CAPTURED, Kind.UPDATED)
        notice = Notice(text=reply.text, buttons=_buttons(reply), seq_ids=seq_ids, is_silent=is_silent)
        if update.press and reply.revises and len(list(split_text(reply.text))) > 1:  # its buttons are on its last part
            return [telegram.queue_new_buttons(key, update.chat, update.message_id, notice.buttons)]
        if update.press and (reply.revises or presses.turns_the_page(presses.action_of(entry))):
            return [telegram.queue_replacement(key, update.chat, update.message_id, notice)]
        calls = telegram.queue_notice(key, update.chat, notice, reply_to=None if update.press else update.message_id)
        for file in filter(None, (media.get(self._database, file_id) for file_id in reply.files)):
            calls.append(telegram.queue_file(f"{key}:{file.id}", update.chat, file, seq_ids))
        if update.press and presses.had_effect(presses.action_of(entry), reply.kind):
            earlier = presses.effective(inbox.by_ref(self._database, entry.chat, update.ref))
            left = presses.remaining(presses.keyboard_of(update.message), [*map(presses.action_of, (*earlier, entry))])
            calls.append(telegram.queue_new_buttons(f"{key}:buttons", update.chat, update.message_id, left))
        return calls

    def _with_files(self, entry: Entry, messages: Sequence[Json]) -> Message:
        message = self._without_files(entry, messages)
        remote = [file for part in messages for file in content.files_in(part)]
        if not remote:
            return message if message.text else replace(message, problems=(_NOTHING_TO_KEEP,), forward=None)
        files, problems = self._downloads.keep(remote)
        is_speech = len(files) == len(remote) == 1 and remote[0].is_speech
        # A caption is never a request, even when its file could not be had.
        is_verbatim = not files and bool(message.text)
        return replace(
            message, files=tuple(files), problems=tuple(problems), is_speech=is_speech, is_verbatim=is_verbatim
        )

    def _without_files(self, entry: Entry, messages: Sequence[Json]) -> Message:
        card, words = content.card_of(messages[0]), _BOT_NAME.sub(r"\1", joined_words(messages))
        return Message(
            text=card or words,
            is_verbatim=bool(card) or len(messages) > 1 or len(words) > LONGEST_MESSAGE,
            forward=content.forward_of(messages[0]),
            about=tuple(self._shown_in(entry, messages[0].get("reply_to_message"))),
        )

    def _shown_in(self, entry: Entry, replied_to: Json | None) -> list[int]:
        if not replied_to:
            return []
        if original := self._parts.original(entry.chat, replied_to):
            return [thought.seq_id for thought in inbox.thoughts_from(self._database, original.id)]
        shown = outbox.thoughts_in(self._database, str(Update(entry.payload).chat), str(replied_to["message_id"]))
        if shown or not replied_to.get("from", {}).get("is_bot"):
            return shown
        # The outbox never learnt the id of a copy that was sent just before a crash.
        return [int(number) for number in _NUMBER_OF_A_LINE.findall(replied_to.get("text", ""))]


def _buttons(reply: Reply) -> Keyboard:
    if reply.kind == Kind.CAPTURED:
        return reply.buttons + links.buttons_for(reply.thoughts) + calendar.buttons_for(reply.thoughts)
    if reply.files or reply.kind not in (Kind.ANSWERED, Kind.UPDATED):
        return reply.buttons
    files = sending_back.buttons_for(reply.thoughts) if reply.kind == Kind.ANSWERED or reply.revises else ()
    return files + reply.buttons + (() if reply.thoughts[1:] else calendar.buttons_for(reply.thoughts))


def _file_ids(messages: Sequence[Json]) -> list[str]:
    return [file.unique_id for message in messages for file in content.files_in(message)]
