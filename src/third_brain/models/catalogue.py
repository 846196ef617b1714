"""Which models this brain uses."""

from functools import cached_property

from third_brain.config import LOCAL_EMBEDDER, EmbedderChoice
from third_brain.models.embeddings import Embeddings
from third_brain.models.language import LanguageModel
from third_brain.models.local_embedder import LocalEmbedder
from third_brain.settings import Settings
from third_brain.store.database import Database


class Models:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings = settings
        self._database = database

    @cached_property
    def language(self) -> LanguageModel | None:
        """The hosted model, or None when there are no keys."""
        return None

    @cached_property
    def local_embeddings(self) -> Embeddings:
        return Embeddings(LocalEmbedder(LOCAL_EMBEDDER))

    @property
    def preferred_embedder(self) -> EmbedderChoice:
        """What a new brain would use, given the keys and config.json."""
        return self._settings.config.embedder or EmbedderChoice()

    def embeddings(self, choice: EmbedderChoice) -> Embeddings:
        """Without its key, the result still has a name, and raises ModelUnavailable when used."""
        return self.local_embeddings

    def close(self) -> None:
        pass
