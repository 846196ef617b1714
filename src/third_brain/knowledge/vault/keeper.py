"""Keeping the vault and the brain in step: the owner's writing comes in, and changed pages go out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath

from third_brain.core import Core
from third_brain.editing.values import LONGEST_CONTENT
from third_brain.errors import SettingsError
from third_brain.files import locked, write_atomically
from third_brain.knowledge.vault import history
from third_brain.knowledge.vault.folder import OWN_FOLDER, Folder, checksum
from third_brain.knowledge.vault.pages import Pages
from third_brain.knowledge.views import Report
from third_brain.store import dreams, thoughts, vault
from third_brain.text import excerpt, storable
from third_brain.thought import HOME, Origin, Thought

SOURCE = "vault"
_FILES_A_COMMIT = 200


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
                taken = {path: folder.entries[path].taken for path in paths}
                self._save(folder, {path: it for path, it in notes.items() if it and checksum(it) != taken[path]})
                for path, text in notes.items():
                    folder.note_taken_in(path, text)

    def write(self) -> None:
        with self._open() as folder:
            pages = Pages(self._core)
            bases = pages.bases()
            with folder.holding(bases) as missing:
                wanted = {key: basis for basis, key in bases.items() if basis in missing}
                for key, path, page in pages.render(list(wanted)):
                    folder.write(f"{path}.md", page, wanted[key])
            self._report.files_changed = folder.changed
            if self._core.config.vault.git_commit and (trouble := history.commit(self._root, self._now)):
                self._report.caveats.append(f"The vault was written, but git could not commit it: {trouble}")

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

    def _save(self, folder: Folder, texts: Mapping[str, str]) -> None:
        core, now, entries = self._core, self._now, folder.entries
        # A new file is a new note, even where one that is gone had the same name.
        earlier = {path: entries[path].renamed_from or (path if entries[path].taken else None) for path in texts}
        found = vault.thoughts_of_files(core.database, SOURCE, str(self._root.resolve()), texts, earlier)
        known = {it.seq_id: it for it in thoughts.get(core.database, filter(None, found.values()))}
        batch, new = core.batch(SOURCE, now, is_undoable=False), [path for path in texts if path not in found]
        for path, seq_id in found.items():
            if seq_id in known:
                chosen = {"is_cleared_for_work": True} if folder.chooses_work(path) else {}
                core.editor.stage(batch, known[seq_id], content=texts[path], source=SOURCE, source_id=path, **chosen)
        numbers = thoughts.reserve_numbers(core.database, len(new))
        added = [self._as_thought(folder, path, texts[path], number) for path, number in zip(new, numbers, strict=True)]
        core.database.commit([thoughts.insert(added), *batch.calls])
        self._report.notes_from_vault += len(added) + len(batch.thoughts)

    def _as_thought(self, folder: Folder, path: str, text: str, number: int) -> Thought:
        """Dated by its file. Lines added to a Work thought's page are Work too."""
        stated = folder.stated_domain(path).casefold()
        return Thought(
            seq_id=number,
            content=text,
            created_at=min(folder.written_at(path), self._now),
            updated_at=self._now,
            domain=next((name for name in self._core.config.domains if name.casefold() == stated), HOME),
            is_cleared_for_work=folder.chooses_work(path),
            origin=Origin.IMPORTED,
            source=SOURCE,
            source_id=path,
        )
