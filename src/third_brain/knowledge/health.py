"""Orphans and broken links, for `doctor`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from third_brain.knowledge.reading import prose
from third_brain.knowledge.vault.folder import OWN_FOLDER, text_of
from third_brain.store import areas, proposals
from third_brain.store.database import Database
from third_brain.text import counted, excerpt, fold

_WIKILINK = re.compile(r"(?<!\\)\[\[([^\[\]|#^\n]+)[^\[\]\n]*\]\]")
_INLINE_CODE = re.compile(r"(?<!\\)`[^`\n]*`")
_EXAMPLES = 3


def orphans(database: Database) -> str:
    """Every brain has some, so they are no problem."""
    count, latest = areas.orphans(database)
    if not count:
        return "No orphans."
    return (
        f"{counted(count, 'orphan thought')}, in no area and naming nothing in the graph, such as "
        f"{_some([f'#{it}' for it in latest])}. That is usual, and search finds them."
    )


def problems(database: Database, vault: Path) -> list[str]:
    found = []
    if lost := proposals.with_lost_successor(database):
        found.append(
            f"{counted(len(lost), 'retired thought')} whose successor was deleted, such as "
            f"{_some([f'#{it}' for it in lost])}. `third-brain update N --status New` brings one back."
        )
    if (vault / OWN_FOLDER).is_dir() and (broken := list(broken_links(vault))):
        found.append(
            f"{counted(len(broken), 'broken link')} in the vault, such as {_some(broken)}. "
            "`third-brain dream` mends those in files that you have not edited."
        )
    return found


def broken_links(vault: Path) -> Iterator[str]:
    """As in Obsidian, a link may leave out folders and the extension, and differ in letter case."""
    everything = (path.relative_to(vault) for path in vault.rglob("*") if path.is_file())
    files = sorted(path for path in everything if not any(part.startswith(".") for part in path.parts))
    known = {fold("/".join(path.parts[at:])) for path in files for at in range(len(path.parts))}
    for path in (path for path in files if path.suffix == ".md"):
        text = text_of(vault / path)
        if any(not _resolves(target, known) for target in _WIKILINK.findall(text)):  # Only then is parsing worth it.
            written = (_INLINE_CODE.sub("", it.content) for it in prose.markdown().parse(text) if it.type == "inline")
            targets = (target for block in written for target in _WIKILINK.findall(block))
            yield from (f"[[{target}]] in {path}" for target in targets if not _resolves(target, known))


def _resolves(target: str, known: set[str]) -> bool:
    name = fold(target.strip().rstrip("\\").rpartition("../")[2].removeprefix("./"))
    return f"{name}.md" in known or name in known


def _some(examples: Sequence[str]) -> str:
    return ", ".join(excerpt(example, 100) for example in examples[:_EXAMPLES])
