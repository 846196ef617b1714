"""What the local reader knows before it has met its owner: examples, kinds of word, and broad topics."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def sections(path: Path) -> dict[str, list[str]]:
    """The lines under each [heading] of a file."""
    found: dict[str, list[str]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = found.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return found


@cache
def vocabulary() -> dict[str, frozenset[str]]:
    return {kind: frozenset(" ".join(lines).split()) for kind, lines in sections(FOLDER / "vocabulary.txt").items()}
