"""The buttons under a list."""

import json

import pytest

from tests.routines.helpers import TODAY, press, save, stored
from tests.support.commands import output_of
from tests.support.meaning import mean
from third_brain.errors import InvalidInput
from third_brain.thought import Item
from third_brain.understanding import acts


def listed(brain, *texts, name="shopping", **fields):
    return save(brain, f"Get {', '.join(texts)}", items=list(map(Item, texts)), list_name=name, **fields)


def labels(reply):
    return [button.label for row in reply.buttons for button in row]


def tap(brain, reply, row):
    return press(brain, reply.buttons[row][0].action)


def test_a_tap_ticks_in_place_and_another_unticks(brain):
    listed(brain, "milk", "eggs", "milk")
    save(brain, "Foil", list_name="shopping", details={"is_itemised": True})
    first = shown = brain.say("/list")
    for row in (3, 2, 1):
        shown = tap(brain, shown, row)
    assert shown.text == "Shopping list:\n☐ milk (#1)\n☑ eggs (#1)\n☑ milk (#1)\n☑ Foil (#2)"
    assert labels(shown) == ["⬜ milk", "✅ eggs", "✅ milk", "✅ Foil"]
    assert tap(brain, first, 1).text == shown.text  # a double tap
    shown = tap(brain, shown, 0)
    assert [it.status for it in brain.thoughts()] == ["Done", "Done"]
    shown = tap(brain, tap(brain, shown, 1), 3)
    assert labels(shown) == ["✅ milk", "⬜ eggs", "✅ milk", "⬜ Foil"]
    assert labels(brain.say("/list")) == ["⬜ eggs", "⬜ Foil"]


def test_an_old_button_ticks_only_what_it_names(brain):
    listed(brain, "Emma", "Dune", name="reading")
    shown = brain.say("/list reading")
    mean(brain, acts.RemoveItems(targets=(1,), items=("Emma",)))
    assert "no longer in #1" in tap(brain, shown, 0).text and stored(brain, 1).items == [Item("Dune")]
    brain.update(1, status="Cancelled")
    assert "#1 is Cancelled" in tap(brain, shown, 1).text and stored(brain, 1).status == "Cancelled"


def test_a_repeating_list_comes_round_once(brain):
    listed(brain, "milk", target_date=TODAY, repeat="FREQ=WEEKLY")
    shown = tap(brain, brain.say("/list"), 0)
    assert labels(shown) == ["✅ milk"] and "behind you" in tap(brain, shown, 0).text
    assert (stored(brain, 1).target_date - TODAY).days == 7


def test_a_projects_steps_are_ticked_and_the_briefing_names_the_next(brain):
    save(brain, "Move house, " + "at long last, " * 12, type="Project", items=[Item("pack"), Item("book a van")])
    assert "(0 of 2 done; next: pack)" in brain.say("/brief").text
    assert "☑ pack\n☐ book a van" in tap(brain, brain.say("show #1"), 0).text
    assert "(1 of 2 done; next: book a van)" in brain.say("/brief").text


def test_the_terminal_shows_lists_and_ticks(brain):
    listed(brain, "Dune", name="reading")
    listed(brain, "milk", "oat milk", "eggs")
    home = brain.settings.home
    output_of(home, "update", 2, "--tick", "Milk", "--tick", "eggs", "--important")
    assert output_of(home, "lists") == "Shopping list:\n☐ oat milk (#2)\n\nReading list:\n☐ Dune (#1)\n"
    output_of(home, "update", 2, "--untick", "eggs")
    [thought] = json.loads(output_of(home, "lists", "Shopping", "--json"))["shopping"]
    assert [item["done"] for item in thought["items"]] == [True, False, False] and thought["is_important"]
    with pytest.raises(InvalidInput, match="no item “tea”"):
        output_of(home, "update", 2, "--tick", "tea")
