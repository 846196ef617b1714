import pytest

from third_brain import Brain
from third_brain.capture.draft import Draft
from third_brain.capture.metadata import settle_domain
from third_brain.config import Config
from third_brain.conversation.reading import classifier
from third_brain.errors import ModelUnavailable


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Buy a bath mat", "Task"),
        ("Renovate the whole ground floor", "Project"),
        ("Pay the heating bill", "Admin"),
        ("Idea: pay the heating bill by card", "Idea"),
        ("The attic key is behind the clock", "Note"),
    ],
)
def test_types(shared_brain, text, kind):
    assert shared_brain.capture(text).type == kind


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("Send the sales forecast to the board", "Work"),
        ("Buy cake for brenda", "Work"),
        ("Prune the roses for both clients", "Work"),
        ("Work: order pens", "Work"),
        ("Mia's bird migration homework", "Home"),
        ("Watch the whale migration documentary", "Home"),
        ("Post Ana's immigration letter", "Home"),
        ("Call Sam", "Home"),
        ("Bring biscuits to the rehearsal", "Choir"),
        ("Practise the alto part for choir", "Choir"),
    ],
)
def test_domains(shared_brain, text, domain):
    assert shared_brain.capture(text).domain == domain


def test_keywords_weigh_on_any_readers_draft():
    config = Config(domains={"Work": ("migration", "C++")})
    domains = [settle_domain(Draft(text=text), config) for text in ("learn c++", "migration homework", "emigration")]
    assert domains == ["Work", "Home", "Home"]


@pytest.mark.parametrize(
    "text",
    [
        "The shop opens at 9",
        "I run every morning",
        "Idea: a quiz night every month",
        "Bees are busy. " * 90 + "Every day counts.",
    ],
    ids=range(4),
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


def test_with_no_embedder_wording_alone_files_the_thought(brain, monkeypatch):
    def unavailable(text):
        raise ModelUnavailable("Cannot download the embedder.")

    monkeypatch.setattr(brain.core.models.local_embeddings, "one", unavailable)
    [thought] = brain.say("Pay the heating bill by Friday").thoughts
    assert (thought.type, thought.target_date.day) == ("Admin", 12)


def test_a_damaged_cache_is_fitted_again(tmp_path, monkeypatch):
    monkeypatch.setattr(classifier.platformdirs, "user_cache_path", lambda name: tmp_path)
    first = classifier.Classifier(None).guess("Pay the heating bill")
    [cached] = tmp_path.glob("reader/*.npz")
    whole = cached.read_bytes()
    cached.write_bytes(whole[:100])
    assert classifier.Classifier(None).guess("Pay the heating bill") == first
    assert len(cached.read_bytes()) == len(whole)
