"""The two facts files: writing them from the database, and reading the owner's edits back."""

import json
import re
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from third_brain.errors import SettingsError
from third_brain.files import locked, write_atomically
from third_brain.settings import STARTING_COPIES, Settings
from third_brain.store import facts
from third_brain.store.database import Call, Database
from third_brain.store.facts import Fact, Known
from third_brain.text import storable

_OPENING = """\
# What Third Brain has learnt

<!-- Delete a line and that fact stays removed. You can also add or reword lines. -->
"""
_TOLD, _INFERRED, _RETIRED = "You told me", "Inferred", "No longer true"
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_BULLET = re.compile(r"^(?:[-*+]\s+)?")
_SUPPORT = re.compile(r" \((#\d{1,18}(?:, #\d{1,18})*)\)$")
_SECONDS_TO_SAVE = 0.1


@dataclass(frozen=True)
class _Entry:
    text: str
    support: tuple[int, ...]
    is_retired: bool


class Mirror:
    """An edit is a difference between a file and what this home last wrote there, which it keeps a copy of."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._database = database
        self._base = settings.home / "facts" / "base_facts.md"
        self._learnt = self._base.with_name(settings.path_for_environment("inferred_facts.md").name)
        self._copies = settings.path_for_environment("facts-mirror.json")

    def sync(self, now: datetime) -> Known:
        """Bring files and database into step, and return what is known. Raises SettingsError for an unusable file."""
        try:
            with locked(self._copies.with_suffix(".lock")):
                return self._sync(now)
        except OSError as error:
            raise SettingsError(f"Cannot use {error.filename or 'the facts files'}: {error.strerror}.") from None

    def _sync(self, now: datetime) -> Known:
        last = self._last_written()
        base, learnt, known = _read(self._base), _read(self._learnt), facts.known(self._database)
        # Without the copy, nothing shows that an empty file was emptied on purpose.
        edits = _base_edits(base if base or last else None, last.get("base", starting_base()), known.base)
        if learnt is not None and learnt != last.get("learnt") and learnt != _starting("inferred_facts.md"):
            edits += _learnt_edits(_entries(last.get("learnt", "")), _entries(learnt), known, now)
        if edits:
            self._database.commit(edits)
            known = facts.known(self._database)
        wanted = {"base": starting_base() if known.base is None else known.base, "learnt": _written(known.facts)}
        for path, seen, name in ((self._base, base, "base"), (self._learnt, learnt, "learnt")):
            if seen != wanted[name] and _read(path) != seen:  # saved again meanwhile: the next sync reads that
                wanted[name] = seen or ""
            elif seen != wanted[name]:
                write_atomically(path.resolve(), wanted[name])
        if wanted != last:
            write_atomically(self._copies, json.dumps(wanted))
        return known

    def _last_written(self) -> dict[str, str]:
        """Without the copy, as in a new home, files and database are joined and no learnt fact is removed."""
        try:
            return dict(json.loads(self._copies.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return {}


def starting_base() -> str:
    return _starting("base_facts.md")


def base_lines(text: str) -> list[str]:
    """What the owner wrote, without the file's title and comments."""
    lines = (line.strip() for line in _COMMENT.sub("", text).splitlines())
    return [line for line in lines if line and line != "# About me"]


def _starting(name: str) -> str:
    return (STARTING_COPIES / "facts" / name).read_text("utf-8")


def _read(path: Path) -> str | None:
    if not path.exists():
        return None
    if path.stat().st_size == 0 and abs(time.time() - path.stat().st_mtime) < _SECONDS_TO_SAVE:
        time.sleep(_SECONDS_TO_SAVE)  # editors empty a file before they write it
    try:
        return storable(path.read_text("utf-8-sig"))
    except UnicodeError:
        raise SettingsError(f"Cannot read {path}. Save it as UTF-8.") from None


def _base_edits(in_file: str | None, last: str, stored: str | None) -> list[Call]:
    """When both sides changed, the file stands and gains the lines that were added elsewhere."""
    if in_file is None or in_file == (starting_base() if stored is None else stored):
        return []
    if in_file == last and stored is not None:
        return []
    here = {*in_file.splitlines(), *last.splitlines()}
    added = [line for line in (stored or "").splitlines() if line not in here]
    return [facts.put_base("\n".join([in_file.rstrip("\n"), *added, ""]) if added else in_file)]


def _learnt_edits(before: dict[str, _Entry], after: dict[str, _Entry], known: Known, now: datetime) -> list[Call]:
    stored = {fact.key for fact in known.facts}
    calls = [facts.remove(key) for key in before.keys() - after.keys()]
    for key, entry in after.items():
        is_unchanged = before[key] == entry if key in before else not before and key in stored
        if not is_unchanged:
            calls.append(facts.put(Fact(text=entry.text, support=entry.support, is_told=True, stated_at=now)))
            calls += [facts.retire(key, now, None)] if entry.is_retired else []
    return calls


def _entries(text: str) -> dict[str, _Entry]:
    entries, is_retired = {}, False
    for line in map(str.strip, _COMMENT.sub("", text).split("\n")):
        if re.match(r"#+ ", line):
            is_retired = line.lstrip("# ") == _RETIRED
        elif re.search(r"\w", line):
            cited = _SUPPORT.search(line)
            words = _BULLET.sub("", line[: cited.start()] if cited else line).replace("<\\!--", "<!--")
            support = tuple(map(int, re.findall(r"\d+", cited[1]))) if cited else ()
            entries[facts.key_of(words)] = _Entry(words, support, is_retired)
    return entries


def _written(learnt: list[Fact]) -> str:
    sections = {
        _TOLD: [fact for fact in learnt if fact.status == "current" and fact.is_told],
        _INFERRED: [fact for fact in learnt if fact.status == "current" and not fact.is_told],
        _RETIRED: [fact for fact in learnt if fact.status == "retired"],
    }
    return _OPENING + "".join(
        f"\n## {title}\n\n{''.join(map(_line, some))}" for title, some in sections.items() if some
    )


def _line(fact: Fact) -> str:
    return "- " + fact.cited.replace("<!--", "<\\!--") + "\n"
