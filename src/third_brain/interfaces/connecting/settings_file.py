"""Changing another program's JSON settings, and nothing else in them."""

import copy
import difflib
import itertools
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from third_brain.errors import InvalidInput
from third_brain.files import write_atomically
from third_brain.masking import mask_secrets


@dataclass(frozen=True)
class Edit:
    path: Path
    change: Callable[[dict[str, Any]], None]  # in place

    def preview(self) -> str:
        """The lines that would change; "" when none would."""
        before, after = (_written(settings).splitlines() for settings in self._before_and_after())
        lines = difflib.unified_diff(before, after, str(self.path), str(self.path), n=0, lineterm="")
        return mask_secrets("\n".join(lines))

    def apply(self) -> Path | None:
        """Returns the backup, if there was a file. It is read afresh, as the client may have written it meanwhile."""
        _, after = self._before_and_after()
        target = self.path.resolve()  # a link into a dotfiles folder stays a link
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, _written(after))
            return None
        names = (self.path.with_name(f"{self.path.name}.third-brain-{number}.bak") for number in itertools.count(1))
        backup = next(name for name in names if not name.exists())
        shutil.copy2(target, backup)
        write_atomically(target, _written(after))
        shutil.copymode(backup, target)
        return backup

    def _before_and_after(self) -> tuple[dict[str, Any], dict[str, Any]]:
        try:
            before = json.loads((self.path.read_bytes().strip() if self.path.exists() else b"") or b"{}")
        except ValueError as error:
            raise InvalidInput(f"{self.path} is not plain JSON ({error}). Correct it and try again.") from None
        after = copy.deepcopy(before)
        try:
            self.change(after)
        except (AttributeError, TypeError):
            raise InvalidInput(
                f"{self.path} is not laid out as its client expects. Correct it and try again."
            ) from None
        return before, before if _filled(after) == _filled(before) else after


def _filled(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value != {}}


def _written(settings: dict[str, Any]) -> str:
    text = json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace").decode()  # half of a surrogate pair goes back as its escape
