"""Answers with no keys. Each question's act is given; the trained model only judges plain matches."""

from datetime import timedelta

import pytest

from tests.support.seeding import seed
from tests.support.talking import numbers
from third_brain.understanding import acts


@pytest.fixture
def ask(brain, monkeypatch):
    def ask(kind, text, **fields):
        monkeypatch.setattr(brain.conversation.reader, "read", lambda _: acts.Plan(acts=(kind(words=text, **fields),)))
        return brain.say(text)

    return ask


def test_a_lookup_quotes_the_thought_that_answers(brain, ask):
    seed(brain, "The tent is in the loft", "Locker number is 212", type="Note")
    reply = ask(acts.Lookup, "Where is the tent?")
    assert reply.text == "From your thoughts:\n#1 The tent is in the loft (saved Wed 10 Mar)"


def test_an_empty_brain_says_that_it_found_nothing(ask):
    for kind in (acts.Lookup, acts.Article, acts.History):
        assert "found nothing" in ask(kind, "What about Dana?", subject="Dana").text
    assert "found nothing" in ask(acts.Tally, "How often did I run?", how="count").text


def test_a_long_note_is_quoted_where_it_answers(brain, ask):
    seed(brain, "Coats go on the pegs by the door. " * 15 + "The aquarium trip costs 14 euros.", type="Note")
    assert "costs 14 euros" in ask(acts.Lookup, "How much is the aquarium trip?").text


def test_the_facts_answer(brain, ask):
    brain.facts.set_base_text("- My blood type is O negative")
    assert ask(acts.Lookup, "What's my blood type?").text == "From your facts: My blood type is O negative"


def test_a_list_about_a_subject_holds_only_that(brain, ask):
    seed(brain, "Send Acme the invoice", "Wash the car")
    assert numbers(ask(acts.List, "What is open for Acme?", selection=acts.Selection(subject="Acme"))) == [1]


def test_tallies_go_over_every_match_in_the_period(brain, clock, ask):
    clock.now -= timedelta(20)
    seed(brain, "Spent £99 on diesel", type="Note")
    clock.now += timedelta(19)
    seed(brain, *(f"Spent £{price} on diesel" for price in range(10, 20)), "The tent is in the loft", type="Note")
    clock.now += timedelta(1)
    for how, question, start in [
        ("sum", "How much have I spent on diesel in March?", "£145 in all"),
        ("count", "How many times did I buy diesel in March?", "10 times"),
        ("last", "When did I last buy diesel?", "The last time was Tue 9 Mar, yesterday."),
    ]:
        assert ask(acts.Tally, question, how=how, subject="diesel", period="in March").text.startswith(start)


def test_an_answer_about_a_project_says_how_far_it_has_got(brain, ask):
    seed(brain, "Redo the bathroom: get quotes, pick tiles", type="Project", items=("get quotes", "pick tiles"))
    assert "(0 of 2 done; next: get quotes)" in ask(acts.Lookup, "how's the bathroom going?", targets=(1,)).text
