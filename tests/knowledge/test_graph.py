import csv
from datetime import timedelta

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.knowledge.life import notes, number
from tests.support.homes import WEDNESDAY
from tests.support.meaning import mean
from third_brain.errors import InvalidInput
from third_brain.knowledge.reading import names, prose
from third_brain.thought import Thought
from third_brain.understanding.acts import Article


def kinds(brain):
    return {entity.name: entity.kind for entity in brain.knowledge.entities()}


def about(brain, name):
    return {thought.seq_id for thought in brain.knowledge.about(name).thoughts}


def test_the_entities_of_a_life(dreamt):
    assert kinds(dreamt) == {
        **dict.fromkeys(("Mia", "Dana", "Priya", "Tom", "Mum", "Mrs Okafor"), "person"),
        **dict.fromkeys(("Lisbon", "Bristol", "Portugal"), "place"),
        **dict.fromkeys(("Postgres", "Redis", "Memcached"), "technology"),
        "Atlas": "project",
    }
    assert number("help mia") in about(dreamt, "Mia")
    assert "Atlas" in [entity.name for entity in dreamt.knowledge.about("dana").related]


def test_names_are_told_from_ordinary_words(brain):
    will, *_ = notes(
        brain,
        "Ask Will about the ladder",
        "It will rain, so go by train and react quickly",
        "Lunch with Thandiwe Mokoena on Friday",
        "Thandiwe said that PostgreSQL is faster",
        "Visit Berlin. Paint the fence. Paint the shed.",
        "Read Will's draft",
    )
    brain.knowledge.dream()
    assert kinds(brain) == {"Will": "person", "Thandiwe Mokoena": "person", "Postgres": "technology", "Berlin": "place"}
    assert about(brain, "Will") == {will, will + 5} and len(about(brain, "Thandiwe")) == 2


def test_names_typed_on_a_phone_are_found(brain):
    numbers = notes(brain, "mayas party is in may", "maya wants a cake", "flights to lisbon", "turkey for lucas")
    brain.knowledge.dream()
    assert kinds(brain) == {"Maya": "person", "Lisbon": "place", "Lucas": "person"}
    assert about(brain, "Maya") == set(numbers[:2])


def test_a_graph_built_night_by_night_is_the_one_built_at_once(brain, make_brain):
    texts = ["Ask Quill about it", "Lunch with Dana Reyes", "dana called", "Visit Table Mountain", "a quill pen"]
    texts += ["quill ink", "one more quill", "Dana Whitlock rang", "Deploy Zorp today", "We like Zorp", "zorp is down"]
    for text in texts:
        notes(brain, text)
        brain.knowledge.dream()
    assert "Quill" not in kinds(brain)
    brain.deleter.delete([5, 6])
    brain.update(7, content="one more nib")
    brain.update(8, status="Cancelled")
    brain.knowledge.dream()
    other = make_brain()
    notes(other, *(it.content for it in brain.thoughts() if it.status == "New"))
    other.knowledge.dream()
    assert brain.knowledge.entities() == other.knowledge.entities()
    assert {"Quill", "Dana Reyes", "Zorp"} <= kinds(brain).keys()


def test_what_do_i_know_includes_what_was_said_since_the_dream(dreamt, clock):
    clock.now += timedelta(hours=1)
    [fresh] = notes(dreamt, "Dana is away in August")
    dreamt.update(number("prefers calls"), status="Cancelled")
    reply = mean(dreamt, Article(subject="Dana"))
    assert reply.kind == "answered" and "Linked to: Atlas" in reply.text
    assert {thought.seq_id for thought in reply.thoughts} == {
        fresh,
        *map(number, ("Send Dana", "Dana said", "with Dana")),
    }
    assert "sourdough" in mean(dreamt, Article(words="What do I know about sourdough?", subject="sourdough")).text


def test_two_people_with_one_first_name_are_kept_apart(brain):
    reyes, _ = notes(brain, "Lunch with Dana Reyes went well", "I owe Dana Whitlock a ladder")
    brain.knowledge.dream()
    assert [it.seq_id for it in brain.say("What do I know about Dana Reyes?").thoughts] == [reyes]


def test_aliases_and_kinds_take_effect_at_once(dreamt):
    knowledge = dreamt.knowledge
    [boss] = notes(dreamt, "the big boss wants figures by noon")
    tagged = notes(dreamt, "a", "b", "c", topics=("diy",)) + notes(dreamt, "d", topics=("home-repair",))
    knowledge.set_alias("big boss", "Dana")
    knowledge.set_alias("home repair", "diy")
    assert boss in about(dreamt, "Dana") == about(dreamt, "Big Boss")
    assert about(dreamt, "diy") == set(tagged)

    knowledge.set_alias("Dana", "Dana Reyes")
    assert boss in about(dreamt, "Dana Reyes") and "Dana" not in kinds(dreamt)
    knowledge.set_alias("Dana Reyes", "Dana")
    knowledge.remove_alias("big boss")
    assert boss not in about(dreamt, "Dana") and "Dana Reyes" not in kinds(dreamt)

    knowledge.set_kind("Atlas", "Technology")
    knowledge.set_kind("Bristol", None)
    knowledge.set_kind("sourdough", "project")
    found = kinds(dreamt)
    assert (found["Atlas"], found["Sourdough"], found.get("Bristol")) == ("technology", "project", None)
    for wrong in (lambda: knowledge.set_alias("?", "Dana"), lambda: knowledge.set_kind("Dana", "cat")):
        with pytest.raises(InvalidInput):
            wrong()


def test_views_are_bounded_and_exports_keep_text_as_text(dreamt, tmp_path):
    knowledge, awkward = dreamt.knowledge, '=1+1 "x"] --> <b>,\x07y'
    knowledge.rename_area(knowledge.areas()[0].id, awkward)
    for focus in (None, "entity:dana"):
        view = knowledge.graph(focus, limit=12)
        ids = {node.id for node in view.nodes}
        assert len(ids) <= 12 and 0 < len(view.edges) <= 24
        assert all({edge.source, edge.target} <= ids for edge in view.edges)

    for format in ("mermaid", "graphml", "neo4j"):
        dreamt.exchange.export_to(format, tmp_path / format)
    assert '[["#61;1#43;1 #34;x#34;#93; #45;#45;#62; #60;b#62;, y"]]' in (tmp_path / "mermaid").read_text()

    network = networkx.read_graphml(tmp_path / "graphml")
    assert network.edges["entity:atlas", "entity:dana"] == {"kind": "with", "weight": 2}
    assert network.has_edge("thought:1", "entity:mia")

    nodes, edges = ([*csv.DictReader(it.open())] for it in sorted((tmp_path / "neo4j").iterdir()))
    assert {row["id:ID"] for row in nodes} == set(network.nodes)
    assert {(row[":START_ID"], row[":END_ID"]) for row in edges} == set(network.edges)
    assert not any(row["name"].startswith("=") for row in nodes)


@given(
    st.lists(st.sampled_from([*"#`[]\n.:'-é明😀", "Dana ", "Dr. ", "```", " we chose ", "$ ls"]) | st.text(max_size=5))
)
def test_any_text_can_be_read(parts):
    for origin in ("said", "imported"):
        text = prose.read(
            Thought(seq_id=1, content="".join(parts), origin=origin, created_at=WEDNESDAY, updated_at=WEDNESDAY)
        )
        assert "\n" not in text.title
        assert all(0 < len(mention.term) <= names.LONGEST_NAME for mention in names.mentions(text, parts))
