import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.routines.helpers import QUIET, march, save
from tests.support.homes import WEDNESDAY, run_command
from tests.support.meaning import mean
from tests.support.model_server import DAILY_QUOTA
from third_brain.capture.draft import Draft
from third_brain.routines.facts.statements import as_statement, statements_in
from third_brain.understanding import acts


def remember(brain, words):
    return mean(brain, acts.Remember(words=words, draft=Draft(text=words)))


def note(brain, text, **fields):
    return save(brain, text, type="Note", **fields)


def facts(brain, status="current"):
    return [fact.text for fact in brain.facts.learnt() if fact.status == status]


def file(brain, name="inferred"):
    return brain.settings.home / "facts" / f"{name}_facts.md"


def findings(*claims, outdated=()):
    listed = [{"text": text, "confidence": confidence, "support": support} for text, confidence, support in claims]
    return {"facts": listed, "outdated": [{"fact": fact, "note": by} for fact, by in outdated]}


def test_a_correction_retires_the_old_fact(any_brain):
    note(any_brain, "I commute by tram", at=march(1))
    any_brain.routines.infer_facts()
    assert "- I commute by tram (#1)" in file(any_brain).read_text()
    note(any_brain, "I gave up the tram, I cycle now", at=march(8))
    any_brain.routines.infer_facts()
    assert "I cycle now" in any_brain.facts.preamble() and "tram" not in any_brain.facts.preamble()
    assert "## No longer true\n\n- I commute by tram (#1)" in file(any_brain).read_text()


def test_the_order_of_saying_counts_and_not_the_order_of_reading(quiet):
    note(quiet, "I live in York", at=march(5))
    quiet.routines.infer_facts()
    note(quiet, "I live in Leeds", at=march(1))
    quiet.routines.infer_facts()
    assert (facts(quiet), facts(quiet, "retired")) == (["I live in York"], ["I live in Leeds"])
    note(quiet, "I live in Leeds", at=march(9))
    quiet.routines.infer_facts()
    assert facts(quiet) == ["I live in Leeds"]


def test_only_the_owners_recent_open_thoughts_count(quiet):
    for origin in ("imported", "forwarded", "journal"):
        note(quiet, "I live in Paris", origin=origin)
    for status in ("Done", "Cancelled", "Retired"):
        note(quiet, "I live in Rome", status=status)
    note(quiet, "I live in Oslo", at=WEDNESDAY - timedelta(91))
    assert quiet.routines.infer_facts().added == []


def test_habits(quiet):
    for day in (-21, -14, -7):
        save(quiet, "Go swimming tomorrow", at=WEDNESDAY + timedelta(day))
        save(quiet, "Would you put the bins down for me", title="Bins", at=WEDNESDAY + timedelta(day))
    save(quiet, "I'd like you to remind me daily to take my blood pressure pill please", repeat="FREQ=DAILY")
    save(quiet, "Buy milk", "Buy milk", "Buy milk")
    quiet.routines.infer_facts()
    assert facts(quiet) == ["Often: Go swimming", "Often: Bins"]


def test_a_model_infers_and_code_checks_it(make_brain, gemini):
    brain = make_brain(QUIET, **gemini.variables)
    brain.facts.set_base_text("I am a nurse\n")
    note(brain, "Tram was late again", at=march(1))
    claims = [("I take the tram", 0.7, [1, 50]), ("I am rich", 0.69, [1]), ("I fly", 1, [50]), ("I'm a nurse", 1, [1])]
    gemini.script(findings(*claims))
    assert [(it.text, it.support) for it in brain.routines.infer_facts().added] == [("I take the tram", (1,))]

    before = file(brain).read_text()
    for _ in range(3):
        brain.routines.infer_facts()
    assert file(brain).read_text() == before and len(gemini.chats) == 1

    note(brain, "First day on the new bike", at=march(8))
    gemini.script(findings(("I ride a bike", 0.9, [2]), ("I travel on trams", 0.9, [1]), outdated=[(1, 2), (9, 2)]))
    brain.routines.infer_facts()
    assert json.loads(gemini.chats[1].prompt)["known"] == [{"id": 1, "text": "I take the tram"}]
    assert (facts(brain), facts(brain, "retired")) == (["I ride a bike"], ["I take the tram"])
    assert file(brain, "base").read_text() == "I am a nurse\n"


def test_rules_take_over_when_the_model_is_down_and_a_removed_fact_stays_so(make_brain, gemini, clock):
    brain = make_brain(QUIET, **gemini.variables)
    note(brain, "I commute by tram")
    gemini.script(DAILY_QUOTA, findings(("I take the tram into town", 0.9, [1])))
    assert brain.routines.infer_facts().caveat and facts(brain) == ["I commute by tram"]
    brain.facts.remove(brain.facts.learnt()[0].id)
    clock.now += timedelta(7)
    assert brain.routines.infer_facts().added == [] and len(gemini.chats) == 2


def test_edits_to_the_file_are_read_back(quiet):
    note(quiet, "I live in Leeds. I speak Welsh. I own a boat.")
    quiet.routines.infer_facts()
    edited = file(quiet).read_text().replace("- I live in Leeds (#1)\n", "").replace("a boat", "a canoe")
    file(quiet).write_bytes((edited + "I keep bees <!-- four hives -->\n").replace("\n", "\r\n").encode("utf-8-sig"))
    note(quiet, "I live in Leeds")
    quiet.routines.infer_facts()
    assert facts(quiet) == ["I speak Welsh", "I own a canoe", "I keep bees"]


def test_a_lost_or_unreadable_file_loses_no_fact(quiet):
    quiet.say("Remember that I keep <!-- bees")
    file(quiet).write_text("x", encoding="utf-16")
    assert "bees" in quiet.facts.preamble()
    assert "Save it as UTF-8" in quiet.routines.tick()[0].reason
    file(quiet).unlink()
    assert run_command(quiet.settings.home, "infer-facts").stdout == "Nothing new.\n"
    assert "bees" in file(quiet).read_text() and facts(quiet) == ["I keep <!-- bees"]


def test_two_homes_on_one_database_share_facts(make_brain, databases):
    url = databases.create()
    desk, laptop = make_brain(DATABASE_URL=url), make_brain(DATABASE_URL=url)
    assert desk.facts.preamble() == ""
    file(desk, "base").write_text("Dana is my sister\n")
    desk.say("Remember that I keep bees")
    assert "Dana" in laptop.facts.preamble() and "bees" in file(laptop).read_text()
    file(laptop, "base").write_text("Dana is my sister\nI am a nurse\n")
    desk.facts.set_base_text("Dana is my sister\nMia is six\n")
    laptop.facts.sync(), desk.facts.sync()
    assert file(desk, "base").read_text() == "Dana is my sister\nI am a nurse\nMia is six\n"


@pytest.mark.parametrize(
    ("words", "fact"),
    [
        ("Remember that I swim every Tuesday.", "I swim every Tuesday"),
        ("remember my birthday is 3 May", "My birthday is 3 May"),
        ("Remember that I'm allergic to nuts and I must carry a pen", "I'm allergic to nuts and I must carry a pen"),
        ("Keep replies short", "Keep replies short"),
        ("answer in German", "Answer in German"),
        ("call me Sam", "Call me Sam"),
    ],
)
def test_what_the_owner_tells_is_a_fact_at_once(quiet, words, fact):
    reply = remember(quiet, words)
    assert reply.kind == "captured" and f"- {fact} (#1)" in file(quiet).read_text()
    assert (reply.thoughts[0].type, reply.thoughts[0].remind_at) == ("Note", None)
    assert quiet.routines.infer_facts().added == []


@pytest.mark.parametrize("words", ["Remember that I'm allergic to nuts", "Keep replies short", "call me Sam"])
def test_the_manuals_words_tell_a_fact(quiet, words):
    quiet.say(words)
    assert [it.is_told for it in quiet.facts.learnt()] == [True]


def test_undo_takes_back_a_told_fact_and_what_it_retired(quiet):
    remember(quiet, "Remember that I live in Leeds")
    assert "No longer true: I live in Leeds" in remember(quiet, "Remember that I live in York").text
    quiet.say("undo")
    assert facts(quiet) == ["I live in Leeds"]


def test_listing_and_forgetting(quiet):
    assert "nothing about you" in quiet.say("What do you know about me?").text
    remember(quiet, "Remember that I am vegetarian")
    assert "vegetarian (#1)" in quiet.say("What do you know about me?").text
    assert mean(quiet, acts.Forget(fact="I own a yacht")).kind == "unclear"
    assert mean(quiet, acts.Forget(fact="I'm vegetarian")).kind == "updated"
    assert "vegetarian" not in file(quiet).read_text() and quiet.routines.infer_facts().added == []
    quiet.say("undo")
    assert facts(quiet) == ["I am vegetarian"]


def test_accepting_a_retired_fact_makes_it_current(quiet):
    note(quiet, "I live in Leeds", at=march(1)), note(quiet, "I moved to York", at=march(2))
    quiet.routines.infer_facts()
    quiet.facts.accept(quiet.facts.learnt()[0].id)
    assert [(it.status, it.is_told) for it in quiet.facts.learnt()] == [("current", True), ("current", False)]


@pytest.mark.parametrize(
    "text",
    [
        "I'm allergic to penicillin",
        "My dentist is Dr. Okafor",
        "My daughter Mia is allergic to nuts",
        "I work at Acme as a data engineer",
        "I usually get up at six",
        "We go to the market on Saturdays",
        "I don't drink coffee",
    ],
)
def test_lasting_statements(text):
    assert [statement.text for statement in statements_in(text)] == [text]


@pytest.mark.parametrize(
    "text",
    [
        "I need to buy milk",
        "I'm a bit tired",
        "I work from home tomorrow",
        "I work late on Friday",
        "Do I live too far out?",
        'Dana said "I live in Paris."',
        "If I live in York the commute is long",
        "I like that plan",
        "I never got the parcel",
        "My car is making a noise",
        "I left the keys in the shed",
    ],
)
def test_passing_remarks(text):
    assert statements_in(text) == []


@pytest.mark.parametrize(
    ("later", "earlier", "contradicts"),
    [
        ("I cycle to work", "I commute by tram", True),
        ("I don't like coffee", "I love coffee", True),
        ("I quit smoking", "I smoke", True),
        ("I smoke", "I quit smoking", True),
        ("I no longer work at Acme", "I work at Acme", True),
        ("My dentist is Dr. Wu", "My dentist is Dr. Okafor", True),
        ("Make your answers detailed", "Keep replies short", True),
        ("I speak Welsh", "I speak French", False),
        ("I quit smoking", "My brother smokes", False),
        ("I live in Leeds", "I live in Leeds", False),
        ("I don't live in York", "I live in Leeds", False),
    ],
)
def test_contradictions(later, earlier, contradicts):
    assert as_statement(later).contradicts(earlier) == contradicts


WORDS = "I my we don't no longer live in Leeds gave up every , . ? \" and is \n quit".split(" ")


@given(st.lists(st.sampled_from(WORDS), max_size=15).map(" ".join) | st.text(max_size=50))
def test_statements_are_the_writers_own_words(text):
    for statement in statements_in(text):
        assert set(statement.text.lower().replace(".", " ").split()) <= set(text.lower().replace(".", " ").split())


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("I always wash at 30. I never drank tea. I take vitamin D. I live in Leeds?🤔", ["I always wash at 30"]),
        ("My vet is Dr. Éluard. we live on Mill St. I think so", ["My vet is Dr. Éluard", "We live on Mill St"]),
    ],
)
def test_statements_are_read_sentence_by_sentence(text, stated):
    assert [it.text for it in statements_in(text)] == stated
