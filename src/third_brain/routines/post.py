"""Getting a digest to the owner by the best channel there is."""

from collections.abc import Callable

from third_brain.core import Core
from third_brain.delivery import email, telegram
from third_brain.delivery.courier import Courier, Revise
from third_brain.routines.digest import Digest
from third_brain.store import outbox
from third_brain.store.database import Call
from third_brain.store.outbox import Grounds
from third_brain.thought import HOME

TERMINAL, AT_TERMINAL = "terminal", "owner"  # a channel, and its one recipient
Show = Callable[[str], object]


def tell(core: Core, key: str, digest: Digest, domain: str = HOME, speaker: str | None = None) -> list[Call]:
    """Queue it once: for Telegram, else for email, else for the terminal.

    Give Work as `domain` only when the whole digest is cleared for work; anything else is for the Home address.
    """
    return (
        by_telegram(core, key, digest, speaker)
        or by_email(core, key, digest, domain)
        or by_email(core, key, digest, HOME)
        or by_terminal(key, digest)
    )


def has_telegram(core: Core) -> bool:
    return telegram.chat_for(core.settings, core.database) is not None


def by_telegram(core: Core, key: str, digest: Digest, speaker: str | None = None) -> list[Call]:
    calls = telegram.tell_owner(core.settings, core.database, key, digest.as_notice(), speaker)
    return outbox.with_grounds(calls, Grounds(speaker, digest.marks))


def by_email(core: Core, key: str, digest: Digest, domain: str) -> list[Call]:
    address = email.address_for(core.settings, domain)
    calls = [email.queue(key, address, digest.as_letter(), digest.seq_ids)] if address else []
    return outbox.with_grounds(calls, Grounds(domain, digest.marks))


def by_terminal(key: str, digest: Digest) -> list[Call]:
    body = {"text": digest.text}
    call = outbox.queue(key=key, channel=TERMINAL, recipient=AT_TERMINAL, body=body, seq_ids=digest.seq_ids)
    return outbox.with_grounds([call], Grounds(None, digest.marks))


def show_waiting(core: Core, show: Show, revise: Revise) -> None:
    """Print what had no other channel. It waits in the outbox until somebody does."""

    def send(outgoing: outbox.Outgoing) -> None:
        show(outgoing.body["text"] + "\n")

    Courier(core.database, {TERMINAL: send}, revise).deliver_waiting()
