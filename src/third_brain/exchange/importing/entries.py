"""The files in a path, a folder or a ZIP. Archives are read as streams and never unpacked, so no name in one
can place a file anywhere."""

import hashlib
import io
import os
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

from third_brain.documents import encoding_of
from third_brain.errors import InvalidInput
from third_brain.exchange.backups.archive import label_of
from third_brain.exchange.importing.record import Skip

MOST_MEMBERS = 500_000
DEEPEST_ARCHIVE = 3
LARGEST_WHOLE = 100_000_000  # bytes of anything that must be held in memory at once
MOST_INFLATION = 200  # an archive past LARGEST_WHOLE unpacks to at most this many times its size
READ_ERRORS = (OSError, EOFError, InvalidInput, UnicodeError, zipfile.BadZipFile, zlib.error, NotImplementedError)
UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".tmp", ".opdownload")

_NAME_IS_UTF8 = 0x800
_HEAD_SIZE = 256_000
_CLUTTER = ("__MACOSX", "node_modules", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Entry:
    root: str  # the absolute path that was given
    name: str  # its path within the root; just its name when it is the root
    size: int
    modified_at: datetime
    opener: Callable[[], IO[bytes]]
    is_root: bool = False
    find: Callable[[PurePosixPath], "Entry | None"] = lambda _: None  # a file in or below its own folder

    def neighbour(self, name: str) -> "Entry | None":
        """The file that it names. No name leads out of its folder, or to a hidden file."""
        path = PurePosixPath(name)
        is_within = path.parts and not path.is_absolute() and not any(it.startswith(".") for it in path.parts)
        return self.find(path) if is_within else None

    @property
    def path(self) -> str:
        return self.root if self.is_root else f"{self.root}/{self.name}"

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def opening(self) -> bytes:
        with self.opener() as stream:
            return stream.read(_HEAD_SIZE)

    @cached_property
    def encoding(self) -> str:
        return encoding_of(self.opening)

    @cached_property
    def head(self) -> bytes:
        """Its opening in UTF-8, with no byte-order mark."""
        return self.opening.decode(self.encoding, "ignore").encode()

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        """Lines keep their endings as written."""
        with self.opener() as stream, io.TextIOWrapper(stream, self.encoding, newline="") as text:
            yield text

    def lines(self) -> Iterator[str]:
        with self.open() as text:
            while line := text.readline(LARGEST_WHOLE):
                if len(line) == LARGEST_WHOLE:
                    raise InvalidInput(f"It has a line of over {LARGEST_WHOLE:,} characters.")
                yield line

    def whole(self) -> bytes:
        if self.size > LARGEST_WHOLE:
            raise InvalidInput(f"A note or document can be at most {LARGEST_WHOLE // 10**6} MB. Split this one.")
        with self.opener() as stream:
            return stream.read()

    def checksum(self) -> str:
        whole = hashlib.sha256()
        with self.opener() as stream:
            while chunk := stream.read(_HEAD_SIZE):
                whole.update(chunk)
        return whole.hexdigest()

    def text(self) -> str:
        return io.TextIOWrapper(io.BytesIO(self.whole()), self.encoding).read()


def entries(path: Path, zone: tzinfo, vault: Path) -> Iterator[Entry | Skip]:
    """In name order. Hidden files and folders inside it are passed over, and so is the brain's own vault."""
    root = _printable(path)
    for file in files_in(path, vault) if path.is_dir() else [path]:
        if isinstance(file, Skip):
            yield file
            continue
        name = _printable(file.relative_to(path) if file != path else path.name)
        try:
            status = file.stat()
        except OSError as error:
            yield Skip(name, why_unreadable(error))
            continue
        modified_at, find = datetime.fromtimestamp(status.st_mtime, UTC), partial(_file_beside, root, name, file)
        entry = Entry(root, name, status.st_size, modified_at, partial(_open, file), file == path, find)
        yield from _opened(entry, zone, depth=0)


def _file_beside(root: str, name: str, file: Path, wanted: PurePosixPath) -> Entry | None:
    found = file.parent.resolve() / wanted
    if not found.is_file() or found.resolve() != found:  # links are not followed
        return None
    status = found.stat()
    modified_at = datetime.fromtimestamp(status.st_mtime, UTC)
    return Entry(root, str(PurePosixPath(name).parent / wanted), status.st_size, modified_at, partial(_open, found))


def why_unreadable(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "It is not text in any one encoding. Save it as UTF-8 and import it again."
    if isinstance(error, InvalidInput):
        return str(error)
    return f"It cannot be read: {getattr(error, 'strerror', None) or error}."


def is_hidden(name: str) -> bool:
    return name in _CLUTTER or (name.startswith((".", "~$")) and name not in (".", ".."))


def shown_in(folder: Path) -> list[Path]:
    """In name order, with "tasks.csv" before "tasks (1).csv"."""
    return sorted((it for it in folder.iterdir() if not is_hidden(it.name)), key=lambda it: (it.stem, it.suffix))


def files_in(folder: Path, but: Path | None = None) -> Iterator[Path | Skip]:
    try:
        children = [child for child in shown_in(folder) if child != but]
    except OSError as error:
        yield Skip(_printable(folder), why_unreadable(error))
        return
    for child in children:
        if child.is_symlink():
            yield Skip(_printable(child), "Links inside a folder are not followed.", is_fault=False)
        elif child.suffix.lower() in UNFINISHED:
            yield Skip(_printable(child), "It is named as a temporary file or a running download.", is_fault=False)
        elif child.is_dir():
            yield from files_in(child, but)
        elif child.is_file():
            yield child


def _opened(entry: Entry, zone: tzinfo, depth: int) -> Iterator[Entry | Skip]:
    """The entry itself, or what it holds if it is an archive."""
    try:
        if not entry.opening.startswith(b"PK\x03\x04"):
            yield entry
            return
        with _seekable(entry, is_member=depth > 0) as stream, zipfile.ZipFile(stream) as archive:
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # an office document or a book
                yield entry
            elif label_of(stream):
                yield Skip(entry.name, "It is a Third Brain backup. `third-brain restore` fills a new brain from it.")
            else:
                _check_limits(archive, entry, depth)
                yield from _members(archive, entry, zone, depth)
    except READ_ERRORS as error:
        yield Skip(entry.name, why_unreadable(error))


@contextmanager
def _seekable(entry: Entry, is_member: bool) -> Iterator[IO[bytes]]:
    with entry.opener() as stream:
        if not is_member:
            yield stream
            return
        with tempfile.TemporaryFile() as copy:  # each step back in a member would inflate it from its start
            shutil.copyfileobj(stream, copy)
            yield copy


def _check_limits(archive: zipfile.ZipFile, entry: Entry, depth: int) -> None:
    members = archive.infolist()
    if depth >= DEEPEST_ARCHIVE:
        problem = f"It lies inside {DEEPEST_ARCHIVE} other archives"
    elif len(members) > MOST_MEMBERS:
        problem = f"It holds over {MOST_MEMBERS:,} files"
    elif sum(member.file_size for member in members) > max(LARGEST_WHOLE, entry.size * MOST_INFLATION):
        problem = f"It unpacks to over {MOST_INFLATION} times its size"
    elif any(member.flag_bits & 1 for member in members):
        problem = "It needs a password"
    else:
        return
    raise InvalidInput(f"{problem}. If you trust it, unpack it and import the folder.")


def _members(archive: zipfile.ZipFile, holder: Entry, zone: tzinfo, depth: int) -> Iterator[Entry | Skip]:
    named: dict[PurePosixPath, Entry] = {}
    found = []

    def find(name: str, wanted: PurePosixPath) -> Entry | None:
        return named.get(PurePosixPath(name).parent / wanted)

    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        parts = _name_of(member).replace("\\", "/").split("/")
        if not parts[-1] or any(map(is_hidden, parts)):
            continue
        name = "/".join(parts if holder.is_root else [holder.name, *parts])
        try:
            modified_at = datetime(*member.date_time, tzinfo=zone)
        except ValueError:
            modified_at = holder.modified_at
        opener = partial(archive.open, member)
        found.append(Entry(holder.root, name, member.file_size, modified_at, opener, find=partial(find, name)))
    named |= {PurePosixPath(entry.name): entry for entry in found}
    for entry in found:
        yield from _opened(replace(entry), zone, depth + 1)  # a copy, as an entry holds on to its opening bytes


def _name_of(member: zipfile.ZipInfo) -> str:
    """`zip` and macOS write UTF-8 without saying so, which zipfile reads as the standard's code page 437."""
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            return unicodedata.normalize("NFC", member.filename.encode("cp437").decode())
    return member.filename


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _printable(path: str | Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")
