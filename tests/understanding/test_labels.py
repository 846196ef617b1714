from dataclasses import replace

import pytest

from tests.support.homes import Clock, write_home
from tests.support.seeding import seed
from third_brain import Brain
from third_brain.capture.draft import Draft
from third_brain.capture.metadata import settle_domain
from third_brain.config import Config
from third_brain.errors import ModelUnavailable
from third_brain.understanding.trained.labelling import Labeller

DOMAINS = {"Work": ["migration", "client", "Brenda"], "Home": ["garden"], "Choir": ["rehearsal"]}


@pytest.fixture(scope="module")
def shared_brain(databases, tmp_path_factory):
    """One brain for tests that teach it nothing."""
    home = write_home(tmp_path_factory.mktemp("home"), {"domains": DOMAINS}, DATABASE_URL=databases.create())
    with Brain.open(home, clock=Clock()) as brain:
        yield brain


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Call the bank", "Task"),
        ("Move house: pack the books, book a van", "Project"),
        ("Renew the insurance", "Admin"),
        ("Idea: pay the heating bill by card", "Idea"),
        ("The spare key is under the blue pot", "Note"),
    ],
)
def test_types(shared_brain, text, kind):
    assert shared_brain.capture(text).type == kind


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("Send the tender to the client", "Work"),
        ("Send brenda the slides", "Work"),
        ("Ring both clients", "Work"),
        ("Work: order pens", "Work"),
        ("Mia's bird migration homework", "Home"),
        ("Post Mum's immigration letter", "Home"),
        ("Call Sam", "Home"),
        ("Bring biscuits to the rehearsal", "Choir"),
        ("Practise the alto part for choir", "Choir"),
    ],
)
def test_domains(shared_brain, text, domain):
    assert shared_brain.capture(text).domain == domain


def test_keywords_weigh_on_any_readers_draft():
    config = Config(domains={"Work": ("migration", "C++")})
    drafts = Draft(text="learn c++"), Draft(text="migration homework", domain_is_plain=True), Draft(text="emigration")
    assert [settle_domain(it, config) for it in drafts] == ["Work", "Home", "Home"]


@pytest.mark.parametrize(
    "text",
    [
        "The shop opens at 9",
        "I run every morning",
        "Bees are busy. " * 120 + "Every day counts.",
    ],
    ids=range(3),
)
def test_a_described_habit_is_not_due(shared_brain, text):
    thought = shared_brain.capture(text)
    assert (thought.target_date, thought.remind_at, thought.repeat) == (None, None, None)


def test_topics_are_broad_or_tagged(shared_brain):
    assert shared_brain.capture("Buy almond milk and tofu").topics == ["groceries"]
    assert shared_brain.capture("Ask Ola #Plan-B").topics == ["plan-b"]


def test_topics_in_use_are_preferred(make_home, clock):
    home = make_home()
    with Brain.open(home, clock=clock) as brain:
        brain.update(brain.capture("Sort the statements").seq_id, topics=["Finances", "Seaview"])
    with Brain.open(home, clock=clock) as brain:
        assert brain.capture("Pay the electricity bill for seaview").topics == ["Seaview", "Finances"]


def test_with_no_embedder_the_reader_still_files_the_thought(brain, monkeypatch):
    def unavailable(text):
        raise ModelUnavailable("Cannot download the embedder.")

    monkeypatch.setattr(brain.core.models.local_embeddings, "one", unavailable)
    [thought] = brain.say("Wash the car on Friday").thoughts
    assert (thought.type, thought.target_date.day) == ("Task", 12)


def test_a_document_is_kept_whole_whatever_it_asks(shared_brain):
    text = "What is a hedge? " + "Trim it in spring. Water it well. " * 200 + "Why not?"
    [thought] = shared_brain.say(text).thoughts
    assert (thought.content, thought.type) == (text, "Note")


def test_a_colleagues_name_tips_a_doubtful_domain(brain):
    [clause] = brain.conversation.trained.network.read("Call Dana", is_whole=True)
    doubtful = replace(clause, flags=dict.fromkeys(clause.flags, 0) | {"work": 0.3}, spans={"n": ["Dana"]})
    domains = []
    for text in ("Send Dana the roadmap", "Ask Dana about the invoice"):
        seed(brain, text, domain="Work")
        domains.append(Labeller(brain.core).draft("Call Dana", doubtful, 1).domain)
    assert domains == ["Home", "Work"]
