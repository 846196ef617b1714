"""The work in hand, as the end of a transcript shows it."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from third_brain.exchange.transcripts import Step, step_of

_TAIL_BYTES = 4_000_000
_EDITING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")


@dataclass
class Work:
    """Each list is oldest first."""

    requests: list[str] = field(default_factory=list)
    answer: str = ""  # to the last request
    files: list[str] = field(default_factory=list)  # edited
    errors: list[str] = field(default_factory=list)
    steps_left: list[str] = field(default_factory=list)


def tail_of(transcript: Path | None) -> str:
    """Its last few megabytes; "" when there is none yet."""
    if transcript is None or not transcript.is_file():
        return ""
    with transcript.open("rb") as file:
        file.seek(max(transcript.stat().st_size - _TAIL_BYTES, 0))
        return file.read().decode(errors="replace")


def work_in(transcript: Path | None) -> Work:
    work = Work()
    for line in tail_of(transcript).split("\n"):
        # The first line may be cut, the last half written, and the layout is not a promised one.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            if step := step_of(json.loads(line)):
                _take(work, step)
    return work


def _take(work: Work, step: Step) -> None:
    if step.text and step.is_owners:
        work.requests.append(step.text)
        work.answer = ""
    elif step.text:
        work.answer = step.text
    for block in step.blocks:
        if block.get("is_error"):
            work.errors.append(_result_text(block["content"]))
        elif block.get("name") in _EDITING_TOOLS:
            work.files.append(str(block["input"].get("file_path") or block["input"]["notebook_path"]))
        elif block.get("name") == "TodoWrite":
            work.steps_left = [str(it["content"]) for it in block["input"]["todos"] if it["status"] != "completed"]


def _result_text(content: Any) -> str:
    text = content if isinstance(content, str) else "\n".join(block.get("text", "") for block in content)
    return text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
