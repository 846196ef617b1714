"""The hosted services that the keys and config.json name, and which of them does what."""

import threading
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from third_brain.config import DEFAULT_GEMINI_MODEL, EmbedderChoice, LanguageModels
from third_brain.models.provider import Provider
from third_brain.settings import Settings

Kind = Literal["gemini", "openrouter", "server"]

OPENROUTER_URL = "https://openrouter.ai/api/v1"
# The two SDKs share modules, and importing those from two threads at once can fail.
_IMPORTING = threading.Lock()


@dataclass(frozen=True)
class Account:
    kind: Kind
    name: str  # as the owner reads it
    base_url: str | None
    key_variable: str | None
    key: str | None = field(repr=False)

    @property
    def lacks_key(self) -> bool:
        return self.key_variable is not None and self.key is None

    @property
    def missing_key(self) -> str:
        return f"{self.name} has no key: set {self.key_variable}."

    def model_name(self, configured: str) -> str:
        """One config.json serves Gemini and OpenRouter, which puts the publisher before each name."""
        if self.kind == "openrouter" and configured.startswith("gemini"):
            return f"google/{configured}"
        return configured.removeprefix("google/") if self.kind == "gemini" else configured

    def connect(self) -> Provider:
        with _IMPORTING:
            if self.kind == "gemini":
                from third_brain.models.gemini import Gemini

                return Gemini(self.key or "", self.base_url)
            from third_brain.models.openai_compatible import OpenAICompatible

            # OpenRouter lists its models to anyone, and the SDK wants a key even where the server does not.
            check_path = "/key" if self.kind == "openrouter" else "/models"
            return OpenAICompatible(self.key or "none", self.base_url or "", check_path)


def gemini(settings: Settings) -> Account:
    return _account(settings, "gemini", "Gemini", settings.secret("GOOGLE_GEMINI_BASE_URL"), "GEMINI_API_KEY")


def openrouter(settings: Settings) -> Account:
    base_url = settings.secret("OPENROUTER_BASE_URL") or OPENROUTER_URL
    return _account(settings, "openrouter", "OpenRouter", base_url, "OPENROUTER_API_KEY")


def server(settings: Settings) -> Account | None:
    given = settings.config.model_server
    if given is None:
        return None
    name = f"The model server at {urlsplit(given.base_url).netloc.rpartition('@')[2] or given.base_url}"
    return _account(settings, "server", name, given.base_url, given.api_key_variable)


def for_language(settings: Settings) -> Account | None:
    """The owner's own server if it is not just the embedder, else Gemini, else OpenRouter."""
    config, own = settings.config, server(settings)
    names_a_model = config.llm_models.classification != DEFAULT_GEMINI_MODEL
    only_embeds = config.embedder is not None and config.embedder.provider == "server" and not names_a_model
    if own and not only_embeds:
        return own
    return next((account for account in (gemini(settings), openrouter(settings)) if account.key), None)


def for_embedding(settings: Settings, choice: EmbedderChoice) -> Account | None:
    return openrouter(settings) if choice.provider == "openrouter" else server(settings)


def for_speech(settings: Settings) -> Account | None:
    account = gemini(settings)
    return account if account.key and settings.config.transcription != "local" else None


def model_names(account: Account, settings: Settings) -> LanguageModels:
    """The configured names, unless they are meant for another service, as when Gemini only transcribes."""
    return settings.config.llm_models if account == for_language(settings) else LanguageModels()


def _account(settings: Settings, kind: Kind, name: str, base_url: str | None, key_variable: str | None) -> Account:
    return Account(kind, name, base_url, key_variable, settings.secret(key_variable) if key_variable else None)
