"""Whatever the input, nothing raises and no word of substance is lost."""

from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.homes import WEDNESDAY
from third_brain.capture.draft import Draft
from third_brain.errors import InvalidInput
from third_brain.search.keywords import terms
from third_brain.understanding import acts, exact, pointers
from third_brain.understanding.check import plan_of
from third_brain.understanding.reading import CHANGES, OTHERS, Reading
from third_brain.understanding.situation import Situation


def made_of(words, joint=" "):
    return st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=10).map(joint.join)


def alone(text):
    """With no speaker and no memory, a situation needs no brain."""
    return Situation(None, text, WEDNESDAY, is_alone=True)


COMMANDS = [*"#1 #22 3 , and done cancel show undo thanks yes /today . ! ٣ ²".split(), "#" + "9" * 30, " " * 200]
POINTERS = [*"the first second last top 2nd 0th 0 1 3 99 #7 two one all them ٣ ²".split(), "9" * 30]
ACTIONS = [*"done did snooze domain date passed choose clip page area 1 -1 1.2 all hour".split(), "9" * 30]


@given(made_of(COMMANDS), made_of(COMMANDS))
@example("thanks" + " " * 200, "")
def test_a_message_that_says_more_is_no_exact_command(before, after):
    assert exact.said(alone(f"{before} buy 2 kettles {after}")) is None


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=60, unique=True))
@example(list(range(1000, 1040)))
def test_an_exact_command_has_all_its_numbers_or_is_left_to_a_reader(numbers):
    act = exact.said(alone("done " + ", ".join(f"#{it}" for it in numbers)))
    assert act.targets == tuple(numbers) if act else len(numbers) > 5


@given(made_of(COMMANDS) | made_of(COMMANDS, ""))
def test_an_exact_command_names_only_numbers_that_were_said(text):
    assert all(0 <= it < 10**18 for it in getattr(exact.said(alone(text)), "targets", ()))


@given(made_of(ACTIONS, ":"))
def test_any_press_is_an_act_or_has_expired(action):
    with suppress(InvalidInput):
        assert isinstance(exact.pressed(action), acts.Act)


@pytest.mark.parametrize(
    ("pointer", "meant", "is_certain"),
    [
        ("the second one", [20], True),
        ("the first and the last one", [10, 30], True),
        ("the first two", [10, 20], True),
        ("the last 0", [], True),
        ("the 4th", [], True),
        ("#1 and #2", [1, 2], True),
        ("10 and 30", [10, 30], True),
        ("1 and 2", [10, 20], False),
        ("all of them", [10, 20, 30], True),
        ("that", [10, 20, 30], False),
    ],
)
def test_pointers(pointer, meant, is_certain):
    assert pointers.resolve(pointer, [10, 20, 30]) == (meant, is_certain)


@given(made_of(POINTERS), st.lists(st.integers(100, 200), max_size=5, unique=True))
def test_a_pointer_means_what_was_listed_or_a_number_that_it_holds(pointer, listed):
    meant, _ = pointers.resolve(pointer, listed)
    assert all(it in listed or it <= 10 or any(map(str.isdecimal, pointer)) for it in meant)
    assert all(0 <= it < 10**18 for it in (*meant, *pointers.hashed(pointer)))


@given(
    st.lists(st.sampled_from("pay rent not and 20 € , . 自行车 the Ola".split()), min_size=1, max_size=30), st.data()
)
def test_a_plan_keeps_every_word_of_substance_that_was_not_read_as_chatter(words, data):
    text = " ".join(words)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(words)), max_size=7)))
    readings, kept = [], list(words)
    for first, last in pairwise(cuts):
        name = data.draw(st.sampled_from([None, "save", "chat"]) | st.sampled_from([*CHANGES, *OTHERS]))
        if name:
            extent = (len(" ".join(words[:first])) + bool(first), len(" ".join(words[:last])))
            readings.append(Reading(name=name, extent=extent, draft=Draft(text="")))
        if name == "chat" and last - first <= 12:
            kept[first:last] = [""] * (last - first)
    plan = plan_of(readings, alone(text))
    covered = iter(terms(" ".join(act.words for act in plan.acts)))
    assert plan.acts and all(act.words in text for act in plan.acts)
    assert all(term in covered for term in terms(" ".join(kept)))
    assert all(act.draft.text == act.words for act in plan.acts if isinstance(act, acts.Save))
