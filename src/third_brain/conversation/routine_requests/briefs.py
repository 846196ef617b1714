"""Asking for the briefing."""

import re

from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.store import thoughts

_COMMAND = re.compile(r"/brief(?:ing)?(?:@\w+)?", re.IGNORECASE)
_IN_WORDS = re.compile(
    r"(?:please )?(?:brief me|(?:(?:show|give|send|what's|what is)(?: me)? )?(?:my |the |today's )?"
    r"(?:morning |daily )?briefing)(?:,? please)?",
    re.IGNORECASE,
)


def respond(turn: Turn, words: str) -> Reply | None:
    """The reply is the digest of all domains. The command also sends the emails."""
    is_command = _COMMAND.fullmatch(words)
    if not (is_command or _IN_WORDS.fullmatch(words)):
        return None
    briefing = turn.routines.briefing
    if is_command:
        turn.batch.add(*briefing.queue_emails(turn.now, f"message-{turn.entry.id}"))
    digest = briefing.digest(turn.now)
    return Reply(Kind.ANSWERED, digest.text, thoughts.get(turn.core.database, digest.seq_ids), digest.buttons)
