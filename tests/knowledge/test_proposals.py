from dataclasses import replace
from datetime import timedelta

import pytest

from tests.knowledge.life import notes
from tests.support.homes import WEDNESDAY
from tests.support.meaning import mean
from tests.support.seeding import by_number, seed
from third_brain.capture.draft import Draft
from third_brain.conversation.message import Message
from third_brain.errors import InvalidInput
from third_brain.knowledge.consolidation import judging
from third_brain.store import proposals
from third_brain.thought import Origin, Thought
from third_brain.understanding.acts import Lookup


def note(text, **fields):
    return Thought(seq_id=1, content=text, created_at=WEDNESDAY, updated_at=WEDNESDAY, **fields)


def waiting(brain):
    return {
        (it.kind, it.thought and it.thought.seq_id, it.successor and it.successor.seq_id)
        for it in brain.knowledge.proposals()
    }


@pytest.mark.parametrize(
    ("older", "newer", "is_outdated"),
    [
        ("The spare key is under the blue pot", "The spare key is in the shed", True),
        ("The team standup is at 9:30", "The team standup is at 10:15", True),
        ("Tom lives in Leeds", "Tom lives in Bristol", True),
        ("Dana eats meat", "Dana doesn't eat meat", True),
        ("Mia has piano on Mondays", "Mia has piano on Fridays now", True),
        ("We decided to use Redis for the cache", "We decided to use Memcached for the cache", True),
        ("Mia is allergic to cashews", "Mia is allergic to peanuts", False),
        ("Mum's birthday is on 14 May", "Tom's birthday is on 2 May", False),
        ("I ran 5k in 27 minutes", "I ran 5k in 26 minutes", False),
        ("The spare key is brass", "The spare key is in the shed", False),
        ("Dana eats meat", "Tom doesn't eat meat", False),
        ("We decided to use Redis for the cache", "We decided to use Postgres for the orders", False),
    ],
)
def test_what_outdates_what(older, newer, is_outdated):
    assert judging.is_outdated_by(note(older), note(newer)) == is_outdated


def test_a_duplicate_loses_nothing():
    assert judging.is_repeated_by(note("Need to call the plumber"), note("Call the plumber!"))
    assert judging.is_repeated_by(note("Sand the hull. " * 90), note("Sand the hull. " * 90 + "Then paint it."))
    for one, other in [
        (note("Buy 2 hinges"), note("Buy 6 hinges")),
        (note("Send the file to Dana"), note("Send the file to Tom")),
        (note("Buy milk", status="Done"), note("Buy milk")),
        (note("Pay rent", target_date=WEDNESDAY.date()), note("Pay rent")),
        (note("Thanks!", thread="chat"), note("Thanks!", thread="chat")),
        (note("Photo", details={"files": ["a"]}), note("Photo")),
        (note("Dana pays the rent"), note("Dana called. " + "Tom pays the rent. " * 60)),
        (note("Clear the shed", source="a.csv"), note("Sweep\n\nPart of: Clear the shed", source="a.csv")),
        (note("修理自行车"), note("明天去超市")),
    ]:
        assert not judging.is_repeated_by(one, other)
    assert not judging.is_repeated_by(replace(note("Lock the door"), type="Task"), note("Lock the door"))


def test_approving_retires_links_and_can_be_undone(any_brain):
    brain = any_brain
    old, new = notes(brain, "The spare key is under the blue pot", "The spare key is in the shed")
    first, second = (it.seq_id for it in seed(brain, "Call the plumber about the leak", "call plumber about the leak"))
    assert brain.knowledge.dream().proposals == 2
    assert waiting(brain) == {("contradiction", old, new), ("duplicate", first, second)}
    assert set(by_number(brain, "status").values()) == {"New"}

    proposal = next(it for it in brain.knowledge.proposals() if it.kind == "contradiction")
    brain.knowledge.approve(proposal.id, brain.core.batch("dashboard"))
    assert (by_number(brain, "status")[old], by_number(brain, "details")[old]["successor"]) == ("Retired", new)
    with pytest.raises(InvalidInput):
        brain.knowledge.approve(proposal.id, brain.core.batch("dashboard"))
    brain.say("undo")
    assert by_number(brain, "status")[old] == "New"
    assert brain.knowledge.dream().proposals == 0


def test_buttons_decide_and_a_refusal_lasts(brain, clock):
    old, _ = notes(brain, "Tom lives in Leeds", "Tom lives in Bristol")
    first, _ = notes(brain, "The bins go out on Sunday night", "The bins go out on Sunday night")
    brain.knowledge.dream()
    briefing = brain.knowledge.briefing(clock.now)
    rows = dict(zip([it.kind for it in brain.knowledge.proposals()], briefing.buttons, strict=True))
    assert "Tom lives in Leeds" in briefing.text and "made 2 proposals" in briefing.text

    def press(button):
        return brain.conversation.send(Message(action=button.action), "local")

    assert press(rows["duplicate"][0]).kind == "updated" and by_number(brain, "status")[first] == "Retired"
    assert press(rows["duplicate"][0]).kind == "unclear"
    press(rows["contradiction"][1])
    brain.update(old, topics=["family"])
    clock.now += timedelta(2)
    assert brain.knowledge.briefing(clock.now) is None
    assert brain.knowledge.dream().proposals == 0 and waiting(brain) == set()


def test_an_unanswered_proposal_is_put_once_a_week(brain, clock):
    notes(brain, "The bins go out on Sunday night", "The bins go out on Sunday night")
    asked = []
    for night in range(9):
        brain.update(1, topics=[f"topic {night}"])
        brain.knowledge.dream()
        asked += [night] if brain.knowledge.briefing(clock.now) else []
        clock.now += timedelta(1)
    assert asked == [0, 7]


def test_a_proposal_lapses_when_its_thoughts_change(brain):
    _, second = notes(brain, "The bins go out on Sunday night", "The bins go out on Sunday night")
    brain.knowledge.dream()
    [proposal] = brain.knowledge.proposals()
    brain.update(second, content="Descale the kettle")
    with pytest.raises(InvalidInput):
        brain.knowledge.approve(proposal.id, brain.core.batch("dashboard"))


def test_only_what_was_meant_to_be_done_goes_stale(brain, clock):
    [task] = seed(brain, "Sort the attic")
    seed(brain, "Renew the lease", date_phrase="on 1 December")
    seed(brain, "Water the ferns", date_phrase="every Friday")
    notes(brain, "The fuse box is behind the coats")
    clock.now += timedelta(60)
    assert brain.knowledge.dream().proposals == 0
    clock.now += timedelta(60)
    brain.knowledge.dream()
    assert waiting(brain) == {("stale", task.seq_id, None)}
    assert brain.knowledge.dream().proposals == 0


def test_a_novel_journal_line_stays_out_of_the_briefing(dreamt, clock):
    brain = dreamt
    batch = brain.core.batch("hook")
    brain.core.saver.stage(batch, [Draft(text="kiln: bump the linter → Bumped it.", type="Idea")], Origin.JOURNAL)
    brain.core.database.commit(batch.calls)
    assert brain.knowledge.dream().novel_thoughts == 1
    assert "linter" not in brain.knowledge.briefing(clock.now).text


def test_journal_and_conversation_are_distilled(brain):
    lesson = "The root cause was a missing index on the orders table."
    batch = brain.core.batch("hook")
    lines = [
        Draft(text=f"Fixed the slow export. {lesson}", domain="Work"),
        Draft(text="Ran the tests and tidied imports."),
    ]
    line, _ = brain.core.saver.stage(batch, lines, Origin.JOURNAL)
    brain.core.database.commit(batch.calls)
    for words in ("What did I decide about the van?", "What is on my list? We decided to sell the van in June."):
        assert mean(brain, Lookup(words=words)).kind == "answered"
    brain.knowledge.dream()
    by_text = {it.text: it for it in brain.knowledge.proposals()}
    assert by_text.keys() == {lesson, "We decided to sell the van in June."}

    saved, retired = brain.knowledge.approve(by_text[lesson].id, brain.core.batch("dashboard"))
    assert (saved.content, saved.type, saved.domain) == (lesson, "Note", "Work")
    assert (retired.seq_id, retired.details["successor"]) == (line.seq_id, saved.seq_id)
    assert brain.knowledge.dream().proposals == 0


def test_undo_makes_an_accepted_proposal_wait_again(brain):
    notes(brain, "The key is under the pot", "The key is in the shed")
    rows = [
        {"key": "outdated", "kind": "contradiction", "seq_id": 1, "successor": 2},
        {"key": "said", "kind": "note", "text": "The gate code is kept by Ann"},
    ]
    brain.core.database.commit([proposals.add(rows, WEDNESDAY)])
    before = brain.knowledge.proposals()
    for proposal in before:
        brain.conversation.send(Message(action=f"proposal:{proposal.id}:yes"), "local")
        assert len(brain.knowledge.proposals()) == 1
        brain.say("undo")
        assert [(it.id, it.text) for it in brain.knowledge.proposals()] == [(it.id, it.text) for it in before]
    assert by_number(brain, "status") == {1: "New", 2: "New", 3: "Cancelled"}
