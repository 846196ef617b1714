"""Keeping the vault and the brain in step: the owner's writing comes in, and changed pages go out."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from third_brain.core import Core
from third_brain.errors import SettingsError
from third_brain.files import locked, write_atomically
from third_brain.knowledge.vault import history
from third_brain.knowledge.vault.folder import OWN_FOLDER, Folder
from third_brain.knowledge.vault.intake import Intake
from third_brain.knowledge.vault.pages import Pages
from third_brain.knowledge.views import Report


class Keeper:
    def __init__(self, core: Core, root: Path, now: datetime, report: Report) -> None:
        self._core, self._root, self._now, self._report = core, root, now, report

    def exists(self) -> bool:
        return (self._root / OWN_FOLDER).is_dir()

    def take_in(self) -> None:
        with self._open() as folder:
            Intake(self._core, folder, self._now, self._report).run()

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
