import json
import shutil
import stat
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest

from tests.exchange.helpers import KEY, contents, in_order, zipped
from tests.exchange.small_brain import PICTURE, furnish
from tests.support.commands import output_of
from tests.support.homes import WEDNESDAY, run_command, write_home
from tests.support.seeding import seed
from tests.support.supabase import run_sql
from third_brain import Brain
from third_brain.errors import InvalidInput
from third_brain.store import backups, changes, media, state
from third_brain.store.opening import binding_file, embedded_server
from third_brain.store.schema import SQL, Schema

ARCHIVES = sorted((Path(__file__).parent / "archives").glob("*.zip"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "brain.zip"


def tables(brain):
    database = brain.core.database
    names = set(backups.start(database).tables) - {"state"}
    return {name: "\n".join(filter(None, backups.pages(database, name, None))) for name in names}


def sql(brain, script):
    return run_sql(brain.settings.variables["DATABASE_URL"], script)


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_brain_moves_whole_there_and_back(make_brain, any_brain, file, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "PAGE_BYTES", 600)
    first, last = make_brain(), make_brain()
    furnish(first, tmp_path)
    identity = state.get(any_brain.core.database, "brain_id")
    for source, target in ((first, any_brain), (any_brain, last)):
        assert source.exchange.back_up(file, force=True) == target.exchange.restore(file).thoughts == 3
        assert tables(target) == tables(first)
    assert state.get(any_brain.core.database, "brain_id") == identity
    assert any_brain.search("bread dough")[0].seq_id == 3
    assert any_brain.say("Call the plumber on Monday").thoughts[0].seq_id == 4


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.stem)
def test_kept_archives_still_restore_whole(brain, archive):
    assert brain.exchange.restore(archive).thoughts == 3
    database, (task, key, note) = brain.core.database, in_order(brain)
    assert (task.content, task.status, note.source_id) == ("Buy tofu by Friday", "Done", "rye.md")
    assert [change.after["status"] for change in changes.history(database, 1)] == ["New", "Done"]
    assert media.read(database, *media.files_of(key)) == PICTURE
    assert "I cycle to work." in brain.facts.preamble()
    saved = json.loads(members(archive)["manifest.json"])
    assert all(tables(brain)[page["table"]] for page in saved["pages"] if page["table"] != "state")


def test_a_backup_is_private_and_holds_no_secrets(make_brain, file):
    brain = make_brain({"model_server": {"base_url": "http://me:hunter2@localhost:9/v1"}}, GMAIL_APP_PASSWORD=KEY)
    brain.core.database.commit([state.put(pairing_code="483920175")])
    brain.exchange.back_up(file)
    whole = b"".join(members(file).values()).decode()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "localhost:9" in whole
    assert not any(secret in whole for secret in (KEY, "hunter2", "483920175"))


@pytest.mark.parametrize("page_bytes", [1_000_000, 700], ids=["few changes", "too many for one answer"])
def test_a_backup_made_while_others_write_shows_one_instant(make_brain, file, monkeypatch, page_bytes):
    brain, target = make_brain(), make_brain()
    seed(brain, "Oil the hinge")
    read_pages, writes = backups.pages, iter(range(4))

    def pages_amid_writes(*arguments):
        yield from read_pages(*arguments)
        if arguments[1] in ("thoughts", "inbox", "changes") and (number := next(writes, None)) is not None:
            brain.capture(f"Meanwhile {number}")
            brain.update(1, content=f"Oil hinge {number}")

    with monkeypatch.context() as patch:
        patch.setattr(backups, "pages", pages_amid_writes)
        patch.setattr(backups, "PAGE_BYTES", page_bytes)
        brain.exchange.back_up(file)
    assert target.exchange.restore(file).thoughts >= 4
    assert tables(target) == tables(brain)


def test_an_interrupted_restore_carries_on_and_keeps_what_was_saved_meanwhile(make_brain, file, monkeypatch):
    def interrupt(line):
        if line.startswith("Restoring: 2 "):
            raise KeyboardInterrupt

    monkeypatch.setattr(backups, "PAGE_BYTES", 300)
    brain, target = make_brain(), make_brain()
    seed(brain, "one", "two", "three")
    brain.exchange.back_up(file)
    with pytest.raises(KeyboardInterrupt):
        target.exchange.restore(file, interrupt)
    target.capture("meanwhile")
    target.exchange.restore(file)
    assert contents(target) == ["one", "two", "three", "meanwhile"]
    with pytest.raises(InvalidInput, match="already holds 4 thoughts"):
        target.exchange.restore(file)


def test_any_table_is_covered_and_fits_a_later_version(make_brain, file, monkeypatch):
    monkeypatch.setattr(backups, "PAGE_BYTES", 1)
    brain, target = make_brain(), make_brain()
    table = """create table third_brain.links (
        id int primary key, next int references third_brain.links, value jsonb not null, amount numeric, {})"""
    sql(brain, table.format("dropped text") + "; create table third_brain.keyless (word text)")
    sql(target, table.format("added text not null default 'new'") + "; create table third_brain.keyless (word text)")
    sql(brain, "insert into third_brain.links values (1, 2, 'null', 0.12345678901234567890123), (2, null, '[]', 1)")
    sql(brain, "insert into third_brain.keyless values ('a'), ('a')")
    brain.exchange.back_up(file)
    target.exchange.restore(file)
    assert sql(target, "select next, value::text, amount::text, added from third_brain.links order by id") == [
        (2, "null", "0.12345678901234567890123", "new"),
        (None, "[]", "1", "new"),
    ]
    assert sql(target, "select count(*) from third_brain.keyless") == [(2,)]


def test_an_adopted_tables_gaps_and_extra_columns(make_brain, databases, file):
    url = databases.create(installed=False)
    run_sql(url, "create table thoughts (id uuid primary key, content text, metadata jsonb, mood text)")
    run_sql(url, "insert into thoughts values (gen_random_uuid(), 'old words', null, 'calm')")
    make_brain(DATABASE_URL=url).exchange.back_up(file)
    target = make_brain()
    target.exchange.restore(file)
    assert contents(target) == ["old words"]
    assert json.loads(tables(target)["kept_columns"]) == {"seq_id": 1, "columns": {"mood": "calm"}}


def test_wrong_files_are_refused_and_change_nothing(make_brain, file, put):
    brain, target = make_brain(), make_brain()
    seed(brain, "Oil the hinge")
    brain.exchange.back_up(file)
    parts = members(file)
    manifest = json.loads(parts["manifest.json"])
    wrong = {
        "not a whole": file.read_bytes()[:-50],
        "damaged": file.read_bytes()[:80] + b"flipped!" + file.read_bytes()[88:],
        "newer": zipped(parts | {"manifest.json": json.dumps(manifest | {"migrations": ["999_later"]})}),
        "Upgrade": zipped(parts | {"manifest.json": json.dumps({"product": "third-brain", "version": 2})}),
    }
    for cause, content in wrong.items():
        with pytest.raises(InvalidInput, match=cause):
            target.exchange.restore(put("wrong.zip", content))
    assert target.exchange.restore(file).thoughts == 1
    with pytest.raises(InvalidInput, match="is not a backup"):
        brain.exchange.back_up(put("thesis.txt", "years of work"))


def test_a_brain_with_only_chat_is_saved_before_it_is_filled(make_brain, file):
    brain, target = make_brain(), make_brain()
    brain.say("Buy tofu by Friday")
    brain.exchange.back_up(file)
    target.say("/help")
    target.exchange.restore(file)
    assert tables(target) == tables(brain)
    [saved] = (target.settings.home / "backups").glob("before-restore-*")
    assert b"/help" in b"".join(members(saved).values())


def test_nightly_backups_rotate(make_brain):
    brain = make_brain({"backups_kept": 2})
    made = [brain.exchange.nightly_backup(WEDNESDAY + timedelta(days)) for days in range(4)]
    assert sorted(made[0].parent.iterdir()) == made[2:]


def test_an_empty_brain_displaces_no_backup_of_another(make_brain, file):
    lost, new = make_brain(), make_brain({"backups_kept": 1})
    seed(lost, "Oil the hinge")
    lost.exchange.back_up(file)
    with pytest.raises(InvalidInput, match="1 thought of another brain"):
        new.exchange.back_up(file)
    shutil.copytree(lost.exchange.nightly_backup(WEDNESDAY).parent, new.settings.home / "backups")
    latest = [new.exchange.nightly_backup(WEDNESDAY + timedelta(days)) for days in (1, 2)][-1]
    earlier, own = sorted(latest.parent.iterdir())
    assert (own, new.exchange.restore(earlier).thoughts) == (latest, 1)
    with pytest.raises(InvalidInput, match="another brain"):  # however much this one holds
        new.exchange.back_up(file)
    lost.deleter.delete([1])
    assert lost.exchange.back_up(file) == 0


def test_importing_a_backup_doubles_nothing(brain, file):
    seed(brain, "Oil the hinge")
    brain.exchange.back_up(file)
    [fault] = brain.exchange.import_paths([file]).faults
    assert "`third-brain restore`" in fault
    assert contents(brain) == ["Oil the hinge"]


def test_a_migration_is_preceded_by_a_backup_that_restores_after_it(make_home, tmp_path, monkeypatch):
    home, later = make_home(), shutil.copytree(SQL, tmp_path / "sql")
    with Brain.open(home) as brain:
        seed(brain, "Oil the hinge")
    (later / "migrations" / "999_later.sql").write_text("alter table changes add why text not null default '';")
    monkeypatch.setattr("third_brain.store.opening.Schema", lambda: Schema(later))
    Brain.open(home).close()
    [saved] = (home / "backups").glob("before-migration-*")
    with Brain.open(make_home()) as target:
        target.exchange.restore(saved)
        assert contents(target) == ["Oil the hinge"]


def test_the_commands_move_a_home_only_to_an_empty_database(make_brain, databases, file, tmp_path):
    brain, occupied = make_brain(), make_brain()
    seed(brain, "Oil the hinge"), seed(occupied, "Taken")
    home, binding = brain.settings.home, binding_file(brain.settings).read_bytes()
    assert "1 thought" in output_of(home, "backup", file)
    brain.close()
    write_home(home, DATABASE_URL=occupied.settings.variables["DATABASE_URL"])
    refused = run_command(home, "restore", file)
    assert (refused.returncode, "already holds 1 thought" in refused.stderr) == (1, True)
    assert binding_file(brain.settings).read_bytes() == binding
    write_home(home)
    try:
        output_of(home, "restore", file)
        with Brain.open(home) as moved:
            assert contents(moved) == ["Oil the hinge"]
    finally:
        embedded_server(brain.settings).stop()


def test_config_json_replaces_only_an_untouched_one(make_brain, make_home, file):
    make_brain({"timezone": "Asia/Tokyo"}).exchange.back_up(file)
    edited, fresh = make_brain(), make_home()
    assert "config.restored.json" in edited.exchange.restore(file).remarks[0]
    assert "Tokyo" not in (edited.settings.home / "config.json").read_text()
    (fresh / "config.json").unlink()
    with Brain.open(fresh) as brain:
        brain.exchange.restore(file)
    assert "Tokyo" in (fresh / "config.json").read_text()
