"""Claude Code's transcripts, as the importer and the hooks both read them."""

import re
from dataclasses import dataclass
from typing import Any

_NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_ECHO = re.compile(r"\s*(?:<(?:command-|local-command-|bash-|task-notification|ide_)|\[Request interrupted)")
_COMMAND = re.compile(
    r"<command-name>([^<]*)</command-name>\s*(?:<command-message>[^<]*</command-message>\s*)?<command-args>([^<]+)<"
)
_REMINDER = re.compile(r"<system-reminder>.*?(?:</system-reminder>|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Step:
    """One line of the main conversation."""

    is_owners: bool
    text: str  # what was said; "" for a line that only carries tool calls or their results
    blocks: list[dict[str, Any]]


def step_of(event: object) -> Step | None:
    """None for bookkeeping, subagents' work and lines of an unknown shape."""
    if not isinstance(event, dict) or event.get("type") not in ("user", "assistant"):
        return None
    if any(event.get(flag) for flag in _NOT_SAID) or not isinstance(event.get("message"), dict):
        return None
    content = event["message"].get("content")
    listed = content if isinstance(content, list) else [{"type": "text", "text": content}]
    blocks = [block for block in listed if isinstance(block, dict)]
    texts = (
        _said(block["text"]) for block in blocks if block.get("type") == "text" and isinstance(block.get("text"), str)
    )
    return Step(event["type"] == "user", "\n\n".join(filter(None, texts)), blocks)


def _said(text: str) -> str:
    if _ECHO.match(text):
        command = _COMMAND.search(text)  # the words typed after a slash command are the owner's request
        return f"{command[1]} {command[2]}".strip() if command and command[2].strip() else ""
    return _REMINDER.sub("", text).strip()
