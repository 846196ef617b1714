"""What the assistants' exports share: a conversation becomes one thought, with its secrets masked."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from third_brain.exchange.importing.record import NothingToKeep, Record, paragraphs
from third_brain.masking import mask_secrets

OWNER = "Me"


@dataclass(frozen=True)
class Turn:
    speaker: str
    text: str
    at: datetime | None


def as_record(
    assistant: str, chat_id: object, title: object, began_at: datetime | None, turns: Iterable[Turn], **fields: object
) -> Record:
    spoken = [turn for turn in turns if turn.text.strip()]
    if not spoken:
        raise NothingToKeep("The conversation has no text.")
    times = [turn.at for turn in spoken if turn.at]
    began_at = began_at or min(times, default=None)
    heading = mask_secrets(str(title or "").strip())
    said = (
        f"{speaker}: {paragraphs(*(mask_secrets(turn.text) for turn in run))}"
        for speaker, run in groupby(spoken, lambda turn: turn.speaker)
    )
    return Record(
        content=paragraphs(heading, *said),
        fields={**fields, "title": heading} if heading else fields,
        created_at=began_at,
        edited_at=max(times, default=None),
        source_id=str(chat_id) if chat_id else None,
        alias=f"{assistant} {chat_id} {began_at.timestamp()}" if chat_id and began_at else None,
    )


def branch(nodes: Mapping[Any, Any], leaf: object, parent_of: Callable[[Any], object]) -> list[Any]:
    """The nodes from the root down to `leaf`: the conversation as it was last shown, without abandoned edits."""
    path: dict[object, Any] = {}
    while leaf in nodes and leaf not in path:
        path[leaf] = nodes[leaf]
        leaf = parent_of(nodes[leaf])
    return list(reversed(path.values()))
