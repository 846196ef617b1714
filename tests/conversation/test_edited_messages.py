"""An edit repeats nothing, and loses nothing that happened since."""

from datetime import date

import pytest

from tests.support.readings import act, reading, task
from third_brain.conversation.media import merging
from third_brain.store import inbox

MILK, VET = task(words="Buy milk"), task(words="call the vet")


def editable(talk, text, *acts):
    talk(text, *acts)
    [entry] = inbox.latest(talk.brain.core.database, "local", 1)

    def edit(text, *acts):
        talk.model.script(*[reading(*acts)] * bool(acts))
        return talk.send(text=text, edit_of=entry.id)

    return edit


def shopping(*items, **fields):
    return task(items=list(items), list_name="shopping", **fields)


def test_an_edited_change_is_offered_and_not_made_again(talk):
    talk.tasks("Send the tender on Friday", date="Friday")
    slip = act("later", 1, date="a week")
    reply = editable(talk, "tendr slipped a week", slip)("tender slipped a week", slip)
    assert reply.offer and "still stands" in reply.text
    assert talk.thought(1).target_date == date(2027, 3, 19)


def test_an_edited_undo_goes_no_further_back(talk):
    talk.tasks("Oil the gate", "Wash the car")
    editable(talk, "undo")("Undo!")
    assert talk.statuses() == ["New", "Cancelled"]


def test_items_added_and_removed_since_survive_edits(talk):
    edit = editable(talk, "Buy mlik and eggs", shopping("mlik", "eggs"))
    talk("oh and coffee", act("add", 1, items=["coffee"]))
    talk("no eggs after all", act("drop", 1, items=["eggs"]))
    for milk in ("milk", "oat milk"):
        edit(f"Buy {milk} and eggs", shopping(milk, "eggs"))
        assert [it.text for it in talk.thought(1).items] == [milk, "coffee"]
        assert talk.thought(1).content.endswith("coffee") and "coffee" in talk.thought(1).title


def test_a_correction_survives_an_edit_of_another_line(talk):
    edit = editable(talk, "Buy mlik and call the vet", task(words="Buy mlik"), VET)
    talk("farrier not vet", act("fix", 2, old="vet", new="farrier"))
    edit("Buy milk and call the vet", MILK, VET)
    assert [it.content for it in talk.brain.thoughts()] == ["call the farrier", "Buy milk"]


@pytest.mark.parametrize(
    ("written", "edited", "present", "merged"),
    [
        ("Buy mlik.", "Buy milk", "Buy mlik, coffee", "Buy milk, coffee"),
        ("fule was 40", "fuel was 40", "fule was 45", "fuel was 45"),
        ("fuel was 40", "fuel was 50", "fuel was 45", "fuel was 50"),
    ],
)
def test_words_are_merged(written, edited, present, merged):
    assert merging.words(written, edited, present) == merged


@pytest.mark.parametrize(("cancelled", "after"), [([2], ["New", "Cancelled"]), ([1, 2], ["Cancelled"] * 2 + ["New"])])
def test_a_cancelled_line_is_not_saved_again(talk, cancelled, after):
    edit = editable(talk, "Buy mlik and call the vet", task(words="Buy mlik"), VET)
    for number in cancelled:
        talk(f"#{number} cancel")
    talk.model.script(*[reading(MILK, VET)] * (len(cancelled) - 1))  # with no thought left it is read twice
    edit("Buy milk and call the vet", MILK, VET)
    assert talk.statuses() == after


def test_a_line_that_is_put_back_is_saved_again(talk):
    edit = editable(talk, "Buy milk and call the vet", MILK, VET)
    edit("Buy milk", MILK)
    edit("Buy milk and call the vet", MILK, VET)
    assert talk.statuses() == ["New", "Cancelled", "New"]
