"""Settling what a notice says, and to whom, when it is sent. An outage may have held it while things changed."""

import re
from datetime import datetime

from third_brain.core import Core
from third_brain.delivery import email, telegram
from third_brain.routines import post, reminders
from third_brain.routines.briefing.morning import Briefing
from third_brain.routines.digest import marks_of
from third_brain.store import changes, outbox, thoughts
from third_brain.store.database import Call
from third_brain.store.outbox import Grounds, Outgoing
from third_brain.thought import Thought

_REMINDER = re.compile(r"reminder:(\d+):([^/]+)")
_BRIEFING = re.compile(r"briefing:(\w+):([^/]+)")


class Reviser:
    """For a Courier. A reminder or briefing without grounds was queued by a version that kept none."""

    def __init__(self, core: Core, briefing: Briefing) -> None:
        self._core = core
        self._briefing = briefing

    def __call__(self, outgoing: Outgoing) -> list[Call] | None:
        if reminder := _REMINDER.match(outgoing.key):
            return self._reminder(outgoing, int(reminder[1]), datetime.fromisoformat(reminder[2]))
        if briefing := _BRIEFING.match(outgoing.key):
            return None if self._stands(outgoing) else self._briefing.queue_again(briefing[1], briefing[2])
        return self._readdressed(outgoing, outgoing.grounds) if outgoing.grounds else None

    def _reminder(self, outgoing: Outgoing, seq_id: int, moment: datetime) -> list[Call] | None:
        found = thoughts.get(self._core.database, [seq_id])
        if not found or not found[0].is_open or self._was_dealt_with(found[0], moment):
            return []
        return None if self._stands(outgoing) else reminders.queue(self._core, found[0], moment, self._core.now())

    def _was_dealt_with(self, thought: Thought, moment: datetime) -> bool:
        """Since it fell due, the owner has snoozed, moved or stopped it, or completed this occurrence."""
        if thought.remind_at == moment:
            return False
        history = changes.history(self._core.database, thought.seq_id)
        put_off = (
            it.before.get("remind_at") for it in history if it.before and it.is_undoable and it.made_at >= moment
        )
        return any(datetime.fromisoformat(was) == moment for was in put_off if was)

    def _stands(self, outgoing: Outgoing) -> bool:
        grounds = outgoing.grounds
        if grounds is None or self._recipient(outgoing, grounds) != outgoing.recipient:
            return False
        return marks_of(thoughts.get(self._core.database, map(int, grounds.marks))) == grounds.marks

    def _readdressed(self, outgoing: Outgoing, grounds: Grounds) -> list[Call] | None:
        """Reviews, heartbeats and reports are of their moment and never go to work, so their words stay."""
        recipient = self._recipient(outgoing, grounds)
        if recipient == outgoing.recipient:
            return None
        channel, recipient = (outgoing.channel, recipient) if recipient else (post.TERMINAL, post.AT_TERMINAL)
        call = outbox.queue(
            key=outgoing.key, channel=channel, recipient=recipient, body=outgoing.body, seq_ids=outgoing.seq_ids
        )
        return outbox.with_grounds([call], grounds)

    def _recipient(self, outgoing: Outgoing, grounds: Grounds) -> str | None:
        """By the settings as they are now."""
        settings = self._core.settings
        if outgoing.channel == email.CHANNEL:
            return email.address_for(settings, grounds.audience or "")
        if outgoing.channel == telegram.CHANNEL:
            chat = telegram.chat_for(settings, self._core.database, grounds.audience)
            return str(chat) if chat else None
        return outgoing.recipient
