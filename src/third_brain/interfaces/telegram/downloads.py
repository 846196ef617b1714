"""Bringing a message's files from Telegram into the database."""

from collections import Counter
from collections.abc import Sequence

from telegram import Bot

from third_brain.conversation.worker import Postponed
from third_brain.delivery.bot_api import BotApi
from third_brain.delivery.courier import SendFailed
from third_brain.interfaces.telegram.content import RemoteFile
from third_brain.store import media
from third_brain.store.database import Database

_MOST_TRIES = 7
_PAUSE_WHILE_OFFLINE = 3


class Downloads:
    def __init__(self, database: Database, api: BotApi) -> None:
        self._database = database
        self._api = api
        self._tries: Counter[str] = Counter()

    def keep(self, remote_files: Sequence[RemoteFile]) -> tuple[list[media.File], list[str]]:
        """The kept files, and a sentence about each that cannot be had. Raises Postponed to try again."""
        kept, problems = [], []
        for remote in remote_files:
            try:
                kept.append(media.put(self._database, self._download(remote), remote.name, remote.mime_type))
            except SendFailed as failure:
                if not failure.is_permanent:
                    self._postpone_unless_hopeless(remote, failure)
                is_too_big = "too big" in failure.reason
                reason = "Telegram gives bots no file over 20 MB" if is_too_big else failure.reason.rstrip(".")
                problems.append(f"I couldn't fetch {remote.name}, so it is only in this chat: {reason}.")
        for remote in remote_files:
            del self._tries[remote.file_id]
        return list(dict.fromkeys(kept)), problems

    def _download(self, remote: RemoteFile) -> bytes:
        async def download(bot: Bot) -> bytes:
            return bytes(await (await bot.get_file(remote.file_id)).download_as_bytearray())

        if remote.size > media.LARGEST_FILE:  # only a self-hosted server would hand it over
            raise SendFailed(f"I keep no file over {media.LARGEST_FILE >> 20} MB", is_permanent=True)
        data = self._api.call(download)
        if remote.size and len(data) != remote.size:
            raise SendFailed("Telegram sent only part of it")
        return data

    def _postpone_unless_hopeless(self, remote: RemoteFile, failure: SendFailed) -> None:
        """Tries count only while Telegram answers other calls, so being offline costs no file."""
        try:
            self._api.user_name()
        except SendFailed:
            raise Postponed(failure.reason, _PAUSE_WHILE_OFFLINE) from None
        self._tries[remote.file_id] += 1
        if (tries := self._tries[remote.file_id]) < _MOST_TRIES:
            raise Postponed(failure.reason, failure.retry_after or 2 ** (tries - 2))
