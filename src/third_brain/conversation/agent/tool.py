"""What a tool is to a model: a name, a description, checked arguments and a JSON result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import NullableSchema

from third_brain.errors import InvalidInput
from third_brain.masking import mask_secrets
from third_brain.models.provider import ToolSpec
from third_brain.thought import Origin, Thought

_LONGEST_QUOTE = 1200


class _PlainSchema(GenerateJsonSchema):
    """Without titles and unions with null, which cost tokens and confuse small models."""

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return {name: value for name, value in super().default_schema(schema).items() if value is not None}

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


class Tool(BaseModel):
    """A subclass's docstring is the description, its fields are the arguments, and an instance is one call."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    name: ClassVar[str]
    is_read_only: ClassVar[bool] = True

    @classmethod
    def spec(cls) -> ToolSpec:
        schema = cls.model_json_schema(schema_generator=_PlainSchema)
        del schema["title"]
        return ToolSpec(cls.name, " ".join(schema.pop("description").split()), schema)

    @classmethod
    def called_with(cls, arguments: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(arguments)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            raise InvalidInput(f"Wrong arguments for {cls.name}. {'; '.join(faults)}.") from None


@dataclass(frozen=True)
class Outcome:
    data: dict[str, Any]  # for the model
    thoughts: Sequence[Thought] = ()  # those that `data` shows
    caveat: str | None = None  # for the owner, whatever the model makes of it


def quoted(thought: Thought, now: datetime, passage: str | None = None, length: int = _LONGEST_QUOTE) -> dict[str, Any]:
    """A thought as a model sees it. Masking comes before cutting, as part of a key is not recognised."""
    whole = mask_secrets(thought.content)
    is_safe_passage = passage and (whole == thought.content or passage in whole)
    content = (passage if passage and is_safe_passage else whole)[:length]
    extras = {
        "is_excerpt": content != whole,
        "title": thought.has_own_title and mask_secrets(thought.title),
        "list_name": thought.list_name,
        "is_event": thought.is_event,
        "remarks": [mask_secrets(remark) for remark in thought.remarks],
        "items": [{"text": mask_secrets(it.text), "done": it.done} for it in thought.items[:100]],
        "replaces": thought.details.get("replaces"),
        "is_important": thought.is_important,
        "topics": thought.topics,
        "target_date": thought.target_date and thought.target_date.isoformat(),
        "target_time": thought.target_time and f"{thought.target_time:%H:%M}",
        "date_is_default": thought.date_is_default,
        "is_overdue": thought.is_overdue(now.date()),
        "repeat": thought.repeat,
        "origin": thought.origin != Origin.SAID and thought.origin,
    }
    return {
        "seq_id": thought.seq_id,
        "content": content,
        "type": thought.type,
        "domain": thought.domain,
        "status": thought.status,
        "created_at": moment(thought.created_at, now),
        **{name: value for name, value in extras.items() if value},
    }


def moment(at: datetime, now: datetime) -> str:
    """On the owner's clock."""
    return at.astimezone(now.tzinfo).isoformat(timespec="minutes")
