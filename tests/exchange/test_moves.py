"""Importing a source again after it was moved or renamed."""

import pytest

from tests.exchange.helpers import contents, counts, in_order, lines
from third_brain.exchange.importing import importer


def rows(*words):
    return lines(*({"source_id": number, "content": word} for number, word in enumerate(words)))


def test_a_moved_folder_keeps_its_thoughts_also_those_edited_or_deleted(any_brain, put):
    [folder] = {put(f"old/{name}.md", f"About {name}").parent for name in "abcde"}
    any_brain.exchange.import_paths([folder])
    any_brain.deleter.delete([2])
    moved = folder.rename(folder.with_name("new"))
    put("new/a.md", "Rewritten")
    assert counts(any_brain.exchange.import_paths([moved], dry_run=True)) == (0, 1, 4, 0)
    assert counts(any_brain.exchange.import_paths([moved])) == (0, 1, 4, 0)
    assert {it.source for it in any_brain.thoughts()} == {str(moved)}
    put("new/c.md", "Rewritten too")
    assert counts(any_brain.exchange.import_paths([moved])) == (0, 1, 4, 0)
    assert contents(any_brain) == ["a\n\nRewritten", "c\n\nRewritten too", "d\n\nAbout d", "e\n\nAbout e"]


def test_a_renamed_note_takes_its_new_title_and_frees_its_old_name(brain, put):
    note = put("vault/Untitled.md", "Sow in March")
    brain.exchange.import_paths([note.parent])
    note.rename(note.with_name("Beans.md"))
    assert counts(brain.exchange.import_paths([note.parent])) == (0, 1, 0, 0)
    assert counts(brain.exchange.import_paths([put("vault/Untitled.md", "Other words")])) == (1, 0, 0, 0)
    renamed, _ = in_order(brain)
    assert (renamed.source_id, renamed.content) == ("Beans.md", "Beans\n\nSow in March")


@pytest.mark.parametrize("page", [3, 500])
def test_a_renamed_table_keeps_its_thoughts(brain, put, monkeypatch, page):
    monkeypatch.setattr(importer, "PAGE_RECORDS", page)
    old = put("old.jsonl", rows("plum", "fig", "yam", "pear", "lime"))
    brain.exchange.import_paths([old])
    old.unlink()
    new = put("new.jsonl", rows("plum", "fig", "yam", "quince", "lime", "date"))
    assert counts(brain.exchange.import_paths([new])) == (1, 1, 4, 0)
    assert contents(brain) == ["plum", "fig", "yam", "quince", "lime", "date"]


def test_another_table_that_shares_a_row_with_a_vanished_one_overwrites_nothing(brain, put):
    old = put("march.jsonl", rows("milk", "fig", "yam"))
    brain.exchange.import_paths([old])
    old.unlink()
    assert counts(brain.exchange.import_paths([put("april.jsonl", rows("milk", "nails", "glue"))])) == (3, 0, 0, 0)
