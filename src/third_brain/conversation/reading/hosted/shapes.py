"""The answer asked of the model. The prompt explains each field; little is required, as unused fields cost time."""

from typing import Literal

from pydantic import BaseModel

TypeName = Literal["Task", "Project", "Admin", "Idea", "Note"]


class Part(BaseModel):
    text: str | None = None
    type: TypeName
    domain: str
    topics: list[str]
    confidence: int
    reason: str | None = None
    date_phrase: str | None = None
    date_in_english: str | None = None
    is_event: bool | None = None


class Change(BaseModel):
    target: str
    status: Literal["New", "Review", "Done", "Cancelled"] | None = None
    domain: str | None = None
    type: TypeName | None = None
    content: str | None = None
    date_phrase: str | None = None
    date_in_english: str | None = None
    clears_date: bool | None = None
    is_statement: bool | None = None
    verb: str | None = None
    needs_lookup: bool | None = None


class Understanding(BaseModel):
    route: Literal["capture", "ask", "change", "filler"]
    thoughts: list[Part]
    changes: list[Change]
    reason: str | None = None
