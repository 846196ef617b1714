"""Things to get, and a project's steps."""

import pytest

from tests.support.readings import act, task
from tests.support.seeding import seed


def left(talk, name="shopping"):
    lines = talk(f"what's on the {name} list", act("list", list_name=name)).text.splitlines()
    return [line.removeprefix("☐ ").partition(" (#")[0] for line in lines[1:]]


@pytest.fixture
def shopping(talk):
    talk("we need milk, oat milk and bin bags", task(items=["milk", "oat milk", "bin bags"], list_name="shopping"))


@pytest.mark.usefixtures("shopping")
class TestAList:
    def test_each_item_is_ticked_by_itself_and_the_last_completes_it(self, talk):
        reply = talk("got the milk", act("tick", 1, items=["milk"]))
        assert reply.text.endswith("ticked milk · left: oat milk, bin bags") and talk.statuses() == ["New"]
        assert left(talk) == ["oat milk", "bin bags"]
        talk("got the rest", act("tick", 1, items=["oat milk", "bags"]))
        assert (talk.statuses(), left(talk)) == (["Done"], [])
        talk("undo")
        assert left(talk) == ["oat milk", "bin bags"]

    def test_items_are_added_found_and_removed(self, talk):
        assert "added coffee" in talk("oh and coffee", act("add", 1, items=["coffee"])).text
        assert "coffee" in talk.thought(1).content
        assert "removed oat milk" in talk("no oat milk", act("drop", 1, items=["oat milk"])).text
        assert left(talk) == ["milk", "bin bags", "coffee"]
        talk("none of those", act("drop", 1, items=["milk", "bin bags", "coffee"]))
        assert talk.statuses() == ["Cancelled"]

    def test_a_ticked_item_that_is_added_is_wanted_again(self, talk):
        talk("got the milk", act("tick", 1, items=["milk"]))
        talk("more milk", act("add", 1, items=["milk"]))
        assert left(talk) == ["milk", "oat milk", "bin bags"]

    def test_an_item_that_is_not_on_it_ticks_nothing_and_its_words_are_kept(self, talk):
        reply = talk("got the stamps", act("tick", 1, items=["stamps"]))
        assert "Which of milk, oat milk, bin bags" in reply.text and talk.thought(2).content == "got the stamps"
        assert left(talk) == ["milk", "oat milk", "bin bags"]

    def test_it_gathers_the_thoughts_of_its_name(self, talk):
        talk("out of foil", task(items=["foil"], list_name="shopping"))
        talk("add Dune to my reading list", act("add", items=["Dune"], list_name="Reading"))
        talk.tasks("shop around for a cheaper mortgage")
        assert sorted(left(talk)) == ["bin bags", "foil", "milk", "oat milk"]
        assert left(talk, "reading") == ["Dune"]
        talk("clear the shopping list", act("cancel", is_for_all=True, list_name="shopping"))
        talk("yes")
        assert talk.statuses() == ["Cancelled", "Cancelled", "New", "New"]


def test_a_project_shows_its_next_step(talk):
    steps = ["pack the books", "book a van"]
    saved = talk("Move house: pack the books, book a van", task(type="Project", title="Move house", items=steps))
    assert "2 steps" in saved.text
    talk("books are packed", act("tick", 1, items=["pack the books"]))
    assert "Move house (1 of 2 done; next: book a van)" in talk("my projects", act("list", type="Project")).text
    assert "☑ pack the books\n☐ book a van" in talk("show #1").text


def test_a_thought_stored_without_items_gains_them_when_first_needed(talk):
    [old] = seed(talk.brain, "Buy almond milk and tofu")
    assert not old.items and left(talk) == ["almond milk", "tofu"]
    talk("got the tofu", act("tick", 1, items=["tofu"]))
    assert [(it.text, it.done) for it in talk.thought(1).items] == [("almond milk", False), ("tofu", True)]


def test_ticking_a_thought_that_has_no_items_completes_it(talk):
    talk.tasks("Oil the gate")
    assert talk("tick off the gate", act("tick", 1, items=["gate"])).thoughts[0].status == "Done"


@pytest.mark.parametrize("name", ["tick", "drop"])
@pytest.mark.parametrize("items", [["milk"], []])
def test_naming_what_a_thought_does_not_hold_changes_nothing(talk, name, items):
    seed(talk.brain, "Buy milk", items=items)
    assert "#1 has no “eggs”" in talk("the eggs", act(name, 1, items=["eggs"])).text
    assert talk.thought(1).is_open
    talk("the milk", act(name, 1, items=["milk"]))
    assert not talk.thought(1).is_open


@pytest.mark.usefixtures("shopping")
def test_adding_what_is_listed_says_so(talk):
    assert "already on the list: Milk" in talk("Milk too", act("add", 1, items=["Milk"])).text
    reply = talk("and milk and tea", act("add", 1, items=["milk", "tea"]))
    assert "added tea" in reply.text and "Already on the list: milk" in reply.text
    assert [[item.text for item in it.items] for it in talk.brain.thoughts()] == [
        ["milk", "oat milk", "bin bags", "tea"]
    ]
