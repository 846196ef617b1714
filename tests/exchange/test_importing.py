"""What a run adds, updates and leaves alone."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from tests.exchange.helpers import contents, counts, in_order, lines
from tests.support.homes import run_command
from third_brain.errors import InvalidInput
from third_brain.exchange.importing import importer
from third_brain.speaker import Speaker
from third_brain.store import changes


def test_rows_become_thoughts_in_file_order(any_brain, put):
    rows = [
        {"content": "Buy nails. Call the vet.", "source_id": 7, "thread": "t", "created_at": "2020-01-02T03:04:05Z"},
        {"content": "shed\0key", "type": "task"},
        {"content": "ok"},
        {"content": "ok"},
        {"content": "Plan the client visit"},
    ]
    path = put("a.jsonl", lines(*rows))
    assert counts(any_brain.exchange.import_paths([path])) == (5, 0, 0, 0)
    first, task, _, filler, work = in_order(any_brain)
    assert (first.seq_id, first.source_id, first.thread, first.created_at.year) == (1, "7", "t", 2020)
    assert (first.type, first.target_date, first.origin, first.source) == ("Note", None, "imported", str(path))
    assert (task.content, task.target_date, task.date_is_default) == ("shedkey", date(2027, 3, 17), True)
    assert (filler.status, filler.domain, work.domain) == ("New", "Home", "Work")
    assert any_brain.search("the vet")[0].seq_id == 1
    assert counts(any_brain.exchange.import_paths([path])) == (0, 0, 5, 0)


def test_the_owners_changes_stand_unless_the_source_changed_that_field(brain, put):
    row = {"source_id": "1", "content": "Paint the gate", "type": "Task", "status": "New", "target_date": "2027-04-01"}
    brain.exchange.import_paths([put("a.jsonl", lines(row))])
    brain.update(1, status="Done", target_date="2027-05-05")
    changed = row | {"content": "Paint the fence", "target_date": "2027-06-06"}
    assert counts(brain.exchange.import_paths([put("a.jsonl", lines(changed))])) == (0, 1, 0, 0)
    [thought] = brain.search("fence")
    assert (thought.content, thought.status, thought.target_date) == ("Paint the fence", "Done", date(2027, 6, 6))
    assert "import" not in {change.actor for change in changes.undoable(brain.core.database, None, Speaker())}


def test_what_was_deleted_for_good_stays_deleted(brain, put):
    path = put("a.md", "private")
    brain.exchange.import_paths([path])
    brain.core.database.connection.install("delete from public.thoughts")
    assert counts(brain.exchange.import_paths([path])) == (0, 0, 1, 0)
    assert brain.thoughts() == []


def test_ids_count_within_their_source(brain, put):
    one, two = (put(f"{name}/a.jsonl", lines({"source_id": "1", "content": name})) for name in ("one", "two"))
    assert counts(brain.exchange.import_paths([one, two])) == (2, 0, 0, 0)
    assert counts(brain.exchange.import_paths([one], source="diary")) == (1, 0, 0, 0)
    assert counts(brain.exchange.import_paths([two], source="diary")) == (0, 1, 0, 0)


def test_rows_that_share_an_id_are_both_kept(brain, put):
    path = put("a.jsonl", lines({"source_id": "1", "content": "one"}, {"source_id": "1", "content": "two"}))
    assert [counts(brain.exchange.import_paths([path])) for _ in range(2)] == [(2, 0, 0, 0), (0, 0, 2, 0)]


def test_a_note_is_the_same_alone_or_with_its_folder(brain, put):
    brain.exchange.import_paths([put("v/a.md", "# A\nold").parent])
    assert counts(brain.exchange.import_paths([put("v/a.md", "# A\nnew")])) == (0, 1, 0, 0)
    assert contents(brain) == ["# A\nnew"]


def test_a_dry_run_counts_and_saves_nothing(brain, put):
    assert counts(brain.exchange.import_paths([put("a.md", "words")], dry_run=True)) == (1, 0, 0, 0)
    assert brain.capture("first").seq_id == 1


def test_an_interrupted_import_carries_on(brain, put, monkeypatch):
    def interrupt(summary):
        raise KeyboardInterrupt

    monkeypatch.setattr(importer, "PAGE_RECORDS", 2)
    path = put("a.jsonl", lines(*({"content": word} for word in ("plum", "plum", "fig", "plum", "yam"))))
    with pytest.raises(KeyboardInterrupt):
        brain.exchange.import_paths([path], progress=interrupt)
    assert counts(brain.exchange.import_paths([path])) == (3, 0, 2, 0)
    assert contents(brain) == ["plum", "plum", "fig", "plum", "yam"]


def test_imports_at_once_double_nothing(brain, put, monkeypatch):
    monkeypatch.setattr(importer, "PAGE_RECORDS", 5)
    wanted = [f"note {number}" for number in range(60)]
    path = put("a.jsonl", lines(*({"content": content} for content in wanted)))
    with ThreadPoolExecutor(3) as pool:
        summaries = list(pool.map(brain.exchange.import_paths, [[path]] * 3))
    assert sum(summary.added for summary in summaries) == 60
    assert sorted(contents(brain)) == sorted(wanted)


def test_the_brains_own_vault_is_not_imported(make_brain, put, tmp_path):
    brain = make_brain({"vault": {"folder": str(tmp_path / "in" / "brain")}})
    mirror = put("brain/1.md", "a copy of a thought")
    assert counts(brain.exchange.import_paths([put("mine.md", "words").parent])) == (1, 0, 0, 0)
    for path in (mirror, mirror.parent):
        with pytest.raises(InvalidInput, match="own vault"):
            brain.exchange.import_paths([path])


def test_a_keyword_deep_in_a_long_text_does_not_make_it_work(brain, put):
    filler = "We walked along the river and talked. " * 40
    brain.exchange.import_paths([put("a.txt", f"{filler}A client rang."), put("b.txt", f"A client rang. {filler}")])
    assert [thought.domain for thought in in_order(brain)] == ["Home", "Work"]


def test_a_file_without_records_is_mentioned(brain, put):
    summary = brain.exchange.import_paths([put("a.csv", "content,type\n")])
    assert summary.report() == ["Skipped a.csv: It holds no records."]


def test_the_command(make_home, put):
    home = make_home()
    done = run_command(home, "import", put("a.jsonl", lines({"content": "fine"}) + "{torn\n"), "--json")
    assert (done.returncode, json.loads(done.stdout)) == (0, {"added": 1, "updated": 0, "unchanged": 0, "skipped": 1})
    assert "a.jsonl, line 2: It is not valid JSON" in done.stderr
    for path, cause in ((put("b.csv", "x,y\n1,2\n"), "`content`"), (home / "absent", "no file or folder")):
        failed = run_command(home, "import", path)
        [line] = failed.stderr.splitlines()
        assert failed.returncode == 1
        assert cause in line
