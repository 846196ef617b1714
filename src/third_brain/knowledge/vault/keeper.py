"""Keeping the vault and the brain in step: the owner's writing comes in, and changed pages go out."""

import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from third_brain.core import Core
from third_brain.editing.values import LONGEST_CONTENT
from third_brain.errors import SettingsError
from third_brain.files import locked, write_atomically
from third_brain.knowledge.vault.folder import OWN_FOLDER, Folder, checksum
from third_brain.knowledge.vault.pages import Pages
from third_brain.knowledge.views import Report
from third_brain.store import dreams, thoughts
from third_brain.text import counted, excerpt, storable
from third_brain.thought import Origin, Thought

SOURCE = "vault"
_FILES_A_COMMIT = 200
_GIT_SECONDS = 600


class Keeper:
    def __init__(self, core: Core, root: Path, now: datetime, report: Report) -> None:
        self._core, self._root, self._now, self._report = core, root, now, report

    def exists(self) -> bool:
        return (self._root / OWN_FOLDER).is_dir()

    def take_in(self) -> None:
        """Save what the owner wrote or changed, each file as one note."""
        with self._open() as folder:
            waiting = [path for path, entry in folder.entries.items() if not (entry.is_ours or entry.is_taken_in)]
            for paths in dreams.chunks(waiting, _FILES_A_COMMIT):
                notes = {path: self._note(folder, path) for path in paths}
                entries = {path: folder.entries[path] for path in paths}
                changed = {path: text for path, text in notes.items() if text and checksum(text) != entries[path].basis}
                self._save(changed, {path: entries[path].renamed_from or path for path in changed})
                for path, entry in entries.items():
                    entry.basis, entry.is_taken_in, entry.renamed_from = checksum(notes[path]), True, ""

    def write(self) -> None:
        with self._open() as folder:
            brain = dreams.checksum(self._core.database, "vault") + str(self._now.tzinfo)
            if folder.checksum != brain:
                self._write_pages(folder)
                folder.checksum = brain
            self._report.files_changed = folder.changed
            if self._core.config.vault.git_commit:
                self._commit()

    @contextmanager
    def _open(self) -> Iterator[Folder]:
        own = self._root / OWN_FOLDER
        try:
            self._root.mkdir(mode=0o700, exist_ok=True)
            own.mkdir(mode=0o700, exist_ok=True)
            if not (own / ".gitignore").exists():
                write_atomically(own / ".gitignore", "*\n")
            with locked(own / "lock"):
                folder = Folder(self._root)
                try:
                    yield folder
                finally:
                    folder.save()
        except OSError as error:
            raise SettingsError(
                f"Cannot use the vault, at {error.filename or self._root}: {error.strerror}. "
                "Mend that, or set vault.folder in config.json."
            ) from None

    def _note(self, folder: Folder, path: str) -> str:
        text = storable(folder.owners_text(path))
        if len(text) > LONGEST_CONTENT:
            self._report.caveats.append(f"The vault's {excerpt(path)} is too long for a thought. Split it.")
            return ""
        return text if not text or text.startswith("# ") else storable(f"# {PurePosixPath(path).stem}\n\n{text}")

    def _save(self, texts: Mapping[str, str], known_as: Mapping[str, str]) -> None:
        core, now = self._core, self._now
        numbers = dreams.thoughts_of_files(core.database, SOURCE, {known_as[path]: texts[path] for path in texts})
        known = {thought.seq_id: thought for thought in thoughts.get(core.database, numbers.values())}
        batch, new = core.batch(SOURCE, now, is_undoable=False), []
        for path, text in texts.items():
            thought = known.get(numbers.get(known_as[path], 0))
            if thought is None:
                new.append(path)
            elif (thought.source, thought.source_id) == (SOURCE, known_as[path]):
                core.editor.stage(batch, thought, content=text, source_id=path)
        blank = Thought(seq_id=0, content="", created_at=now, updated_at=now, origin=Origin.IMPORTED, source=SOURCE)
        added = [
            replace(blank, seq_id=number, content=texts[path], source_id=path)
            for path, number in zip(new, thoughts.reserve_numbers(core.database, len(new)), strict=True)
        ]
        core.database.commit([thoughts.insert(added), *batch.calls])
        self._report.notes_from_vault += len(added) + len(batch.thoughts)

    def _write_pages(self, folder: Folder) -> None:
        pages = Pages(self._core)
        folder.keep_only({f"{path}.md" for path in pages.paths})
        bases = {seq_id: (f"{path}.md", basis) for seq_id, path, basis in pages.thought_bases()}
        for seq_ids in dreams.chunks([seq_id for seq_id, wanted in bases.items() if not folder.is_fresh(*wanted)]):
            for thought in thoughts.get(self._core.database, seq_ids):
                path, basis = bases[thought.seq_id]
                folder.write(path, pages.thought(thought), basis)
        for path, page in pages.others():
            folder.write(f"{path}.md", page)

    def _commit(self) -> None:
        """Always to a repository of the vault's own: one further up may be published."""
        try:
            if not (self._root / ".git").exists():
                self._git("init", "--quiet")
            if changes := self._git(
                "--no-optional-locks", "status", "--porcelain", "--untracked-files=all"
            ).splitlines():
                self._git("add", "--all")
                message = f"Dream of {self._now:%Y-%m-%d}: {counted(len(changes), 'file')}"
                self._git("-c", "user.name=Third Brain", "-c", "user.email=dream@localhost", "commit", "-qm", message)
        except (OSError, subprocess.SubprocessError) as error:
            reason = excerpt(getattr(error, "stderr", None) or str(error))
            self._report.caveats.append(f"The vault was written, but git could not commit it: {reason}")

    def _git(self, *arguments: str) -> str:
        return subprocess.run(
            ["git", *arguments],
            cwd=self._root,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=True,
            timeout=_GIT_SECONDS,
        ).stdout
