"""Keeping keywords and vectors in step with the thoughts."""

from collections.abc import Sequence
from contextlib import suppress

from third_brain.config import EmbedderChoice
from third_brain.errors import ModelUnavailable
from third_brain.models.catalogue import Models
from third_brain.models.embeddings import Embeddings
from third_brain.search.keywords import terms
from third_brain.store import state, thoughts
from third_brain.store.batch import Batch
from third_brain.store.database import Call, Database
from third_brain.thought import Thought


class Index:
    def __init__(self, database: Database, models: Models) -> None:
        self._database = database
        fixed = state.settle(database, embedder=models.preferred_embedder.model_dump())["embedder"]
        self.embeddings: Embeddings = models.embeddings(EmbedderChoice(**fixed))

    def stage(self, batch: Batch, saved: Sequence[Thought]) -> None:
        """Index thoughts in the commit that saves them. Vectors that cannot be had now are filled in later."""
        batch.add(*map(self._put, saved))

    def catch_up(self) -> None:
        """Index whatever was imported, edited or written by another program."""
        while rows := self._database.read("unindexed_thoughts", lacking_keywords=True, limit=500):
            self._database.commit([self._put(thoughts.from_row(row)) for row in rows])

    def _put(self, thought: Thought) -> Call:
        vector = None
        with suppress(ModelUnavailable):
            vector = self.embeddings.one(thought.content)
        words = sorted(set(terms(thought.content)))
        return Call("put_index", seq_id=thought.seq_id, terms=words, model=self.embeddings.name, embedding=vector)
