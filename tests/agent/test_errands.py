from datetime import date

import pytest

from tests.support.model_habits import part, reading
from tests.support.model_server import SERVER_ERROR, Call

OLDEST = reading("change", changes=[{"target": "my oldest chore", "status": "Done", "needs_lookup": True}])


@pytest.fixture
def brain(keyed_brain):
    for text in ("Prune the roses", "Book the dentist", "Oil the gate"):
        keyed_brain.capture(text)
    return keyed_brain


def closed(brain):
    return {thought.seq_id: thought.status for thought in brain.thoughts() if not thought.is_open}


def test_several_changes_are_one_request_and_one_undo(brain, gemini):
    changes = [{"target": "the roses", "status": "Done"}, {"target": "the dentist", "date_phrase": "next Monday"}]
    gemini.requests.clear()
    gemini.script(reading("change", changes=changes))
    reply = brain.say("Roses? Yes the roses are finished; shove the dentist to next Monday")
    assert reply.kind == "updated" and len(gemini.chats) == 1
    assert (reply.thoughts[0].status, reply.thoughts[1].target_date) == ("Done", date(2027, 3, 15))
    brain.say("undo")
    assert not closed(brain) and all(thought.date_is_default for thought in brain.thoughts())


def test_what_the_agent_picks_waits_for_a_yes(brain, gemini):
    gemini.script(OLDEST, Call("list_thoughts", order="oldest"), Call("update_thought", seq_id=1, status="done"))
    reply = brain.say("Wrap up my oldest chore")
    assert reply.kind == "unclear" and "#1" in reply.text and not closed(brain)
    assert brain.say("yes").kind == "updated" and closed(brain) == {1: "Done"}


def test_a_change_that_the_owner_did_not_ask_for_is_not_even_offered(brain, gemini):
    calls = [Call("update_thought", seq_id=2, status="Cancelled"), Call("update_thought", seq_id=3, target_date="none")]
    gemini.script(OLDEST, calls, "NOTHING")
    assert brain.say("Wrap up my oldest chore").offer is None and not closed(brain)
    assert all("did not ask" in result["error"] for result in gemini.chats[-1].results)


@pytest.mark.parametrize("answer", ["All set", SERVER_ERROR])
def test_a_promise_or_a_failure_confirms_nothing(brain, gemini, answer):
    gemini.script(OLDEST, answer)
    reply = brain.say("Wrap up my oldest chore")
    assert reply.kind == "unclear" and "All set" not in reply.text and not closed(brain)


def test_more_than_five_in_all_asks_first(brain, gemini):
    for text in ("Sweep the yard", "Wash the car", "Mend the tap"):
        brain.capture(text)
    names = ["roses", "dentist", "gate", "yard", "car", "tap"]
    gemini.script(reading("change", changes=[{"target": name, "status": "Cancelled"} for name in names]))
    assert brain.say(f"Bin {', '.join(names)}").kind == "unclear" and not closed(brain)
    brain.say("yes")
    assert len(closed(brain)) == 6


def test_the_clear_change_is_made_and_the_other_is_asked_about(brain, gemini):
    changes = [{"target": "the gate", "status": "Done"}, {"target": "the teeth thing", "domain": "Work"}]
    gemini.script(reading("change", changes=changes), Call("update_thought", seq_id=2, domain="Work"))
    reply = brain.say("Wrap up the gate; the teeth thing belongs with work")
    assert "Did you mean" in reply.text and closed(brain) == {3: "Done"}
    assert [(thought.seq_id, thought.domain) for thought in brain.say("yes").thoughts] == [(2, "Work")]


def test_reports_that_match_nothing_are_saved(brain, gemini):
    changes = [{"target": name, "status": "Done", "is_statement": True} for name in ("the cat", "the fish")]
    gemini.script(reading("change", part(type="Note"), changes=changes))
    reply = brain.say("I fed the cat and the fish")
    assert (reply.kind, reply.thoughts[0].content) == ("captured", "I fed the cat and the fish")


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("The dentist moved to Friday", {"target": "The dentist", "date_phrase": "Friday", "verb": "move"}),
        ("I finished the dentist", {"target": "the dentist", "status": "Done", "verb": "finish"}),
        ("We don't need the dentist", {"target": "the dentist", "status": "Cancelled", "verb": "need"}),
    ],
)
def test_a_report_is_understood_with_the_verb_that_the_prompt_asks_for(brain, gemini, text, change):
    gemini.script(reading("change", part(), changes=[change | {"is_statement": True}]))
    reply = brain.say(text)
    assert (reply.kind, reply.thoughts[0].seq_id) == ("updated", 2)
