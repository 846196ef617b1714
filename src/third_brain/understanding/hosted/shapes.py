"""The answer asked of the model. The prompt explains each field; little is required, as unused fields cost time."""

from typing import Literal

from pydantic import BaseModel, Field

from third_brain.understanding.acts import Only
from third_brain.understanding.reading import CHANGES, OTHERS


class Labels(BaseModel):
    title: str | None = None
    type: Literal["Task", "Project", "Admin", "Idea", "Note"] | None = None
    domain: str | None = None
    topics: list[str] | None = None
    date: str | None = None
    reminder: str | None = None
    date_words: list[str] | None = None
    happened: str | None = None
    items: list[str] | None = None
    list_name: str | None = None
    is_event: bool | None = None
    is_important: bool | None = None
    is_plain_work: bool | None = None
    vague_because: str | None = None


class _Head(BaseModel):
    act: str = Field(json_schema_extra={"enum": [*OTHERS, *CHANGES]})
    words: str | None = None
    targets: list[int] | None = None


class Step(Labels, _Head):  # in this order the act comes first in the schema, and so in the answer
    is_unsure: bool | None = None
    is_choice: bool | None = None
    is_for_all: bool | None = None
    old: str | None = None
    new: str | None = None
    subject: str | None = None
    only: Only | None = None


class Steps(BaseModel):
    acts: list[Step]
