"""Importing what was imported before under another name."""

import shutil

import pytest

from tests.exchange.helpers import contents, counts, zipped
from third_brain.errors import DatabaseUnavailable
from third_brain.exchange import inbox_folder
from third_brain.exchange.importing import importer
from third_brain.exchange.importing.formats import todoist

TASKS = "content\nplum\nfig\nplum\n"
VAULT = zipped({"Vault/a.md": "One", "Vault/b/a.md": "One", "Vault/c.txt": "Two"})


@pytest.fixture
def routes(brain, monkeypatch):
    monkeypatch.setattr(inbox_folder, "QUIET_SECONDS", 0)

    def inbox(path):
        shutil.copy(path, brain.settings.home / "inbox")
        return brain.exchange.sweep_inbox()[0]

    return {
        "import": lambda path: brain.exchange.import_paths([path]),
        "upload": lambda path: brain.exchange.upload_importer(dry_run=False)(path, print),
        "inbox": inbox,
    }


@pytest.mark.parametrize("first", ["import", "upload", "inbox"])
@pytest.mark.parametrize(
    ("name", "others", "content", "held"),
    [
        ("tasks.csv", ["tasks (1).csv", "chores.csv"], TASKS, 3),
        ("My Vault.zip", ["My Vault (1).zip", "notes.zip"], VAULT, 3),
        ("Beans.md", ["Beans (1).md", "Beans copy.md", "Beans - Copy (2).md"], "Sow in March", 1),
    ],
    ids=["table", "zip", "note"],
)
def test_the_same_bytes_add_nothing_by_any_route(routes, put, first, name, others, content, held):
    assert counts(routes[first](put(name, content))) == (held, 0, 0, 0)
    again = {counts(route(put(other, content))) for route in routes.values() for other in others}
    assert again == {(0, 0, held, 0)}


@pytest.mark.parametrize("route", ["import", "upload", "inbox"])
def test_a_later_download_adds_only_what_is_new(brain, routes, put, route):
    for name, more in (("tasks.csv", ""), ("tasks (1).csv", "yam\n"), ("tasks (2).csv", "yam\nlime\n")):
        routes[route](put(name, TASKS + more))
    assert contents(brain) == ["plum", "fig", "plum", "yam", "lime"]


def test_copies_in_one_folder_count_once_also_in_a_dry_run(any_brain, put):
    [folder] = {put(name, TASKS).parent for name in ("tasks.csv", "tasks (1).csv")}
    for dry_run in (True, False):
        assert counts(any_brain.exchange.import_paths([folder], dry_run=dry_run)) == (3, 0, 3, 0)
    assert counts(any_brain.exchange.import_paths([folder])) == (0, 0, 6, 0)


def test_downloads_that_lie_side_by_side_add_each_row_once(brain, put):
    put("tasks.csv", TASKS)
    brain.exchange.import_paths([put("tasks (1).csv", TASKS + "yam\n").parent])
    assert contents(brain) == ["plum", "fig", "plum", "yam"]


def test_an_edit_in_a_copied_folder_replaces_nothing_of_the_originals(brain, put):
    [folder] = {put(f"one/{name}.md", f"About {name}").parent for name in "ab"}
    brain.exchange.import_paths([folder])
    copy = shutil.copytree(folder, folder.with_name("two"))
    put("two/a.md", "Other words")
    assert counts(brain.exchange.import_paths([copy])) == (1, 0, 1, 0)
    assert contents(brain)[0] == "a\n\nAbout a"


def test_notes_that_only_their_names_tell_apart_are_all_kept(brain, put):
    for name, text in (("Call Ann", "Today"), ("Call Bob", "Today"), ("2027-03-01", "# Ran"), ("2027-03-02", "# Ran")):
        assert brain.exchange.import_paths([put(f"{name}.md", text)]).added == 1


def test_the_copy_of_a_half_imported_file_brings_the_rest(brain, put, monkeypatch):
    def interrupt(_):
        raise DatabaseUnavailable("down")

    monkeypatch.setattr(importer, "PAGE_RECORDS", 1)
    with pytest.raises(DatabaseUnavailable):
        brain.exchange.import_paths([put("tasks.csv", TASKS)], progress=interrupt)
    brain.exchange.import_paths([put("tasks (1).csv", TASKS)])
    assert contents(brain) == ["plum", "fig", "plum"]


@pytest.mark.parametrize("second", ["Oil the gate\nPost the form\n", "Oil the gate\nPost the form\nCall the vet\n"])
def test_a_preview_of_overlapping_uploads_promises_what_is_then_stored(brain, tmp_path, second):
    files = {tmp_path / "tasks.csv": "Oil the gate\nPost the form\n", tmp_path / "tasks (1).csv": second}
    for path, rows in files.items():
        path.write_text(f"content\n{rows}")
    for dry_run in (True, False):
        importer = brain.exchange.upload_importer(dry_run=dry_run)
        assert [importer(path, print).added for path in files] == [2, second.count("\n") - 2]


TODOIST = "TYPE,CONTENT,PRIORITY,INDENT\ntask,Oil the gate,4,1\ntask,Post the form,4,1\n"


@pytest.mark.parametrize("route", ["import", "upload", "inbox"])
@pytest.mark.parametrize("name", ["Home", "Home [123]"])
def test_todoist_downloads_add_only_their_new_tasks(brain, put, routes, route, name):
    yam = "task,Buy yam,4,1\n"
    for number, more in (("", ""), (" (1)", ""), (" (2)", yam), (" (3)", yam + "task,Buy lime,4,1\n")):
        routes[route](put(f"{name}{number}.csv", TODOIST + more))
    assert contents(brain) == ["Oil the gate", "Post the form", "Buy yam", "Buy lime"]
    assert {topic for it in brain.thoughts() for topic in it.topics} == {"home"}


def test_todoist_downloads_under_one_source_update_their_tasks(brain, put):
    brain.exchange.import_paths([put("Home.csv", TODOIST)], source="todoist")
    newer = put("Home (1).csv", TODOIST.replace("gate,4", "gate,1"))
    assert counts(brain.exchange.import_paths([newer], source="todoist")) == (0, 1, 1, 0)


def test_a_todoist_download_that_the_first_release_imported_does_not_double(brain, put, monkeypatch):
    path = put("Home (1).csv", TODOIST)
    with monkeypatch.context() as earlier:
        earlier.setattr(todoist, "first_name", str)
        earlier.setattr(importer.Copies, "save", lambda _: None)
        brain.exchange.import_paths([path])
    for it in (put("Home (2).csv", TODOIST), path):
        assert brain.exchange.import_paths([it]).added == 0
