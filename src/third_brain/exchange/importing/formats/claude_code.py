"""A Claude Code transcript."""

from pathlib import PurePosixPath

from third_brain.errors import InvalidInput
from third_brain.exchange import transcripts
from third_brain.exchange.importing import chats, json_values
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Skip
from third_brain.exchange.importing.written_dates import WrittenDates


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
    project = transcripts.project_of(str(folder), context.config) if folder else None
    fields = {"domain": project.domain, "topics": list(project.topics)} if project else {}
    heading = title or (f"Claude Code in {PurePosixPath(str(folder)).name}" if folder else None)
    yield chats.as_record("Claude Code", session, heading, None, turns, **fields)
