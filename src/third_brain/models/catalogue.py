"""Which models this brain uses. Nothing is loaded or contacted until it is asked for something."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from third_brain.clock import Clock, system_clock
from third_brain.config import HOSTED_EMBEDDER, EmbedderChoice
from third_brain.models import accounts
from third_brain.models.accounts import Account
from third_brain.models.destinations import destinations
from third_brain.models.embeddings import Embedder, Embeddings
from third_brain.models.hosted_embedder import HostedEmbedder
from third_brain.models.language import LanguageModel
from third_brain.models.local_embedder import LocalEmbedder
from third_brain.models.pauses import Pauses
from third_brain.models.service import Service
from third_brain.models.speech.transcript import Transcript
from third_brain.settings import Settings
from third_brain.store import state, usage
from third_brain.store.database import Database

if TYPE_CHECKING:
    from third_brain.models.speech.transcriber import Transcriber


class Models:
    def __init__(self, settings: Settings, database: Database, clock: Clock = system_clock) -> None:
        self._settings = settings
        self._config = settings.config
        self._database = database
        self._clock = clock
        self._services: dict[Account, Service] = {}
        self._embeddings: dict[EmbedderChoice, Embeddings] = {}
        self._bookkeeper = ThreadPoolExecutor(1, "usage")

    @cached_property
    def language(self) -> LanguageModel | None:
        """The hosted model, or None when there are no keys."""
        return self._language_at(accounts.for_language(self._settings))

    @property
    def local_embeddings(self) -> Embeddings:
        return self.embeddings(EmbedderChoice())

    @property
    def preferred_embedder(self) -> EmbedderChoice:
        """What a new brain would use, given the keys and config.json."""
        if self._config.embedder is None and accounts.openrouter(self._settings).key:
            return EmbedderChoice(provider="openrouter", model=HOSTED_EMBEDDER)
        return self._config.embedder or EmbedderChoice()

    def embeddings(self, choice: EmbedderChoice) -> Embeddings:
        """Without its key, the result still has a name, and raises ModelUnavailable when used."""
        known = self._embeddings.get(choice)
        return known or self._embeddings.setdefault(choice, Embeddings(self._embedder(choice)))

    def transcribe(self, data: bytes, mime_type: str, hints: str = "") -> Transcript:
        """The words in a recording; none for silence or noise. `hints` are the owner's facts, for spelling names.

        Raises InvalidInput for what is not sound or is too long, and ModelUnavailable when no engine works.
        """
        return self._transcriber.transcribe(data, mime_type, hints)

    def describe(self) -> list[str]:
        """Where the owner's words go, a line for each job."""
        fixed = state.get(self._database, "embedder")
        return destinations(self._settings, EmbedderChoice(**fixed) if fixed else self.preferred_embedder)

    def close(self) -> None:
        self._bookkeeper.shutdown()
        for service in list(self._services.values()):
            service.close()

    @cached_property
    def _transcriber(self) -> "Transcriber":
        from third_brain.models.speech.transcriber import Transcriber

        return Transcriber(self._language_at(accounts.for_speech(self._settings)), self._config.speech_model)

    def _language_at(self, account: Account | None) -> LanguageModel | None:
        if account is None:
            return None
        names = accounts.model_names(account, self._settings)
        return LanguageModel(self._service(account), names, self._config.model_timeout_seconds)

    def _embedder(self, choice: EmbedderChoice) -> Embedder:
        if choice.provider == "local":
            return LocalEmbedder(choice.model)
        account = accounts.for_embedding(self._settings, choice)
        service = self._service(account) if account else None
        return HostedEmbedder(choice.model, service, self._config.model_timeout_seconds)

    def _service(self, account: Account) -> Service:
        pauses = Pauses(account, self._database, self._clock)
        return self._services.setdefault(account, Service(account, pauses, self._record_usage))

    def _record_usage(self, model: str, tokens: tuple[int, int] | None) -> None:
        """In the background: no reply waits for the count, or fails with it."""
        day = self._clock().astimezone(self._settings.zone).date()
        with suppress(RuntimeError):  # the request outlived the brain
            self._bookkeeper.submit(usage.record, self._database, day, model, tokens)
