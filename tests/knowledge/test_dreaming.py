import json
import shutil
import subprocess
import sys
import threading
from collections import defaultdict
from datetime import timedelta
from functools import partial

import pytest

from tests.knowledge.life import area_of, files, live, members, notes, number, stamps
from tests.support.commands import output_of
from tests.support.homes import run_command
from third_brain.errors import Conflict
from third_brain.store import dreams, leases


def test_a_second_dream_changes_nothing_and_a_third_only_what_is_new(any_brain, clock):
    knowledge = live(any_brain).knowledge
    first = knowledge.dream()
    assert (first.thoughts_read, first.articles) == (60, len(knowledge.articles()))
    before = stamps(knowledge.vault_folder)

    clock.now += timedelta(1)
    second = knowledge.dream()
    assert (second.summary, second.files_changed) == ("", 0)
    assert stamps(knowledge.vault_folder) == before and len(knowledge.log()) == 1

    notes(any_brain, "The Lisbon guesthouse serves breakfast until ten")
    third = knowledge.dream()
    assert (third.thoughts_read, third.articles) == (1, 2)
    touched = {path.name for path, stamp in stamps(knowledge.vault_folder).items() if before.get(path) != stamp}
    assert "Lisbon.md" in touched and "Mia.md" not in touched and len(touched) < 10
    assert knowledge.graph().edges and knowledge.about("Dana") and knowledge.briefing(clock.now)


def test_a_night_with_one_new_thought_looks_only_at_what_surrounds_it(dreamt, monkeypatch):
    send, called = dreamt.core.database.connection.send, defaultdict(list)

    def listening(calls, key):
        for function, arguments in json.loads(calls):
            called[function].append(arguments)
        return send(calls, key)

    [new] = notes(dreamt, "The Lisbon guesthouse serves breakfast until ten")
    monkeypatch.setattr(dreamt.core.database.connection, "send", listening)
    dreamt.knowledge.dream()
    assert [it["key"] for it in called["put_entity"]] == ["lisbon"]
    assert [it["id"] for it in called["measure_area"]] == [area_of(dreamt, new).id]
    assert len(called["get_article"]) == 2 and called["page_links"] == [{"seq_ids": [new]}]
    assert sum(len(it["seq_ids"]) for it in called["ties_of"]) < 10


def test_a_vault_kept_night_by_night_is_the_one_written_at_once(dreamt, clock, tmp_path):
    knowledge = dreamt.knowledge
    (tmp_path / "One.md").write_text("See [[Two]].")
    (tmp_path / "Two.md").write_text("Second.")
    for change in (
        lambda: dreamt.exchange.import_paths([tmp_path / "One.md"]),
        lambda: dreamt.exchange.import_paths([tmp_path / "Two.md"]),
        lambda: notes(dreamt, "Dana prefers calls over email", "Tom is learning Welsh"),
        lambda: knowledge.approve(knowledge.proposals()[0].id, dreamt.core.batch("test")),
        lambda: dreamt.update(63, content="Dana only takes calls"),
        lambda: knowledge.rename_area(area_of(dreamt, number("flights")).id, "Summer trip"),
        lambda: knowledge.set_kind("Atlas", "place"),
        lambda: dreamt.deleter.delete([62, number("cashews")]),
    ):
        clock.now += timedelta(1)
        change()
        knowledge.dream()
        kept = files(dreamt)
        shutil.rmtree(knowledge.vault_folder / ".third-brain")
        assert knowledge.dream().files_changed == 0 and files(dreamt) == kept


def test_an_empty_brain_and_one_of_a_single_thought_dream(brain):
    assert brain.knowledge.dream().summary == ""
    assert brain.knowledge.briefing(brain.core.now()) is None
    notes(brain, "…")
    assert brain.knowledge.dream().thoughts_read == 1
    assert brain.knowledge.areas() == [] and brain.knowledge.graph().nodes == []


def test_a_dream_cut_short_at_any_write_ends_as_an_unbroken_one(dreamt, make_brain, monkeypatch):
    brain = live(make_brain())
    commit, allowed = brain.core.database.commit, [0]

    def dying(calls):
        allowed[0] -= 1
        if allowed[0] < 0:
            raise KeyboardInterrupt
        return commit(calls)

    monkeypatch.setattr(brain.core.database, "commit", dying)
    for writes in (0, 1, 1, 1, 2, 3, 14, 14, 5):
        allowed[0] = writes
        with pytest.raises(KeyboardInterrupt):
            brain.knowledge.dream()
    monkeypatch.undo()
    brain.knowledge.dream()
    assert files(brain) | {"Log.md": ""} == files(dreamt) | {"Log.md": ""}


def test_two_dreams_do_not_run_at_once(brain):
    started, may_finish = threading.Event(), threading.Event()

    def pause(_):
        started.set()
        may_finish.wait()

    first = threading.Thread(target=brain.knowledge.dream, kwargs={"progress": pause})
    first.start()
    started.wait()
    try:
        with pytest.raises(Conflict, match="Another dream"):
            brain.knowledge.dream()
    finally:
        may_finish.set()
        first.join()
    brain.knowledge.dream()


def test_the_lease_of_a_killed_dream_is_taken_over(brain):
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    dreams.lease(brain.core.database, f"x@{leases.holder().rpartition(':')[0]}:{ended.pid}", 3600)
    notes(brain, "The ladder is in the shed")
    assert brain.knowledge.dream().thoughts_read == 1


def test_a_deleted_thought_leaves_articles_proposals_and_vault_at_once(dreamt):
    doomed = [number("cashews"), *notes(dreamt, "Mia is allergic to cashews")]
    dreamt.knowledge.dream()
    assert dreamt.knowledge.proposals() and "cashews" in dreamt.knowledge.article("Mia").as_text()
    dreamt.deleter.delete(doomed)
    assert dreamt.knowledge.proposals() == []
    assert "swimming" in dreamt.knowledge.article("Mia").as_text()
    everything = "".join(f"{path}{path.read_text()}" for path in stamps(dreamt.knowledge.vault_folder))
    assert "cashews" not in everything and "swimming" in everything


def test_the_owners_decisions_survive_backup_and_restore(dreamt, make_brain, tmp_path):
    knowledge = dreamt.knowledge
    notes(dreamt, "Dana prefers calls over email")
    knowledge.dream()
    knowledge.refuse(knowledge.proposals()[0].id)
    knowledge.set_alias("Mrs Okafor", "Grace Okafor")
    trip = area_of(dreamt, number("flights to Lisbon"))
    knowledge.rename_area(trip.id, "Summer trip")
    dreamt.exchange.back_up(tmp_path / "backup.zip")

    restored = make_brain({"vault": {"folder": str(knowledge.vault_folder)}})
    restored.exchange.restore(tmp_path / "backup.zip")
    report = restored.knowledge.dream()
    assert (report.proposals, report.new_areas, report.notes_from_vault) == (0, 0, 0)
    assert restored.knowledge.about("Mrs Okafor").entity.name == "Grace Okafor"
    assert restored.knowledge.article("Summer trip") and members(restored, trip.id) == members(dreamt, trip.id)


def test_the_commands(brain):
    run = partial(output_of, brain.settings.home)
    notes(live(brain), "Dana prefers calls over email")
    assert "read 61 thoughts" in run("dream", "--at", "2027-03-11T03:00")
    assert "is repeated by #61" in run("proposals")
    assert "#61 takes its place" in run("proposals", "approve", 1)
    run("areas", "rename", area_of(brain, number("flights to Lisbon")).id, "Summer trip")
    assert "approved  Summer trip" in run("areas")
    assert "Book flights to Lisbon" in run("wiki", "summer", "trip")
    refused = run_command(brain.settings.home, "aliases", "remove", "nobody")
    assert refused.returncode == 1 and refused.stderr.count("\n") == 1
