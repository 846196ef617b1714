"""Reading scans, imported pictures and linked recordings after their thoughts are saved."""

import fcntl
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from third_brain import documents
from third_brain.core import Core
from third_brain.editing import clearance, values
from third_brain.editing.editor import field_of
from third_brain.errors import Conflict, InvalidInput, StoreError
from third_brain.store import changes, media, thoughts, unread
from third_brain.store.database import Call
from third_brain.store.media import File
from third_brain.thought import Thought

ACTOR = "reading"
MOST_FAILURES = 3

log = logging.getLogger(__name__)


@dataclass
class Outcome:
    thought: Thought
    texts: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_waiting(
    core: Core, tell: Callable[[Outcome], list[Call]], wanted: Callable[[int], bool] = lambda _: True
) -> None:
    """Try each waiting thought once. What `tell` returns commits with the words."""
    with (core.settings.home / ".reading.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:  # another process is at it
            return
        for number in _waiting(core, wanted):
            for thought in thoughts.get(core.database, [number]):
                with suppress(Conflict):  # it changed at that moment, and waits for the next round
                    _read(core, thought, tell)


def _waiting(core: Core, wanted: Callable[[int], bool]) -> Iterator[int]:
    """Asks anew each time, so that what was just sent need not wait for a long import."""
    tried: set[int] = set()
    while number := next((it for it in unread.numbers(core.database) if it not in tried and wanted(it)), None):
        tried.add(number)
        yield number


def _read(core: Core, thought: Thought, tell: Callable[[Outcome], list[Call]]) -> None:
    waiting, outcome = unread.of(thought), Outcome(thought)
    steps = [partial(_read_file, core, it, outcome) for it in media.files_of(thought) if it.id in waiting.files]
    if waiting.address:
        steps.append(partial(_listen, core, waiting.address))
    for step in steps:
        try:
            outcome.texts.append(step())
        except InvalidInput as error:
            outcome.problems.append(str(error))
        except StoreError:
            raise
        except Exception as error:  # such as a model that cannot be had yet, or a reader that was killed
            log.exception("Could not read #%s", thought.seq_id)
            if waiting.failures + 1 < MOST_FAILURES:
                again = replace(waiting, failures=waiting.failures + 1)
                core.database.commit([_change(core, thought, again.as_details())])
                return
            outcome.problems.append(f"{error}".rstrip(".") + ".")
    for now in thoughts.get(core.database, [thought.seq_id]):  # minutes may have passed
        if unread.of(now) == waiting:
            core.database.commit([_with_words(core, now, outcome.texts), *tell(outcome)])


def _read_file(core: Core, file: File, outcome: Outcome) -> str:
    data = media.read(core.database, file)
    if file.mime_type in documents.PICTURE_TYPES:
        return documents.read_picture(data, file.name)
    document = documents.read_document(data, file.name, documents.SECONDS_UNWATCHED)
    if len(document.scanned) > documents.MOST_SCANNED_PAGES:
        outcome.problems.append(f"Only the first {documents.MOST_SCANNED_PAGES} scanned pages of {file.name} are read.")
    outcome.texts.append(document.text)
    return documents.read_scan(data, file.name, document.scanned) if document.scanned else ""


def _listen(core: Core, address: str) -> str:
    from third_brain.web.clipping import fetch_sound

    try:
        sound = fetch_sound(address)
    except InvalidInput as error:
        raise InvalidInput(f"I couldn't fetch the recording: {error}.") from None
    try:
        return core.models.transcribe(sound.body, sound.kind).text
    except InvalidInput as error:  # whose advice is for a file that the owner sent
        raise InvalidInput(f"{str(error).partition('. Send ')[0]}.") from None


def _with_words(core: Core, thought: Thought, texts: list[str]) -> Call:
    new = [text for text in dict.fromkeys(texts) if text not in thought.content]
    content = "\n\n".join([thought.content, *new])[: values.LONGEST_CONTENT]
    after: dict[str, object] = {unread.FIELD: None}
    if content != thought.content:
        after |= {"content": content, "title": thought.title}  # pinned, or other people's words would flow into it
        # Nobody has judged the new words, but the owner's caption speaks for the whole file.
        if thought.is_cleared_for_work and not clearance.caption_chooses_work(thought.details):
            after[clearance.FIELD] = False
    return _change(core, thought, after)


def _change(core: Core, thought: Thought, after: dict[str, object]) -> Call:
    before = {name: field_of(thought, name) for name in after}
    return changes.change(core.batch(ACTOR, is_undoable=False), thought.seq_id, before, after)
