"""A Claude Code transcript."""

import re
from pathlib import Path

from third_brain.errors import InvalidInput
from third_brain.exchange import transcripts
from third_brain.exchange.importing import chats, json_values
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Skip
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.exchange.projects import project_of

_TOOL_OUTPUT = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}/tool-results/")


def is_tool_output(entry: Entry) -> bool:
    """Long results lie beside their transcript as text files. They are full of secrets, and nobody said them."""
    return not entry.is_root and bool(_TOOL_OUTPUT.search(entry.path))


def read(entry: Entry, context: Context) -> Reading:
    dates = WrittenDates(context)
    turns: list[chats.Turn] = []
    session = folder = title = None
    for place, line in json_values.numbered_lines(entry):
        try:
            event = json_values.parse(line)
        except InvalidInput as error:
            yield Skip(place, str(error))
            continue
        if isinstance(event, dict) and event.get("type") in ("custom-title", "ai-title"):
            title = event.get("customTitle") or event.get("aiTitle")
        elif step := transcripts.step_of(event):
            session, folder = event.get("sessionId") or session, folder or event.get("cwd")
            speaker = chats.OWNER if step.is_owners else "Claude"
            turns.append(chats.Turn(speaker, step.text, dates.moment_or_none(event.get("timestamp"))))
    project = project_of(Path(str(folder)), context.config) if folder else None
    fields = {"domain": project.domain, "topics": project.topics} if project else {}
    heading = title or (f"Claude Code in {Path(str(folder)).name}" if folder else None)
    yield chats.as_record("Claude Code", session, heading, None, turns, **fields)
