"""The owner's own files in the vault, as they are renamed, replaced and outlive the database."""

import json
import os

import pytest

from tests.support.seeding import by_number

HULL = "Sand the hull before Easter.\nBuy two tins of varnish."
DENTIST = "The dentist moved to Mill Lane, and is closed on Fridays."


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "Vault").mkdir()
    return tmp_path / "Vault"


@pytest.fixture
def new_brain(make_brain, vault):
    return lambda **variables: make_brain({"vault": {"folder": str(vault)}}, **variables)


def after_a_dream(brain):
    brain.knowledge.dream()
    return list(by_number(brain, "content").items())


def test_a_note_that_is_renamed_and_edited_stays_one_thought(new_brain, vault, supabase):
    brain = new_brain(**supabase.variables)
    (vault / "Untitled.md").write_text(HULL)
    brain.knowledge.dream()
    (vault / "Untitled.md").unlink()
    (vault / "Boat.md").write_text(f"{HULL}\nAsk Sam for the trailer.")
    brain.knowledge.forget()  # looks at the folder, but takes nothing in
    assert after_a_dream(brain) == [(1, f"# Boat\n\n{HULL}\nAsk Sam for the trailer.")]


@pytest.mark.parametrize("is_renamed", [False, True])
def test_an_unrelated_note_of_the_same_name_overwrites_nothing(new_brain, vault, is_renamed):
    brain, note = new_brain(), vault / "Untitled.md"
    note.write_text(HULL)
    brain.knowledge.dream()
    note.rename(vault / ("Boat.md" if is_renamed else ".trash"))
    note.write_text(DENTIST)
    brain.knowledge.dream()
    note.write_text(f"{DENTIST} Ring first.")
    assert dict(after_a_dream(brain)) == {
        1: f"# {'Boat' if is_renamed else 'Untitled'}\n\n{HULL}",
        2: f"# Untitled\n\n{DENTIST} Ring first.",
    }


def test_a_new_note_that_is_only_worded_like_a_deleted_one_leaves_it_alone(new_brain, vault):
    brain = new_brain()
    (vault / "Ann.md").write_text("Call Ann about the boat")
    brain.knowledge.dream()
    (vault / "Ann.md").unlink()
    (vault / "Bob.md").write_text("Call Bob about the old van")
    assert len(after_a_dream(brain)) == 2


def without_intakes(vault):
    """The record as version 0.1 wrote it."""
    record = vault / ".third-brain" / "files.jsonl"
    rows = [row[:8] for line in record.read_text().splitlines() for row in json.loads(line)]
    record.write_text(json.dumps(rows) + "\n")


@pytest.mark.parametrize("is_first_version", [False, True])
def test_after_a_restore_what_was_written_since_comes_in(new_brain, vault, tmp_path, clock, is_first_version):
    lost = new_brain()
    for name, text in (("A", HULL), ("B", "A secret"), ("C", "Sow the beans in March")):
        (vault / f"{name}.md").write_text(text)
        os.utime(vault / f"{name}.md", (0, clock.now.timestamp() - 60))
    lost.knowledge.dream()
    lost.deleter.delete([it.seq_id for it in lost.thoughts() if "secret" in it.content])
    lost.exchange.back_up(tmp_path / "brain.zip")
    (vault / "C.md").unlink()
    for name, text in (("A", f"{HULL}\nAnd a brush."), ("Beans", "Sow the beans in March"), ("D", DENTIST)):
        (vault / f"{name}.md").write_text(text)
        os.utime(vault / f"{name}.md", (0, clock.now.timestamp() + 60))
    expected = sorted(text for _, text in after_a_dream(lost))
    if is_first_version:
        without_intakes(vault)
    restored = new_brain()
    restored.exchange.restore(tmp_path / "brain.zip")
    assert sorted(text for _, text in after_a_dream(restored)) == expected and len(expected) == 3
    assert restored.knowledge.dream().notes_from_vault == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_notes_as_windows_saves_them(new_brain, vault, encoding):
    text = "Réunion with Zoë at the café.\nShe said “it’s €40”."
    (vault / "Café.md").write_text(text, encoding, newline="\r\n")
    assert after_a_dream(new_brain()) == [(1, f"# Café\n\n{text}")]


def test_a_page_that_a_power_cut_left_empty_is_written_again(new_brain, vault):
    brain = new_brain()
    (vault / "Boat.md").write_text(HULL)
    brain.knowledge.dream()
    [page] = vault.glob("Thoughts/*/*.md")
    written = page.read_text()
    page.write_text("")
    brain.knowledge.dream()
    assert page.read_text() == written
