"""Saving what the owner wrote or changed in the vault, each file as one note."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import PurePosixPath

from third_brain.core import Core
from third_brain.editing.values import LONGEST_CONTENT
from third_brain.knowledge.vault import lineage
from third_brain.knowledge.vault.folder import Folder, checksum
from third_brain.knowledge.views import Report
from third_brain.store import dreams, state, thoughts, vault
from third_brain.store.database import Call
from third_brain.text import excerpt, storable
from third_brain.thought import HOME, Origin, Thought

SOURCE = "vault"
_FILES_A_COMMIT = 200


class Intake:
    def __init__(self, core: Core, folder: Folder, now: datetime, report: Report) -> None:
        self._core, self._folder, self._now, self._report = core, folder, now, report

    def run(self) -> None:
        folder = self._folder
        intakes: list[str] = state.get(self._core.database, "vault_intakes") or []
        is_behind = self._take_back_unknown(set(intakes))
        waiting = [path for path, entry in folder.entries.items() if not (entry.is_ours or entry.is_taken_in)]
        earlier = self._earlier_notes(waiting, is_behind) if waiting else {}
        for paths in dreams.chunks(waiting, _FILES_A_COMMIT):
            notes = {path: self._note(path) for path in paths}
            for path in [path for path, text in notes.items() if len(text) > LONGEST_CONTENT]:
                self._report.caveats.append(f"The vault's {excerpt(path)} is too long for a thought. Split it.")
                notes[path] = ""
            changed = {path: it for path, it in notes.items() if it and checksum(it) != folder.entries[path].taken}
            intakes.append(secrets.token_hex(4))
            self._core.database.commit([*self._saving(changed, earlier), state.put(vault_intakes=intakes)])
            for path, text in notes.items():
                folder.note_taken_in(path, text, intakes[-1])
        folder.forget_gone()

    def _take_back_unknown(self, intakes: set[str]) -> bool:
        """Let files wait again whose intake this database never saw, and say whether there were any.

        A missing thought alone would prove nothing: it may have been deleted for good.
        """
        folder, is_behind = self._folder, False
        last_dream = max((at for at, _ in dreams.latest(self._core.database, 1)), default=None)
        for path, entry in folder.entries.items():
            if entry.taken and entry.intake not in intakes:
                entry.is_taken_in = False
                # Version 0.1 recorded no intakes, so there the file's time must tell.
                if entry.intake or last_dream is None or folder.written_at(path) > last_dream:
                    entry.taken, is_behind = "", True
        return is_behind

    def _earlier_notes(self, waiting: Sequence[str], is_behind: bool) -> dict[str, Thought]:
        """A database that is behind the vault has also missed its renames."""
        folder, database = self._folder, self._core.database
        at = vault.notes_by_path(database, SOURCE)
        imported = vault.imported_as(database, str(folder.root.resolve()), waiting)
        named: dict[str, list[int]] = {}
        for path in waiting:
            entry = folder.entries[path]
            is_new = not (entry.taken or entry.renamed_from or is_behind)  # so its name alone says nothing
            own = [] if is_new else at.get(entry.renamed_from or path, [])
            named[path] = [*own, imported[path]] if path in imported else own
        gone = (at.keys() if is_behind else folder.gone) - folder.entries.keys()
        wanted = list(set(chain(*named.values(), *(at.get(path, []) for path in (*gone, *waiting)))))
        notes = [it for page in dreams.chunks(wanted) for it in thoughts.get(database, page)]
        return lineage.continued(named, self._note, notes)

    def _note(self, path: str) -> str:
        text = storable(self._folder.owners_text(path))
        return text if not text or text.startswith("# ") else storable(f"# {PurePosixPath(path).stem}\n\n{text}")

    def _saving(self, texts: Mapping[str, str], earlier: Mapping[str, Thought]) -> list[Call]:
        core = self._core
        batch = core.batch(SOURCE, self._now, is_undoable=False)
        for path in texts.keys() & earlier.keys():
            chosen = {"is_cleared_for_work": True} if self._folder.chooses_work(path) else {}
            core.editor.stage(batch, earlier[path], content=texts[path], source=SOURCE, source_id=path, **chosen)
        new = vault.unsaid(core.database, {path: text for path, text in texts.items() if path not in earlier})
        numbers = thoughts.reserve_numbers(core.database, len(new))
        added = [self._as_thought(path, texts[path], number) for path, number in zip(new, numbers, strict=True)]
        self._report.notes_from_vault += len(added) + len(batch.thoughts)
        return [thoughts.insert(added), *batch.calls]

    def _as_thought(self, path: str, text: str, number: int) -> Thought:
        """Dated by its file. Lines added to a Work thought's page are Work too."""
        stated = self._folder.stated_domain(path).casefold()
        return Thought(
            seq_id=number,
            content=text,
            created_at=min(self._folder.written_at(path), self._now),
            updated_at=self._now,
            domain=next((name for name in self._core.config.domains if name.casefold() == stated), HOME),
            is_cleared_for_work=self._folder.chooses_work(path),
            origin=Origin.IMPORTED,
            source=SOURCE,
            source_id=path,
        )
