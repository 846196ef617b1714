"""Pairing the bot with its owner during setup, whether or not the bot is running."""

from contextlib import closing, suppress

import typer

from third_brain.brain import Brain
from third_brain.delivery.bot_api import BotApi
from third_brain.delivery.courier import SendFailed
from third_brain.interfaces.telegram.access import Access, bot_name
from third_brain.interfaces.telegram.polling import peek
from third_brain.interfaces.telegram.updates import Update


def pair(brain: Brain) -> None:
    access = Access(brain.settings, brain.core.database)
    if not (link := access.pairing_link(bot_name(brain.settings))):
        return
    print(f"\nPairing\nOpen this link on your phone and press Start. It works once, and makes the bot yours:\n{link}")
    with closing(BotApi(brain.settings)) as api, suppress(typer.Abort):
        should_look = typer.confirm("Have you pressed Start?", default=True)
        while should_look:
            if user := _paired_user(access, api):
                print(f"  Paired with Telegram user {user}.")
                return
            should_look = typer.confirm("  Nothing has arrived from that link. Look again?", default=False)
    print("  Not paired yet. The link also works later, while the bot runs.")


def _paired_user(access: Access, api: BotApi) -> int | None:
    if not access.users():  # a running bot would have done it
        try:
            for update in peek(api):
                if "message" in update:
                    access.admits(Update(update))
        except SendFailed as failure:
            print(f"  Cannot use Telegram: {failure.reason}")
    return next(iter(access.users()), None)
