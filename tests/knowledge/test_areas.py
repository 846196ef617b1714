import math
import random
from datetime import timedelta

import numpy as np
import pytest
from sklearn.preprocessing import normalize

from tests.knowledge.life import area_of, live, members, notes, number
from tests.support.seeding import seed
from third_brain.errors import InvalidInput
from third_brain.knowledge import neighbours
from third_brain.knowledge.areas import clustering
from third_brain.knowledge.areas.ties import Ties
from third_brain.knowledge.views import Themes
from third_brain.store import areas
from third_brain.store.dreams import Tie

BEES = ("Check the beehive for mites", "Order a smoker for the beehive", "The bees swarmed from the second beehive")
TOOLS = {
    "Git": ("commit", "branch", "merge", "rebase", "stash", "tag"),
    "Postgres": ("index", "table", "query", "sequence", "trigger", "schema"),
}


def test_a_life_falls_into_areas_that_are_proposed(dreamt):
    found = dreamt.knowledge.areas()
    assert {"Mia", "Lisbon", "Garden"} <= {area.name for area in found}
    assert all(area.size >= 3 and area.state == "proposed" for area in found)
    assert area_of(dreamt, number("almond milk")) == area_of(dreamt, number("bananas")) != area_of(dreamt, 1)
    assert area_of(dreamt, number("cello")) is None
    assert sum(area.share for area in found) == pytest.approx(1)


@pytest.mark.parametrize("through_the_index", [False, True])
def test_new_thoughts_join_an_area_stand_out_or_found_one(dreamt, clock, monkeypatch, through_the_index):
    if through_the_index:
        monkeypatch.setattr(neighbours, "_MOST_COMPARED_WITH_ALL", 0)
        monkeypatch.setattr(neighbours, "_FEW", 1)
    garden = area_of(dreamt, number("compost"))
    dreamt.knowledge.approve_area(garden.id)
    clock.now += timedelta(1)
    near, far = notes(dreamt, "Stake the tomato plants in the garden", "Neutrinos oscillate between three flavours")
    assert dreamt.knowledge.dream().novel_thoughts == 1
    assert near in members(dreamt, garden.id)
    assert [thought.seq_id for thought in dreamt.knowledge.novel_thoughts()] == [far]

    for text in BEES:
        [last] = notes(dreamt, text)
        dreamt.knowledge.dream()
    assert members(dreamt, area_of(dreamt, last).id) == {last - 2, last - 1, last}


def test_a_proposed_area_goes_with_its_third_thought(brain):
    first, second, _, _ = notes(brain, *BEES, "Paint the beehive")
    for cancelled, left in ((first, [3]), (second, [])):
        brain.knowledge.dream()
        brain.update(cancelled, status="Cancelled")
        brain.knowledge.dream()
        assert [area.size for area in brain.knowledge.areas()] == left


def test_only_what_amounts_to_a_theme_is_told(dreamt, clock):
    clock.now += timedelta(2)
    notes(dreamt, *BEES, "Neutrinos oscillate between three flavours")
    [idea] = seed(dreamt, "A board game about lighthouses", type="Idea")
    dreamt.knowledge.dream()
    assert dreamt.knowledge.themes_since(clock.now) == Themes([], [idea])
    assert dreamt.knowledge.briefing(clock.now).text.splitlines()[1:] == [
        f"Something new: #{idea.seq_id} {idea.content}"
    ]
    notes(dreamt, "Feed the bees in the hive sugar syrup")
    dreamt.knowledge.dream()
    assert [area.size for area in dreamt.knowledge.themes_since(clock.now).areas] == [4]


def test_thoughts_that_only_sound_alike_make_no_area(brain):
    notes(
        brain,
        "remind me at 5 to pick up the dry cleaning",
        "remind me in 20 min to move the car",
        "dont let me forget to water the plants sunday",
        "1:1 with tom moved to wednesday 2pm",
        "leo has football saturdays at 10",
        "dinner w/ sam and jo next sat 7pm",
    )
    report = brain.knowledge.dream()
    assert (report.new_areas, report.novel_thoughts) == (0, 0)


def test_a_proposed_area_that_outgrows_its_name_is_renamed(brain):
    [first, *_] = notes(brain, *(f"How to {verb} a Git stash" for verb in ("undo", "list", "name")))
    notes(brain, "Ask Dana how to drop a Git stash")
    brain.knowledge.dream()
    before = area_of(brain, first)
    brain.core.database.commit([areas.rename_proposed(before.id, "Stashes", 4)])
    notes(brain, *(f"How to {verb} a Git {it}" for verb in ("undo", "list") for it in ("commit", "branch", "tag")))
    assert brain.knowledge.dream().new_areas == 0
    assert (area_of(brain, first).id, area_of(brain, first).name) == (before.id, "Git")


def test_neighbours_found_by_cell_are_nearly_those_of_a_full_comparison(monkeypatch):
    monkeypatch.setattr(neighbours, "_MOST_COMPARED_WITH_ALL", 100)
    chance = np.random.default_rng(0)
    vectors = normalize(np.repeat(chance.normal(size=(30, 32)), 40, axis=0) + chance.normal(size=(1200, 32)))
    wanted = np.arange(0, 1200, 3)
    found, similarities = neighbours.nearest_rows(vectors.astype(np.float16), wanted)
    exact = np.argsort(-vectors[wanted] @ vectors.T)[:, 1 : neighbours.NEIGHBOURS + 1]
    assert np.mean([np.isin(one, other).mean() for one, other in zip(found, exact, strict=True)]) > 0.9
    assert similarities == pytest.approx(np.take_along_axis(vectors[wanted] @ vectors.T, found, 1), abs=0.002)


def test_decisions_outlast_a_redrawing(dreamt):
    knowledge = dreamt.knowledge
    trip, mum, garden, mia = (area_of(dreamt, number(it)) for it in ("flights", "photo book", "compost", "cashews"))
    family = members(dreamt, mum.id) | members(dreamt, mia.id)
    knowledge.merge_areas(mum.id, mia.id)
    knowledge.rename_area(mia.id, "Family")
    knowledge.ignore_area(garden.id)
    assert knowledge.article("Garden") is None

    notes(dreamt, *(f"How to {verb} a Git {thing}" for verb in ("undo", "list", "name") for thing in TOOLS["Git"]))
    knowledge.dream()
    assert (area_of(dreamt, 61).name, area_of(dreamt, 61).size) == ("Git", 18)
    shown = {area.id: area for area in knowledge.areas()}
    assert (shown[mia.id].name, shown[mia.id].state, members(dreamt, mia.id)) == ("Family", "approved", family)
    assert shown[trip.id].name == trip.name
    assert area_of(dreamt, number("compost")).state == "ignored" and not {mum.id, garden.id} & shown.keys()

    for wrong in (
        lambda: knowledge.merge_areas(mia.id, mia.id),
        lambda: knowledge.rename_area(trip.id, "family"),
        lambda: knowledge.rename_area(trip.id, " "),
        lambda: knowledge.approve_area(10**30),
    ):
        with pytest.raises(InvalidInput):
            wrong()


def test_a_large_area_has_parts(brain):
    verbs = ("create", "rename", "delete", "inspect", "list", "copy", "restore", "describe", "compare", "find")
    for tool, things in TOOLS.items():
        notes(brain, *(f"How to {verb} a {tool} {thing}" for verb in verbs for thing in things))
    knowledge = live(brain).knowledge
    knowledge.dream()
    git = next(area for area in knowledge.areas() if area.name == "Git")
    parts = [area for area in knowledge.areas() if area.parent_id == git.id]
    assert len(parts) > 1 and all(members(brain, part.id) < members(brain, git.id) for part in parts)
    assert 0 < sum(part.share for part in parts) <= git.share + 1e-9
    knowledge.merge_areas(git.id, parts[0].id)
    assert [area.size for area in knowledge.areas() if area.id == parts[0].id] == [git.size]


def test_time_recency_and_share(make_brain, clock):
    brain = make_brain({"dream": {"area_weights": {"graph": 0.5, "density": 0, "time": 0.5}}})
    start = clock.now
    for minutes, text in zip((0, 25, 50, 81), (*BEES, "Feed the bees in the hive sugar syrup"), strict=True):
        clock.now = start + timedelta(minutes=minutes)
        notes(brain, text)
    notes(brain, "Book flights to Lisbon", "Find a hotel in Lisbon", "Lisbon has steep trams")
    clock.now += timedelta(15)
    brain.knowledge.dream()
    bees, trip = brain.knowledge.areas()
    assert (bees.minutes, trip.minutes) == (50 + 5, 5)
    assert bees.recency == pytest.approx(math.exp(-0.5))
    assert bees.share == pytest.approx(0.5 * 4 / 7 + 0.5 * 55 / 60)


def test_a_graph_too_large_for_louvain_is_shrunk_without_mixing_groups(monkeypatch):
    monkeypatch.setattr(clustering, "_MOST_NODES", 40)
    chance = random.Random(0)
    groups = [list(range(start, start + 40)) for start in range(0, 400, 40)]
    ties = {
        it: Ties(Tie(other, chance.uniform(0.5, 0.7), 0) for other in group if other != it)
        for group in groups
        for it in group
    }
    entities = {seq_id: [f"entity {seq_id // 40}"] for seq_id in ties}
    assert clustering.communities(list(ties), ties, entities, 1) == groups
