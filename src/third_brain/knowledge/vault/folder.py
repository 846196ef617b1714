"""The vault's files, and whose each one is.

Each file that we write carries a seal: checksums of its text and of its path. While both hold, the file is ours to
replace. Any other is the owner's. So no crash, restore or lost record can make one pass for the other. The record in
`.third-brain/` spares reading unchanged files, and remembers our lines so that the owner's can be told from them.
"""

import hashlib
import io
import json
import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from operator import attrgetter
from pathlib import Path

from third_brain.documents import encoding_of
from third_brain.files import private_file, write_atomically
from third_brain.store.dreams import chunks
from third_brain.thought import WORK

OWN_FOLDER = ".third-brain"
_ENTRIES_A_LINE = 1000
_SEAL = re.compile(r"\A(---\n(?:.*\n){0,200}?)third_brain: (?P<text>\w{12})-(?P<path>\w{12})\n")
_FRONT_MATTER = re.compile(r"\A---\n((?:.*\n){0,200}?)---(?:\n|\Z)")
_DOMAIN = re.compile(r"^domain:[ \"']*(.*?)[ \"']*$", re.MULTILINE)
_LINK_TARGET = re.compile(r"\[\[[^\[\]|\n]*\|")


@dataclass(slots=True)
class Entry:
    stamp: str  # modification time and size
    is_ours: bool
    basis: str = ""  # a checksum of all that our page at this path is made from
    lines: str = ""  # checksums of the lines that we wrote
    taken: str = ""  # a checksum of the owner's text that was last taken in
    is_taken_in: bool = False
    renamed_from: str = ""
    intake: str = ""  # the commit that took it in, which a database restored from an older backup lacks


_FIELDS = attrgetter(*(field.name for field in fields(Entry)))


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._record = root / OWN_FOLDER / "files.jsonl"
        self.entries: dict[str, Entry] = {}
        self.gone: set[str] = set()  # the owner's files that vanished since the last intake, perhaps by a rename
        self.changed = 0
        self._is_saved = True
        self._outdated: dict[str, str] = {}  # our paths, by their lower case
        with suppress(FileNotFoundError, ValueError, TypeError), self._record.open(encoding="utf-8") as lines:
            rows = [row for line in lines for row in json.loads(line)]
            self.entries = {path: Entry(*entry) for path, *entry in rows if entry}
            self.gone = {path for path, *entry in rows if not entry}
        self._scan()

    @contextmanager
    def holding(self, bases: Collection[str]) -> Iterator[set[str]]:
        """Gives the bases of the pages that need writing. Afterwards, our files with any other basis are removed."""
        ours = (path for path, entry in self.entries.items() if entry.is_ours and entry.basis not in bases)
        self._outdated = {path.lower(): path for path in ours}
        yield set(bases).difference(entry.basis for entry in self.entries.values())
        for path in self._outdated.values():
            self._remove(path)

    def write(self, path: str, page: str, basis: str) -> None:
        """`page` starts with its front matter. A file of the owner's stays as it is."""
        if (namesake := self._outdated.pop(path.lower(), path)) != path:
            self._remove(namesake)  # On a Mac the two would be one file.
        entry, self._is_saved = self.entries.get(path), False
        if entry and not entry.is_ours and not entry.stamp.endswith(" 0"):  # a power cut can leave ours empty
            entry.basis = basis
        elif self._is_as_scanned(path):
            head, end, body = page.partition("\n---\n")
            sealed = f"{head}\nthird_brain: {checksum(page)}-{checksum(path)}{end}{body}"
            if entry is None or self.read(path) != sealed:
                (self.root / path).parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self.root / path, sealed, is_durable=False)  # there may be 100,000
                self.changed += 1
            self.entries[path] = Entry(self._stamp(path), True, basis, _line_checksums(page))

    def note_taken_in(self, path: str, text: str, intake: str) -> None:
        entry, self._is_saved = self.entries[path], False
        entry.taken = checksum(text) if text else entry.taken
        entry.is_taken_in, entry.renamed_from, entry.intake = True, "", intake

    def forget_gone(self) -> None:
        self._is_saved &= not self.gone
        self.gone = set()

    def written_at(self, path: str) -> datetime:
        return datetime.fromtimestamp(int(self.entries[path].stamp.partition(" ")[0]) / 1e9, UTC)

    def read(self, path: str) -> str:
        return text_of(self.root / path)

    def stated_domain(self, path: str) -> str:
        """From its front matter; "" without one."""
        found = _FRONT_MATTER.match(self.read(path))
        return "".join(_DOMAIN.findall(found[1])[:1]) if found else ""

    def chooses_work(self, path: str) -> bool:
        """The domain on a page of ours may be a guess, and the owner did not write it."""
        is_owners = not self.entries[path].lines and not _SEAL.match(self.read(path))
        return is_owners and self.stated_domain(path).casefold() == WORK.casefold()

    def owners_text(self, path: str) -> str:
        """What the owner wrote in a file: all of their own, or the lines that they added to ours."""
        text, entry = self.read(path), self.entries[path]
        found = _FRONT_MATTER.match(text)
        properties, body = (found[1], text[found.end() :]) if found else ("", text)
        if not entry.lines and not _SEAL.match(text):
            return f"{body.strip()}\n\n{properties}".strip()
        ours = set(entry.lines.split())
        added = "\n".join("" if _line_checksum(line) in ours else line for line in body.split("\n"))
        return re.sub(r"\n{3,}", "\n\n", added).strip()

    def save(self) -> None:
        if not self._is_saved:
            with private_file(self._record) as record:
                for paths in chunks(list(self.entries), _ENTRIES_A_LINE):
                    record.write(json.dumps([(it, *_FIELDS(self.entries[it])) for it in paths]).encode() + b"\n")
                record.write(json.dumps([[path] for path in sorted(self.gone)]).encode() + b"\n")
            self._is_saved = True

    def _scan(self) -> None:
        vanished, differing = dict(self.entries), {}
        for path, stamp in _markdown_files(str(self.root)):
            was = vanished.pop(path, None)
            if was is None or was.stamp != stamp:
                differing[path] = stamp
        self._is_saved = not vanished and not differing
        by_seal = {checksum(path): entry for path, entry in self.entries.items()} if differing else {}
        self.gone |= {path for path, entry in vanished.items() if entry.taken}
        by_stamp = {self.entries.pop(path).stamp: path for path in vanished}  # A rename keeps time and size.
        for path, stamp in sorted(differing.items()):
            was = self.entries.get(path)
            self.entries[path] = self._examine(path, stamp, was, by_seal)
            self.entries[path].renamed_from = "" if was else by_stamp.get(stamp, "")
            self.entries[path].intake = was.intake if was else ""

    def _examine(self, path: str, stamp: str, was: Entry | None, by_seal: dict[str, Entry]) -> Entry:
        text = self.read(path)
        taken = was.taken if was else ""
        seal = _SEAL.match(text)
        if seal and seal["text"] == checksum(page := seal[1] + text[seal.end() :]):
            is_ours = seal["path"] == checksum(path)  # or else the owner moved or copied it
            return Entry(stamp, is_ours, lines=_line_checksums(page), taken="" if is_ours else taken)
        original = was or (by_seal.get(seal["path"]) if seal else None)
        return Entry(stamp, False, lines=original.lines if original else "", taken=taken)

    def _remove(self, path: str) -> None:
        """With its folder, if that is then empty."""
        if self._is_as_scanned(path):
            (self.root / path).unlink()
            del self.entries[path]
            self.changed, self._is_saved = self.changed + 1, False
            with suppress(OSError):
                (self.root / path).parent.rmdir()

    def _is_as_scanned(self, path: str) -> bool:
        """The owner may be typing while a dream runs."""
        entry = self.entries.get(path)
        return self._stamp(path) == (entry.stamp if entry else "")

    def _stamp(self, path: str) -> str:
        try:
            return _stamp_of((self.root / path).lstat())
        except FileNotFoundError:
            return ""


def text_of(file: Path) -> str:
    data = file.read_bytes()
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data), errors="replace").read()


def _markdown_files(folder: str, within: str = "") -> Iterator[tuple[str, str]]:
    """Paths and stamps. Links are not followed, as one could lead to anything on the machine."""
    with suppress(PermissionError), os.scandir(folder) as found:
        for it in found:
            with suppress(FileNotFoundError):
                if it.name.startswith("."):
                    continue
                if it.is_dir(follow_symlinks=False):
                    yield from _markdown_files(it.path, f"{within}{it.name}/")
                elif it.name.endswith(".md") and it.is_file(follow_symlinks=False):
                    yield within + it.name, _stamp_of(it.stat(follow_symlinks=False))


def _stamp_of(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns} {status.st_size}"


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _line_checksum(line: str) -> str:
    """Without link targets, which Obsidian rewrites when a file is renamed."""
    return checksum(_LINK_TARGET.sub("[[", line).strip())[:8]


def _line_checksums(page: str) -> str:
    return " ".join(sorted({_line_checksum(line) for line in _FRONT_MATTER.sub("", page).split("\n") if line.strip()}))
