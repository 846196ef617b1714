"""Keeping keywords and vectors in step with the thoughts."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile

from third_brain.config import EmbedderChoice
from third_brain.errors import ModelUnavailable
from third_brain.models.catalogue import Models
from third_brain.models.embeddings import Embeddings, Vectors
from third_brain.search import entries
from third_brain.search.filling import KEYWORD_PAGE, VECTOR_PAGE, Progress, write_pages
from third_brain.store import index as stored
from third_brain.store import state
from third_brain.store.batch import Batch
from third_brain.store.database import Call, Database
from third_brain.store.index import Lack, PageSize, Wording
from third_brain.thought import EVERYTHING, Filter, Thought

logger = logging.getLogger(__name__)

# What is done while someone waits.
FEW = PageSize(thoughts=50, bytes=20_000)
_LONGEST_EMBEDDED_AT_ONCE = 100_000
_BULK = 1000


class Index:
    def __init__(self, database: Database, models: Models) -> None:
        self._database = database
        self.models = models
        self._embedder = state.settle(database, embedder=models.preferred_embedder.model_dump())["embedder"]

    @property
    def embedder(self) -> EmbedderChoice:
        """The brain's embedder as last seen. The database refuses the vectors of any other."""
        return EmbedderChoice(**self._embedder)

    @property
    def embeddings(self) -> Embeddings:
        return self.models.embeddings(self.embedder)

    def notice_embedder(self, standing: Mapping[str, str] | None = None) -> Embeddings:
        """Follow a `reembed` or `restore`, also in another process. `standing` spares asking the database."""
        self._embedder = standing or state.settle(self._database, embedder=self._embedder)["embedder"]
        return self.embeddings

    def stage(self, batch: Batch, saved: Sequence[Thought]) -> None:
        """Index thoughts in the commit that saves them. Vectors that cannot be had now are filled in later."""
        wordings = [Wording(thought.seq_id, thought.content, thought.topics) for thought in saved]
        batch.add(stored.put_keywords(entries.of_keywords(wordings)))
        with suppress(ModelUnavailable):
            batch.add(*self._put_promptly(wordings))

    def add_latest_keywords(self) -> None:
        """One page, starting with the latest change."""
        page = stored.take(self._database, "keywords", KEYWORD_PAGE)
        self._database.commit([stored.put_keywords(entries.of_keywords(page))])

    def add_latest_vectors(self) -> int:
        """Those of a few thoughts, starting with the latest change. Returns how many."""
        with suppress(ModelUnavailable):
            return sum(self._database.commit(self._put_promptly(stored.take(self._database, "vectors", FEW))))
        return 0

    def catch_up(self, progress: Progress | None = None) -> int:
        """Index all that was imported, edited or written by another program. Safe to interrupt and to repeat.

        Returns how many thoughts still lack vectors, which is none unless the embedder is unavailable.
        """
        embeddings = self.notice_embedder()
        lacking_keywords = stored.count(self._database, "keywords")
        for _ in self._fill("keywords", KEYWORD_PAGE, lambda page: stored.put_keywords(entries.of_keywords(page))):
            pass
        total = stored.count(self._database, "vectors")
        try:
            self._fill_vectors(embeddings, total, progress or (lambda *_: None))
        except ModelUnavailable as error:
            logger.info("Vectors must wait: %s", error)
        if max(lacking_keywords, total) >= _BULK:
            self._database.read("update_search_statistics")
        self._database.read("index_vectors", model=embeddings.name)
        return stored.count(self._database, "vectors")

    def vectors(self, where: Filter = EVERYTHING) -> Iterator[tuple[list[int], Vectors]]:
        """Pages of numbers and unit vectors, one for each thought that has any, in number order."""
        return stored.vectors(self._database, self.notice_embedder().name, where)

    def _put_promptly(self, wordings: Sequence[Wording]) -> list[Call]:
        embeddings = self.embeddings
        short = [wording for wording in wordings if len(wording.content) <= _LONGEST_EMBEDDED_AT_ONCE]
        if not short:
            return []
        return [
            stored.put_vectors(embeddings.name, entries.of_vectors(short, lambda texts: embeddings.promptly(*texts)))
        ]

    def _fill_vectors(self, embeddings: Embeddings, total: int, progress: Progress) -> None:
        is_bulk, done = total >= _BULK, 0

        def put(page: Sequence[Wording]) -> Call:
            return stored.put_vectors(embeddings.name, entries.of_vectors(page, embeddings.many), is_bulk=is_bulk)

        for indexed in self._fill("vectors", VECTOR_PAGE, put):
            if is_bulk and not done:  # only now is the embedder known to work
                self._database.read("drop_vector_index_if_it_pays", model=embeddings.name, coming=total)
            done += indexed
            progress(min(done, total), total)
        if done:
            progress(total, total)

    def _fill(self, lacks: Lack, size: PageSize, put: Callable[[Sequence[Wording]], Call]) -> Iterator[int]:
        def pages() -> Iterator[Call]:
            # The page that is being written comes round again when nothing else is left.
            latest: dict[int, Wording] = {}
            while page := [it for it in stored.take(self._database, lacks, size) if it != latest.get(it.seq_id)]:
                yield put(page)
                latest = {wording.seq_id: wording for wording in page}

        # Nothing is written while an index is being built, or once another embedder has taken over.
        return takewhile(bool, write_pages(self._database, pages()))
