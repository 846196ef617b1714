import os
import shutil
import subprocess

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.knowledge.life import files, notes, number
from tests.support.needs import require
from tests.support.seeding import by_number
from third_brain.errors import SettingsError
from third_brain.knowledge.health import broken_links
from third_brain.knowledge.vault import escaping

AWKWARD = st.lists(
    st.sampled_from([*"[]!<>`\\#*_|/.:\n -é😀", "[[", "]]", "![x](y)", "<img src=x>", "a", "---", "&amp;"])
).map("".join)


def test_the_vault_has_every_kind_of_page_and_its_links_resolve(dreamt):
    pages = files(dreamt)
    assert {"Index.md", "Log.md", "Daily/2027-03-09.md", "People/Dana.md", "Areas/Garden.md"} <= pages.keys()
    thought = pages["Thoughts/2027-03/8 Dana prefers calls over email.md"]
    assert yaml.safe_load(thought.split("---\n")[1]).items() >= {"id": 8, "type": "Note", "status": "New"}.items()
    assert "[[People/Dana|Dana]]" in thought and "calls over email|#8]]" in pages["People/Dana.md"]

    dreamt.update(8, content="Dana now prefers letters")
    dreamt.knowledge.rename_area(dreamt.knowledge.areas()[0].id, "Day job")
    dreamt.knowledge.set_kind("Mia", None)
    dreamt.knowledge.dream()
    assert "People/Mia.md" not in files(dreamt) and "calls over email" not in "".join(files(dreamt).values())
    assert [*broken_links(dreamt.knowledge.vault_folder)] == []


def test_text_stays_text(brain, tmp_path):
    text = "../../x [[Nowhere]] ![a](https://example.org/p.png) <b>now\n---\nid: 9"
    notes(brain, text, f"{text} 2", f"{text} 3", topics=("a: [[b]]", "]] ../up"))
    (tmp_path / "One.md").write_text("See [[Two|the second]], [[Gone]] and ![[pic.png]].\n\n```sh\n[[ -f x ]]\n```\n")
    (tmp_path / "Two.md").write_text("Second.")
    brain.exchange.import_paths([tmp_path / "One.md", tmp_path / "Two.md"])
    brain.knowledge.dream()
    assert [*broken_links(brain.knowledge.vault_folder)] == []
    pages = files(brain)
    for page in pages.values():
        _, front_matter, body = page.split("---\n", 2)
        assert "[[" not in front_matter and yaml.safe_load(front_matter).get("id") != 9
        assert "<img" not in (html := MarkdownIt().render(body)) and "<b>" not in html
    one = next(page for path, page in pages.items() if path.endswith("4 One.md"))
    assert "5 Two|the second]], Gone and pic.png." in one and "[[ -f x ]]" in one


@given(AWKWARD)
def test_escaping_leaves_no_markup_and_no_path(text):
    parser = MarkdownIt()
    for escaped in (escaping.as_text(text), escaping.as_document(text, {}.get)):
        tokens = [inner for token in parser.parse(escaped) for inner in (token, *(token.children or ()))]
        assert not {token.type for token in tokens} & {"image", "html_inline", "html_block"}
    name = escaping.file_name(text * 9)
    assert name.strip(". ") == name != "" and not set(name) & set("/\\[]|#:\n") and len(name.encode()) < 250


def test_the_owners_writing_comes_in_once_and_is_never_touched(dreamt):
    knowledge, vault = dreamt.knowledge, dreamt.knowledge.vault_folder
    own, edited = vault / "Boat plans.md", vault / "People/Dana.md"
    own.write_text("Sand the hull, see [[Nowhere]].")
    edited.write_text(edited.read_text() + "\nDana has a dog called Biscuit.\n")
    shutil.copy(vault / "People/Mia.md", vault / "Mia copy.md")
    kept = {path: path.read_bytes() for path in (own, edited, vault / "Mia copy.md")}
    assert knowledge.dream().notes_from_vault == 2
    assert {it.content for it in dreamt.thoughts() if it.source == "vault"} == {
        "# Boat plans\n\nSand the hull, see [[Nowhere]].",
        "# Dana\n\nDana has a dog called Biscuit.",
    }
    assert "Biscuit" in knowledge.article("Dana").as_text()
    assert any("[[Nowhere]] in Boat plans.md" in line for line in knowledge.problems())

    knowledge.set_kind("Dana", None)
    assert [knowledge.dream().notes_from_vault for _ in range(2)] == [0, 0]
    assert kept == {path: path.read_bytes() for path in kept}

    own.write_text("Varnish the hull, see [[Nowhere]].")
    assert knowledge.dream().notes_from_vault == 1
    own.rename(vault / "Boat.md")
    knowledge.dream()
    assert len(dreamt.thoughts()) == 62
    [boat] = [seq_id for seq_id, text in by_number(dreamt, "content").items() if "Varnish" in text]
    dreamt.deleter.delete([boat])
    knowledge.dream()
    assert len(dreamt.thoughts()) == 61 and (vault / "Boat.md").exists()


def test_lines_added_to_a_page_keep_its_domain_and_their_time(brain):
    notes(brain, "The audit is in May", domain="Work")
    brain.knowledge.dream()
    [page] = brain.knowledge.vault_folder.glob("Thoughts/*/*.md")
    page.write_text(f"{page.read_text()}\nBring the ledgers.\n")
    os.utime(page, (1_700_000_000, 1_700_000_000))
    brain.knowledge.dream()
    added = brain.thoughts()[-1]
    assert (added.seq_id, added.domain, added.created_at.timestamp()) == (2, "Work", 1_700_000_000)


def test_a_name_used_again_overwrites_no_earlier_note(brain):
    brain.knowledge.dream()
    index = brain.knowledge.vault_folder / "Index.md"
    for remark in ("The boat is insured.", "The van is not."):
        index.write_text(f"{index.read_text()}\n{remark}\n")
        brain.knowledge.dream()
        index.write_text(index.read_text().replace("The ", "Our "))
        brain.knowledge.dream()
        index.unlink()
        brain.knowledge.dream()
    assert by_number(brain, "content") == {1: "# Index\n\nOur boat is insured.", 2: "# Index\n\nOur van is not."}


def test_a_folder_that_was_imported_and_then_made_the_vault_is_not_doubled(make_brain, tmp_path):
    folder = tmp_path / "Notes"
    (folder / "Boat").mkdir(parents=True)
    (folder / "Boat/Hull.md").write_text("---\ncreated: 2020-05-01\n---\nSand it.")
    (folder / "Van.md").write_text("Sell it.")
    before = make_brain()
    before.exchange.import_paths([folder / "Boat", folder / "Van.md"])
    brain = make_brain({"vault": {"folder": str(folder)}}, DATABASE_URL=before.settings.variables["DATABASE_URL"])
    brain.knowledge.dream()
    (folder / "Van.md").write_text("Sell it in May.")
    brain.knowledge.dream()
    van, hull = brain.thoughts()
    assert (van.content, hull.created_at.year) == ("# Van\n\nSell it in May.", 2020)


def test_without_its_record_the_vault_still_knows_whose_files_are_whose(dreamt):
    vault = dreamt.knowledge.vault_folder
    (vault / "Index.md").write_text("My own index")
    dreamt.knowledge.dream()
    shutil.rmtree(vault / ".third-brain")
    (vault / "People/Mia.md").unlink()
    report = dreamt.knowledge.dream()
    assert (report.notes_from_vault, report.files_changed) == (0, 1)
    assert (vault / "Index.md").read_text() == "My own index"


def test_doctor_hears_of_orphans_and_lost_successors(dreamt):
    [twin] = notes(dreamt, "Dana prefers calls over email")
    dreamt.knowledge.dream()
    dreamt.knowledge.approve(dreamt.knowledge.proposals()[0].id, dreamt.core.batch("test"))
    dreamt.deleter.delete([twin])
    [lost] = dreamt.knowledge.problems()
    assert f"#{number('cello')}" in dreamt.knowledge.orphans() and f"#{number('prefers calls')}" in lost


def test_a_configured_folder_is_committed_to_git(make_brain, tmp_path):
    git = require("git")
    brain = make_brain({"vault": {"folder": str(tmp_path / "My vault"), "git_commit": True}})
    for texts in (["First"], [], ["Second"]):
        notes(brain, *texts)
        assert brain.knowledge.dream().caveats == []
    commits = subprocess.check_output([git, "log", "--oneline"], cwd=tmp_path / "My vault", text=True)
    assert len(commits.splitlines()) == 2
    with pytest.raises(SettingsError, match=r"vault\.folder"):
        make_brain({"vault": {"folder": str(tmp_path / "unmounted/vault")}}).knowledge.dream()
