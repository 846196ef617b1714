import threading

import pytest

from tests.exchange.helpers import contents
from third_brain.errors import DatabaseUnavailable, InvalidInput
from third_brain.exchange import inbox_folder


@pytest.fixture
def inbox(brain, monkeypatch):
    monkeypatch.setattr(inbox_folder, "QUIET_SECONDS", 0)
    return brain.settings.home / "inbox"


def names(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


def test_drops_are_imported_and_moved_aside_and_a_reused_name_overwrites_nothing(brain, inbox):
    (inbox / "Clips" / "old").mkdir(parents=True)
    (inbox / "Clips" / "old" / "b.txt").write_text("clipped")
    for text in ("first", "second", "second"):
        (inbox / "a.txt").write_text(text)
        brain.exchange.sweep_inbox()
    assert contents(brain) == ["clipped", "first", "second"]
    assert names(inbox) == []
    assert {"a.txt", "a (2).txt", "Clips/old/b.txt"} < set(names(inbox.parent / "imported"))


def test_unfinished_files_wait(brain, inbox):
    (inbox / "a.txt.crdownload").write_text("half")
    (inbox / "empty.txt").touch()
    with (inbox / "slow.txt").open("w") as slow:
        print("the start", file=slow, flush=True)
        assert brain.exchange.sweep_inbox() == []
        slow.write("and the end")
    brain.exchange.sweep_inbox()
    assert contents(brain) == ["the start\nand the end"]
    assert names(inbox) == ["a.txt.crdownload", "empty.txt"]


def test_a_file_stays_until_its_commit(brain, inbox, monkeypatch):
    def refuse(calls):
        raise DatabaseUnavailable("down")

    (inbox / "a.txt").write_text("words")
    with monkeypatch.context() as patch, pytest.raises(DatabaseUnavailable):
        patch.setattr(brain.core.database, "commit", refuse)
        brain.exchange.sweep_inbox()
    assert names(inbox) == ["a.txt"]


def test_a_bad_file_is_reported_once_and_stops_no_other(brain, inbox):
    (inbox / "a.csv").write_text("x,y\n1,2\n")
    (inbox / "b.txt").write_text("words")
    with pytest.raises(InvalidInput, match=r"a\.csv: It has no column"):
        brain.exchange.sweep_inbox()
    assert (contents(brain), brain.exchange.sweep_inbox()) == (["words"], [])
    assert names(inbox.parent / "not-imported") == ["a.csv", "a.csv.why.txt"]


def test_a_drop_that_fails_whole_blocks_no_other(brain, inbox):
    brain.knowledge.dream()
    (inbox / "a link").symlink_to(brain.knowledge.vault_folder)
    (inbox / "b.txt").write_text("words")
    with pytest.raises(InvalidInput, match="own vault"):
        brain.exchange.sweep_inbox()
    assert (contents(brain), names(inbox)) == (["words"], [])
    assert (brain.knowledge.vault_folder / "Index.md").exists()


def test_the_watcher_takes_what_arrives(brain, inbox):
    stop = threading.Event()
    watcher = threading.Thread(target=brain.exchange.watch_inbox, args=[stop], daemon=True)
    watcher.start()
    (inbox / "a.txt").write_text("words")
    while watcher.is_alive() and names(inbox):
        stop.wait(0.05)
    stop.set()
    watcher.join()
    assert contents(brain) == ["words"]


def test_a_stray_temporary_file_does_not_hold_up_its_folder(brain, inbox):
    (inbox / "Letters").mkdir()
    for name in ("a.txt", "~WRL0001.tmp", "b.csv.part"):
        (inbox / "Letters" / name).write_text("words" if name == "a.txt" else "content,id\nhalf,1\n")
    brain.exchange.sweep_inbox()
    assert (contents(brain), names(inbox / "Letters")) == (["words"], ["b.csv.part", "~WRL0001.tmp"])
    assert inbox_folder.stuck(inbox) == [inbox / "Letters"]
