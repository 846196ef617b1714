"""What a power cut or a kill leaves in a home."""

import os
import subprocess
import sys

import pytest

from tests.support.commands import output_of
from tests.support.homes import write_home
from tests.support.seeding import seed
from third_brain import Brain
from third_brain.errors import SettingsError
from third_brain.files import private_file, write_atomically

WRITES_AND_WAITS = """
import pathlib, sys
from third_brain.files import private_file
with private_file(pathlib.Path(sys.argv[1])) as file:
    file.write(bytes(100_000))
    print(flush=True)
    input()
"""


@pytest.mark.parametrize("left", [b"", bytes(60), b'{"kind": "post', b"null"])
def test_damaged_state_is_rebuilt(brain, make_home, tmp_path, left):
    home, base = brain.settings.home, brain.settings.home / "facts" / "base_facts.md"
    seed(brain, "Oil the gate")
    base.write_text("I keep bees.\n")
    brain.facts.sync()
    state = {path: path.read_bytes() for path in (home / "database.json", home / "facts-mirror.json", base)}
    for path in state:
        path.write_bytes(b"" if path == base else left)
    assert "1 thought" in output_of(home, "backup", tmp_path / "brain.zip")
    assert {path: path.read_bytes() for path in state} == state

    new = make_home()
    for name in ("database.json", "facts-mirror.json"):
        (new / name).write_bytes(left)
    assert "Restored 1 thought" in output_of(new, "restore", tmp_path / "brain.zip")


def test_a_damaged_binding_does_not_start_an_empty_brain(brain, databases):
    home = brain.settings.home
    (home / "database.json").write_bytes(b"")
    for url in (None, databases.create(installed=False)):
        with pytest.raises(SettingsError, match="is damaged"):
            Brain.open(write_home(home, DATABASE_URL=url))
    assert not (home / "database").exists()


def test_a_file_reaches_the_disk_before_its_name_does(tmp_path, monkeypatch):
    path, flushed = tmp_path / "state.json", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append((os.fstat(descriptor).st_ino, path.exists())))
    write_atomically(path, "{}")
    assert flushed == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_killed_writers_draft_goes_with_the_next_backup_and_a_live_ones_stays(brain, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    command = [sys.executable, "-c", WRITES_AND_WAITS, folder / "killed.zip"]
    with private_file(folder / "slow.zip") as slow:
        slow.write(bytes(100_000))
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            writer.kill()
        assert len(list(folder.iterdir())) == 2
        brain.exchange.back_up(folder / "next.zip")
    assert sorted(path.name for path in folder.iterdir()) == ["next.zip", "slow.zip"]
