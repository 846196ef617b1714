"""Who the bot serves, and pairing it with its first user."""

import secrets
from contextlib import closing

from third_brain.brain import Brain
from third_brain.delivery import telegram
from third_brain.delivery.bot_api import BotApi
from third_brain.delivery.courier import SendFailed
from third_brain.errors import SettingsError
from third_brain.interfaces.telegram.updates import Update
from third_brain.settings import Settings
from third_brain.store import state
from third_brain.store.database import Database


class Access:
    """The users named in the settings; with none named, whoever opened the pairing link."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings = settings
        self._database = database
        self._users = telegram.configured_users(settings)
        self.users()  # known from now on, even while the database is not there to ask

    def users(self) -> list[int]:
        if not self._users and (paired := telegram.paired_user(self._database)):
            self._users = [paired]
        return self._users

    @property
    def owner_chat(self) -> int | None:
        return telegram.configured_chat(self._settings) or next(iter(self._users), None)

    def admits(self, update: Update) -> bool:
        if not update.is_private:
            return False
        if not self.users() and not update.press:
            self._pair_if_invited(update)
        return update.user in self.users()

    def pairing_link(self, bot_name: str) -> str | None:
        """None once somebody is allowed."""
        return None if self.users() else f"https://t.me/{bot_name}?start={self._code()}"

    def _code(self) -> str:
        return str(state.settle(self._database, pairing_code=_new_code())["pairing_code"])

    def _pair_if_invited(self, update: Update) -> None:
        said = ascii(update.message.get("text"))
        if secrets.compare_digest(said, ascii(f"/start {self._code()}")):
            state.settle(self._database, paired_chat=update.user)
            self._database.commit([state.put(pairing_code=_new_code())])


def bot_name(settings: Settings) -> str:
    """The bot's user name, which proves the token. Raises SettingsError."""
    if not telegram.is_set_up(settings):
        raise no_token(settings)
    with closing(BotApi(settings)) as api:
        try:
            return api.user_name()
        except SendFailed as failure:
            raise SettingsError(f"Cannot use Telegram: {failure.reason}") from None


def pairing_link(brain: Brain) -> str | None:
    """A one-time link that makes its opener the owner, once the bot runs; None if somebody is allowed already."""
    return Access(brain.settings, brain.core.database).pairing_link(bot_name(brain.settings))


def no_token(settings: Settings) -> SettingsError:
    return SettingsError(
        f"There is no TELEGRAM_BOT_TOKEN. Get one from @BotFather, then run `third-brain setup` "
        f"or put it in {settings.secrets_file}."
    )


def _new_code() -> str:
    return secrets.token_urlsafe(18)
