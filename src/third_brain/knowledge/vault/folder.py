"""The vault's files, and whose each one is.

Each file that we write carries a seal: checksums of its text and of its path. While both hold, the file is ours to
replace. Any other is the owner's. So no crash, restore or lost record can make one pass for the other. The record in
`.third-brain/` spares reading unchanged files, and remembers our lines so that the owner's can be told from them.
"""

import hashlib
import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from third_brain.files import write_atomically

OWN_FOLDER = ".third-brain"
_SEAL = re.compile(r"\A(---\n(?:.*\n){0,200}?)third_brain: (?P<text>\w{12})-(?P<path>\w{12})\n")
_FRONT_MATTER = re.compile(r"\A---\n((?:.*\n){0,200}?)---(?:\n|\Z)")
_DOMAIN = re.compile(r"^domain:[ \"']*(.*?)[ \"']*$", re.MULTILINE)
_LINK_TARGET = re.compile(r"\[\[[^\[\]|\n]*\|")


@dataclass
class Entry:
    stamp: list[int]  # modification time and size
    is_ours: bool
    basis: str = ""  # ours: a checksum of what it was made from. The owner's: of the text that was last taken in
    lines: str = ""  # checksums of the lines that we wrote
    is_taken_in: bool = False
    renamed_from: str = ""


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._record = root / OWN_FOLDER / "files.json"
        self.entries: dict[str, Entry] = {}
        self.checksum = ""  # of the brain, when the folder last matched it
        self.changed = 0
        self._saved = b""
        with suppress(FileNotFoundError, ValueError, TypeError, KeyError):
            self._saved = self._record.read_bytes()
            record = json.loads(self._saved)
            self.entries = {path: Entry(*entry) for path, entry in record["files"].items()}
            self.checksum = record["checksum"]
        self._scan()

    def is_fresh(self, path: str, basis: str) -> bool:
        """True when nothing needs writing there, be it up to date or the owner's."""
        entry = self.entries.get(path)
        return entry is not None and (not entry.is_ours or entry.basis == basis)

    def write(self, path: str, page: str, basis: str | None = None) -> None:
        """`page` starts with its front matter."""
        basis = basis or checksum(page)
        if self.is_fresh(path, basis) or not self._is_as_scanned(path):
            return
        head, end, body = page.partition("\n---\n")
        sealed = f"{head}\nthird_brain: {checksum(page)}-{checksum(path)}{end}{body}"
        if path not in self.entries or self.read(path) != sealed:
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.root / path, sealed)
            self.changed += 1
        self.entries[path] = Entry(self._stamp(path) or [], True, basis, _line_checksums(page))

    def keep_only(self, paths: set[str]) -> None:
        """Remove our other files, and the folders that this empties."""
        for path in [path for path, entry in self.entries.items() if entry.is_ours and path not in paths]:
            if self._is_as_scanned(path):
                (self.root / path).unlink()
                del self.entries[path]
                self.changed += 1
                with suppress(OSError):
                    (self.root / path).parent.rmdir()

    def read(self, path: str) -> str:
        return (self.root / path).read_text("utf-8-sig", errors="replace")

    def stated_domain(self, path: str) -> str:
        """From its front matter; "" without one."""
        found = _FRONT_MATTER.match(self.read(path))
        return "".join(_DOMAIN.findall(found[1])[:1]) if found else ""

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
        files = {path: list(vars(entry).values()) for path, entry in self.entries.items()}
        record = json.dumps({"checksum": self.checksum, "files": files}, sort_keys=True).encode()
        if record != self._saved:
            write_atomically(self._record, record)
            self._saved = record

    def _scan(self) -> None:
        known, self.entries = self.entries, {}
        by_seal = {checksum(path): entry for path, entry in known.items()}
        stamps = {path: stamp for path in self._markdown_files() if (stamp := self._stamp(path))}
        vanished = {tuple(known[path].stamp): path for path in known.keys() - stamps.keys()}
        if vanished:
            self.checksum = ""
        for path, stamp in stamps.items():
            entry = known.get(path)
            if entry is None or entry.stamp != stamp:
                earlier = "" if entry else vanished.get(tuple(stamp), "")  # A rename keeps time and size.
                entry, self.checksum = self._examine(path, stamp, entry, by_seal), ""
                entry.renamed_from = earlier
            self.entries[path] = entry

    def _examine(self, path: str, stamp: list[int], was: Entry | None, by_seal: dict[str, Entry]) -> Entry:
        text = self.read(path)
        taken = was.basis if was and not was.is_ours else ""
        seal = _SEAL.match(text)
        if seal and seal["text"] == checksum(page := seal[1] + text[seal.end() :]):
            is_ours = seal["path"] == checksum(path)  # or else the owner moved or copied it
            return Entry(stamp, is_ours, "" if is_ours else taken, _line_checksums(page))
        original = was or (by_seal.get(seal["path"]) if seal else None)
        return Entry(stamp, False, taken, original.lines if original else "")

    def _markdown_files(self) -> Iterator[str]:
        for parent, folders, files in os.walk(self.root):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            within = Path(parent).relative_to(self.root)
            yield from ((within / name).as_posix() for name in sorted(files) if name.endswith(".md") and name[0] != ".")

    def _is_as_scanned(self, path: str) -> bool:
        """The owner may be typing while a dream runs."""
        entry = self.entries.get(path)
        return self._stamp(path) == entry.stamp if entry else not os.path.lexists(self.root / path)

    def _stamp(self, path: str) -> list[int] | None:
        """None unless it is a plain file. A link could lead to anything on the machine."""
        try:
            status = (self.root / path).lstat()
        except FileNotFoundError:
            return None
        return [status.st_mtime_ns, status.st_size] if stat.S_ISREG(status.st_mode) else None


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _line_checksum(line: str) -> str:
    """Without link targets, which Obsidian rewrites when a file is renamed."""
    return checksum(_LINK_TARGET.sub("[[", line).strip())[:8]


def _line_checksums(page: str) -> str:
    return " ".join(sorted({_line_checksum(line) for line in _FRONT_MATTER.sub("", page).split("\n") if line.strip()}))
