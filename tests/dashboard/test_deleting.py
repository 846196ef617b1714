import psycopg
import pytest

from tests.support.homes import run_command
from tests.support.seeding import by_number, seed
from third_brain.conversation.message import Message
from third_brain.store import inbox, media, outbox


def places_holding(brain, word):
    """The tables, and the files in the home, in which the word occurs."""
    with psycopg.connect(brain.settings.secret("DATABASE_URL")) as session:
        tables = [name for (name,) in session.execute("select relation::text from third_brain_code.own_tables")]
        holding = [
            table
            for table in tables
            if session.execute(f"select 1 from {table} t where t::text ilike %s", [f"%{word}%"]).fetchone()
        ]
    files = (path for path in brain.settings.home.rglob("*") if path.is_file())
    return holding + [path.name for path in files if word.encode() in (path.name.encode() + path.read_bytes()).lower()]


def test_no_table_or_file_keeps_its_words(brain):
    database = brain.core.database
    for text in ("Prune the roses in the garden", "Water the roses in the garden", "Feed the roses in the garden"):
        brain.say(text)
    [doomed] = brain.say("I am allergic to the zanzibarite on the roses in the garden").thoughts
    brain.update(doomed.seq_id, content=doomed.content + " badly")
    brain.say(f"Move #{doomed.seq_id} to Work")
    assert "zanzibarite" in brain.say("What am I allergic to on the roses?").text
    body = {"text": doomed.content}
    database.commit([outbox.queue(key="k", channel="telegram", recipient="1", body=body, seq_ids=[doomed.seq_id])])
    outbox.lease(database, ["telegram"], 0)
    brain.routines.infer_facts(brain.core.now())
    brain.knowledge.dream()
    before = places_holding(brain, "zanzibarit")
    assert {"thoughts", "third_brain.inbox", "third_brain.outbox", "third_brain.commits"} <= set(before)
    assert "inferred_facts.md" in before and sum(name.endswith(".md") for name in before) > 1

    brain.deleter.delete([doomed.seq_id])

    assert places_holding(brain, "zanzibarit") == []
    assert outbox.lease(database, ["telegram"], 0) is None
    assert len(brain.search("roses")) == 3
    assert inbox.get(database, 1).said == "Prune the roses in the garden"
    assert brain.say("Buy tofu").kind == "captured"


def test_a_message_that_was_kept_anyway_leaves_no_lesson_behind(brain):
    brain.say("Where is the zanzibarite?")
    [kept] = brain.conversation.send(Message(action="keep:1"), "local").thoughts
    brain.deleter.delete([kept.seq_id])
    assert places_holding(brain, "zanzibarit") == []
    with psycopg.connect(brain.settings.secret("DATABASE_URL")) as session:
        assert session.execute("select from third_brain.route_lessons").rowcount == 0


def test_its_file_goes_with_it_on_either_connection(any_brain):
    database = any_brain.core.database
    file = media.put(database, b"The gate code is 4711.", "code.txt", "text/plain")
    [thought] = any_brain.conversation.send(Message(files=(file,)), "test").thoughts
    any_brain.deleter.delete([thought.seq_id])
    assert media.get(database, file.id) is None
    assert inbox.get(database, thought.details["message_id"]).payload == {}


def test_a_longer_number_is_another_thought(brain):
    seed(brain, *(f"Chore number {number}" for number in range(11)))
    brain.say("Mark #10 as done")
    brain.deleter.delete([1])
    assert "Chore number 9" in inbox.get(brain.core.database, 1).reply["text"]


def test_an_unknown_number_deletes_none(brain):
    seed(brain, "Oil the gate")
    with pytest.raises(LookupError):
        brain.deleter.delete([1, 2])
    assert len(brain.thoughts()) == 1


def test_the_terminal_deletes_only_when_confirmed(brain):
    seed(brain, "Oil the gate", "Post the form")
    unconfirmed = run_command(brain.settings.home, "delete", "1", input="")
    assert unconfirmed.returncode == 1 and "--yes" in unconfirmed.stderr
    assert len(brain.thoughts()) == 2
    assert run_command(brain.settings.home, "delete", "#1", "--yes").returncode == 0
    assert by_number(brain, "content") == {2: "Post the form"}


def test_the_dashboard_deletes_from_a_thoughts_detail(brain, open_page):
    brain.update(brain.capture("Oil the gate").seq_id, target_date=brain.core.now().date())
    page = open_page("today")
    page.click("open-today-1")
    assert "Saved as New (terminal)" in page.text
    page.click("Yes, delete #1")
    assert brain.thoughts() == []
    assert "Deleted #1 for good." in page.text
