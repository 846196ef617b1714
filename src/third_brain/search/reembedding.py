"""Changing a brain's embedder: the new vectors are filled in beside the old, and then take over at once."""

from third_brain.config import EmbedderChoice
from third_brain.models.embeddings import Embeddings
from third_brain.search import entries
from third_brain.search.filling import VECTOR_PAGE, Progress, write_pages
from third_brain.search.index import Index
from third_brain.store import index as stored
from third_brain.store import state
from third_brain.store.database import Database

_FORGOTTEN_A_CALL = 5000


def reembed(database: Database, index: Index, choice: EmbedderChoice, progress: Progress | None = None) -> int:
    """Returns how many thoughts still lack vectors. Interrupted, it changes nothing, and later resumes.

    Raises ModelUnavailable, before any switch, when the new embedder fails.
    """
    embeddings = index.models.embeddings(choice)
    dimensions = embeddings.many(["Does this embedder work?"]).shape[1]
    _forget_useless_vectors(database, embeddings.name, dimensions)
    index.notice_embedder()
    if choice != index.embedder:
        database.commit([state.put(next_embedder=choice.model_dump())])
        _fill_alongside(database, embeddings, progress)
        database.write("switch_embedder", embedder=choice.model_dump())
        _forget_useless_vectors(database, embeddings.name, dimensions)
    return index.catch_up(progress)


def _forget_useless_vectors(database: Database, model: str, dimensions: int) -> None:
    while database.read("forget_useless_vectors", model=model, dimensions=dimensions, limit=_FORGOTTEN_A_CALL):
        pass


def _fill_alongside(database: Database, embeddings: Embeddings, progress: Progress | None) -> None:
    total, done = database.read("count_without_vectors", model=embeddings.name), 0
    pages = (
        stored.put_vectors(embeddings.name, entries.of_vectors(page, embeddings.many), is_bulk=True)
        for page in stored.without_vectors(database, embeddings.name, VECTOR_PAGE)
    )
    for indexed in write_pages(database, pages):
        done += indexed
        if progress:
            progress(min(done, total), total)
    database.read("index_vectors", model=embeddings.name)
    database.read("update_search_statistics")
