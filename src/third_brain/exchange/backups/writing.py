"""Making a backup while others write.

Tables are read a page at a time, each in its own transaction. The rows that changed meanwhile are then read in a
single one, which makes the whole a picture of that last instant.
"""

import json
import uuid
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from third_brain.errors import Conflict, InvalidInput
from third_brain.exchange.backups import archive
from third_brain.files import private_file
from third_brain.masking import mask_secrets
from third_brain.settings import Settings
from third_brain.store import backups, state
from third_brain.store.database import Database
from third_brain.text import counted

_MOST_ROUNDS = 8
_SECRET_STATE = ("pairing_code",)


def back_up(settings: Settings, database: Database, path: Path, now: datetime) -> int:
    """Returns the number of thoughts."""
    with private_file(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as zipped:
        manifest = _write_tables(database, zipped, now)
        config = json.loads((settings.home / archive.CONFIG).read_bytes().strip() or b"{}")
        zipped.writestr(archive.CONFIG, mask_secrets(json.dumps(config, indent=2, ensure_ascii=False)))
        zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest.thoughts


def back_up_in_home(settings: Settings, database: Database, occasion: str, now: datetime) -> Path:
    """Older backups of the same occasion go only once the new one is whole.

    Those of a brain that the home held before stay: they may be all that is left of it.
    """
    folder = settings.path_for_environment("backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{occasion}-{now.astimezone(UTC):%Y-%m-%dT%H%M%SZ}.zip"
    back_up(settings, database, path, now)
    others = sorted(set(folder.glob(f"{occasion}-????-??-??T??????Z.zip")) - {path}, reverse=True)
    brain_id = state.get(database, "brain_id")
    own = [other for other in others if (label := archive.label_of(other)) and label.brain_id == brain_id]
    for old in own[settings.config.backups_kept - 1 :]:
        old.unlink(missing_ok=True)
    return path


def check_replaceable(path: Path, database: Database) -> None:
    """On a new machine, typing `backup` for `restore` must not cost the only copy."""
    if not (path.is_file() and path.stat().st_size):
        return
    label = archive.label_of(path)
    if label is None:
        raise InvalidInput(f"{path} exists and is not a backup. Choose another name, or add --force.")
    if label.brain_id != state.get(database, "brain_id"):
        raise InvalidInput(
            f"{path} holds {counted(label.thoughts, 'thought')} of another brain or database. "
            "Choose another name, bring them in with `third-brain restore`, or add --force."
        )


def _write_tables(database: Database, zipped: zipfile.ZipFile, now: datetime) -> archive.Manifest:
    pages: list[archive.Page] = []

    def write(round: int, table: str, rows: str) -> None:
        if table == "state" and rows:
            rows = "\n".join(row for row in rows.split("\n") if json.loads(row)["name"] not in _SECRET_STATE)
        if rows:
            pages.append(archive.Page(member=f"tables/{table}/{len(pages):06}.jsonl", table=table, round=round))
            zipped.writestr(pages[-1].member, rows)

    since = None
    for round in range(_MOST_ROUNDS):
        start = backups.start(database)
        for table in start.tables:
            for rows in backups.pages(database, table, since):
                write(round, table, rows)
        if finish := backups.finish(database, start.horizon):
            break
        since = start.horizon
    else:
        raise Conflict("The brain is changing too fast to back up. Try again when the import has finished.")
    for table, rows in finish.changed.items():
        write(round + 1, table, rows)
    return archive.Manifest(
        product=archive.PRODUCT,
        version=archive.VERSION,
        id=str(uuid.uuid4()),
        brain_id=state.get(database, "brain_id"),
        made_at=now,
        migrations=start.migrations,
        thoughts=finish.thoughts,
        sequences=dict(finish.sequences),
        pages=pages,
    )
