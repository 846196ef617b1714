"""The shape of config.json. Every key is optional."""

import json
from contextlib import suppress
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from third_brain.errors import SettingsError
from third_brain.regions import date_order_in
from third_brain.thought import HOME, WORK

DEFAULT_GEMINI_MODEL = "gemini-3.5-flash-lite"
DIGESTS = ("telegram", "work", "home")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
LOCAL_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
HOSTED_EMBEDDER = "openai/text-embedding-3-small"


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class LanguageModels(Section):
    rag: str = DEFAULT_GEMINI_MODEL
    classification: str = DEFAULT_GEMINI_MODEL


class ModelServer(Section):
    """An OpenAI-compatible server other than OpenRouter, such as Ollama."""

    base_url: str
    api_key_variable: str | None = None


class EmbedderChoice(Section):
    provider: Literal["local", "openrouter", "server"] = "local"
    model: str = LOCAL_EMBEDDER


class Schedule(Section):
    """Cron expressions in the owner's time zone; null turns a job off."""

    briefing: str | None = "0 6 * * *"
    facts: str | None = "50 5 * * 0"
    dream: str | None = "0 3 * * *"
    backup: str | None = "30 2 * * *"
    weekly_review: str | None = "0 17 * * 0"

    @field_validator("*")
    @classmethod
    def _is_cron(cls, expression: str | None) -> str | None:
        from cronsim import CronSim, CronSimError

        try:
            if expression is not None:
                CronSim(expression, datetime.now(UTC))
        except CronSimError as error:
            raise ValueError(f"{error} in {expression!r}; write a cron expression such as '0 6 * * *'") from None
        return expression


class Heartbeat(Section):
    every_minutes: int = Field(default=120, ge=1)
    active_hours: tuple[time, time] = (time(9), time(21))
    prompt_file: Path | None = None
    model: str | None = None


class AreaWeights(Section):
    graph: float = Field(default=0.70, ge=0)
    density: float = Field(default=0.15, ge=0)
    time: float = Field(default=0.15, ge=0)


class Dream(Section):
    model_requests: int = Field(default=20, ge=0)
    area_weights: AreaWeights = Field(default_factory=AreaWeights)


class Vault(Section):
    folder: Path | None = None
    git_commit: bool = False


class CodeProject(Section):
    domain: str
    topics: tuple[str, ...] = ()


class Config(Section):
    environment: Literal["PROD", "DEV"] = "PROD"
    timezone: ZoneInfo | None = None
    date_order: Literal["MDY", "DMY", "YMD"] = Field(
        default_factory=lambda given: date_order_in(str(zone_or_machines(given.get("timezone"))))
    )
    domains: dict[str, tuple[str, ...]] = Field(default_factory=dict, validate_default=True)
    llm_models: LanguageModels = Field(default_factory=LanguageModels)
    model_server: ModelServer | None = None
    model_timeout_seconds: float = Field(default=10, gt=0)
    embedder: EmbedderChoice | None = None
    transcription: Literal["auto", "local"] = "auto"
    speech_model: str = "openai/whisper-base"
    schedule: Schedule = Field(default_factory=Schedule)
    digest_days: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    heartbeat: Heartbeat | None = None
    backups_kept: int = Field(default=7, ge=1)
    dream: Dream = Field(default_factory=Dream)
    vault: Vault = Field(default_factory=Vault)
    projects: dict[str, CodeProject] = Field(default_factory=dict)

    @field_validator("environment", "date_order", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.strip().upper() if isinstance(value, str) else value

    @field_validator("timezone", mode="before")
    @classmethod
    def _is_zone(cls, name: object) -> object:
        return find_zone(name) if isinstance(name, str) else name

    @field_validator("digest_days")
    @classmethod
    def _are_weekdays(cls, given: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        digests = {name.lower(): tuple(day.strip().lower()[:3] for day in days) for name, days in given.items()}
        for name, days in digests.items():
            if name not in DIGESTS or not set(days) <= set(WEEKDAYS):
                raise ValueError(f"name one of {', '.join(DIGESTS)}, with days among {', '.join(WEEKDAYS)}")
        return digests

    @field_validator("domains")
    @classmethod
    def _with_work_and_home(cls, given: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        usual = {WORK.lower(): WORK, HOME.lower(): HOME}
        named = {usual.get(name.strip().lower(), name.strip()): words for name, words in given.items()}
        return {WORK: (), HOME: (), **named}


def zone_or_machines(zone: ZoneInfo | None) -> ZoneInfo:
    import tzlocal

    return zone or tzlocal.get_localzone()


def find_zone(name: str) -> ZoneInfo:
    """A time zone by its name in any letter case. Raises ValueError."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    for known in available_timezones():
        if known.lower() == name.strip().lower().replace(" ", "_"):
            return ZoneInfo(known)
    raise ValueError(f"{name!r} is not a time zone; write one such as Europe/Berlin")


def read_config(path: Path) -> Config:
    try:
        return Config.model_validate(json.loads(path.read_bytes() or b"{}"))
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"])) or "the top level"
        problem = (
            "no such setting" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        )
        raise SettingsError(f"{path}, at {key}: {problem}. See docs/configuration.md.") from None
    except ValueError as error:
        raise SettingsError(f"{path} is not valid JSON: {error}. Correct it and try again.") from None
