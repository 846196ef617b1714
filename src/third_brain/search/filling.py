"""Writing many pages of index entries."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from third_brain.store.database import Call, Database
from third_brain.store.index import PageSize

Progress = Callable[[int, int], object]  # done, total
# Each is written well within Supabase's time limit.
KEYWORD_PAGE = PageSize(thoughts=1000, bytes=300_000)
VECTOR_PAGE = PageSize(thoughts=400, bytes=150_000)


def write_pages(database: Database, pages: Iterable[Call]) -> Iterator[int]:
    """Write each page while the next is being made, and yield how many thoughts each indexed."""
    with ThreadPoolExecutor(1, "index") as writer:
        writing = None
        for page in pages:
            if writing:
                yield writing.result()[0]
            writing = writer.submit(database.commit, [page])
        if writing:
            yield writing.result()[0]
