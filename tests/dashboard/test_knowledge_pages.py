import itertools
import math
from pathlib import Path

import pytest

from tests.support.seeding import by_number, seed
from third_brain.interfaces.dashboard import charts
from third_brain.knowledge.views import Edge, Graph, Node

A_LIFE = Path(__file__).parents[1] / "knowledge" / "a_life.tsv"
NOTES = (
    "Prune the apple tree in the garden before the frost",
    "Spread compost on the garden beds in autumn",
    "Plant tulip bulbs along the garden fence",
    "Water the garden seedlings in the morning",
    "Dana said the Postgres upgrade needs a second replica",
    "Ask Dana about the Postgres backup schedule",
    "Postgres vacuum settings were agreed with Dana",
    "The Postgres index on orders is bloated, says Dana",
)


def test_a_dream_on_demand_fills_the_wiki_whose_citations_open(brain, open_page):
    seed(brain, *NOTES, type="Note")
    page = open_page("wiki")
    page.click("Dream now")
    page.click("article-entity:dana")
    assert NOTES[4] in page.text
    page.click(next(it.key for it in page.app.button if it.key.startswith("open-statement") and it.key.endswith("-5")))
    assert page.visit.opened == 5


def test_areas_are_approved_renamed_and_merged(brain, open_page):
    seed(brain, *(line.split("\t")[-1] for line in A_LIFE.read_text(encoding="utf-8").splitlines()), type="Note")
    knowledge = brain.knowledge
    knowledge.dream()
    sizes = {area.id: area.size for area in knowledge.areas() if area.parent_id is None}
    first, second, *others = sizes
    page = open_page("areas")
    page.app.session_state["area"] = first
    page.click("Approve")
    page.app.text_input(key=f"name-{first}").set_value("Everything")
    page.click("rename")
    page.app.session_state["area"] = second
    page.run()
    page.app.selectbox(key=f"into-{second}").set_value(first).run()
    before = knowledge.areas()
    page.click(f"merge-{second}")
    page.click("Undo")
    assert knowledge.areas() == before
    page.app.session_state["area"] = second
    page.run()
    page.app.selectbox(key=f"into-{second}").set_value(first).run()
    page.click(f"merge-{second}")
    [merged] = (area for area in knowledge.areas() if area.id in (first, second))
    assert (merged.name, merged.state, merged.size) == ("Everything", "approved", sizes[first] + sizes[second])
    while any(it.key == f"more-area-{first}" for it in page.app.button):
        page.click(f"more-area-{first}")
    assert sum((it.key or "").startswith("open-area-") for it in page.app.button) == merged.size
    page.click("Ignore")
    assert {area.id for area in knowledge.areas() if area.parent_id is None} == set(others)


def test_an_alias_is_added_and_removed(brain, open_page):
    seed(brain, *NOTES, type="Note")
    knowledge = brain.knowledge
    knowledge.dream()
    page = open_page("graph")
    page.app.text_input(key="alias").set_value("Dee")
    page.app.text_input(key="alias-of").set_value("Dana")
    page.click("Add alias")
    assert knowledge.about("Dee").entity.name == "Dana"
    page.click("Remove")
    assert knowledge.aliases() == []


def test_a_proposal_is_approved_and_undone(brain, open_page):
    seed(brain, "Buy almond milk", "Buy almond milk")
    brain.knowledge.dream()
    page = open_page("review")
    page.click("approve-1")
    assert "Retired #1; #2 takes its place." in page.text
    assert sorted(by_number(brain, "status").values()) == ["New", "Retired"]
    page.click("Undo")
    assert by_number(brain, "status") == {1: "New", 2: "New"}
    page.click("Keep it")
    assert brain.knowledge.count_proposals() == 0
    page.click("Undo")
    assert brain.knowledge.count_proposals() == 1


def test_the_graph_goes_on_when_the_name_in_focus_is_joined_or_struck_out(brain, open_page):
    seed(brain, *NOTES, type="Note")
    brain.knowledge.dream()
    page = open_page("graph")
    page.app.selectbox(key="focus").set_value("entity:dana").run()
    page.choose("kind-entity:dana", "not a name")
    assert (brain.knowledge.about("Dana"), page.app.session_state["focus"]) == (None, None)
    page.click("Undo")
    page.app.selectbox(key="focus").set_value("entity:dana").run()
    page.app.text_input(key="alias").set_value("Dana")
    page.app.text_input(key="alias-of").set_value("Dana Reyes")
    page.click("Add alias")
    assert page.app.session_state["focus"] == "entity:dana reyes"
    assert NOTES[4] in page.text


@pytest.mark.parametrize("size", [1, 2, 60])
def test_no_two_dots_overlap_however_they_are_linked(size):
    nodes = [Node(id=str(number), label="Name", kind="person", size=9) for number in range(size)]
    clique = [Edge(a.id, b.id, "with", 1) for a, b in itertools.combinations(nodes[: size // 2], 2)]
    dots = charts.network(Graph(nodes, clique), None)["series"][0]["data"]
    assert len(dots) == size
    for a, b in itertools.combinations(dots, 2):
        assert math.dist((a["x"], a["y"]), (b["x"], b["y"])) > 2 * a["symbolSize"]
