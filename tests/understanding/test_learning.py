import psycopg
import pytest

from tests.support.seeding import seed
from third_brain import Brain

TAUGHT, SIMILAR = "Sweep out the attic", "Clean the attic"
QUESTION = "Where is the tent?"


def correct(brain, text, **labels):
    """Saved as a Home task, so that it is a correction whatever the model would have said."""
    brain.update(seed(brain, text)[0].seq_id, **labels)


def test_a_corrected_domain_guides_similar_messages_wherever_the_brain_is_open(make_home):
    home = make_home()
    with Brain.open(home) as one, Brain.open(home) as other:
        assert other.capture(SIMILAR).domain == "Home"
        correct(one, TAUGHT, domain="Work")
        assert other.capture(SIMILAR).domain == "Work"
        assert other.capture("Wrap Ada's birthday present").domain == "Home"


def test_a_corrected_type_is_learnt_and_undo_unlearns_it(brain):
    correct(brain, TAUGHT, type="Idea")
    assert brain.conversation.reader.label(SIMILAR, brain.core.now()).type == "Idea"
    brain.say("undo")
    assert brain.capture(SIMILAR).type == "Task"


def test_a_verb_becomes_a_habit_only_after_several_corrections(brain):
    def type_of(text):
        return brain.conversation.reader.label(text, brain.core.now()).type

    correct(brain, "Buy a house by the sea", type="Project")
    assert type_of("Buy dish soap") == "Task"
    for text in ("Watch the Italian cooking series", "Watch Casablanca", "Watch a film about whales"):
        correct(brain, text, type="Idea")
    assert type_of("Watch the new spy thriller") == "Idea"


def test_the_latest_correction_wins_even_over_a_keyword(brain):
    text = "Review the server logs for the migration"
    first, second = brain.capture(text), brain.capture(text)
    assert first.domain == "Work"
    brain.update(first.seq_id, domain="Home")
    third = brain.capture(text)
    assert (second.domain, third.domain) == ("Work", "Home")
    brain.update(third.seq_id, domain="Work")
    assert brain.capture(text).domain == "Work"


def test_a_question_that_was_meant_to_be_kept_teaches_its_route(brain):
    assert brain.say(QUESTION).kind == "answered"
    brain.say("save it")
    assert brain.say("Where is the big tent?").kind == "captured"
    assert brain.say("What is the code for the boiler?").kind == "answered"


def test_asking_about_what_was_kept_is_still_a_question(brain):
    brain.say(QUESTION)
    brain.say("save it")
    assert brain.say("What did I say about the tent?").kind == "answered"


@pytest.mark.parametrize("erase", ["delete from thoughts", "update thoughts set content = 'Other words'"])
def test_a_lesson_goes_with_its_words(make_home, databases, erase):
    url = databases.create()
    with Brain.open(make_home(DATABASE_URL=url)) as brain, psycopg.connect(url, autocommit=True) as session:
        correct(brain, TAUGHT, domain="Work")
        assert brain.conversation.reader.label(SIMILAR, brain.core.now()).domain == "Work"
        session.execute(erase)
    with Brain.open(make_home(DATABASE_URL=url)) as brain:
        assert brain.capture(SIMILAR).domain == "Home"


def test_deleting_for_good_forgets_a_route(brain):
    brain.say(QUESTION)
    kept = brain.say("save it").thoughts[0]
    brain.core.database.write("purge_thoughts", seq_ids=[kept.seq_id])
    assert brain.say(QUESTION).kind == "answered"
