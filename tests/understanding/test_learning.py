import psycopg
import pytest

from third_brain import Brain

TAUGHT, SIMILAR = "Order hay for the horses", "Buy feed for the horses"


def test_a_corrected_domain_guides_similar_messages_wherever_the_brain_is_open(make_home):
    home = make_home()
    with Brain.open(home) as one, Brain.open(home) as other:
        assert other.capture(SIMILAR).domain == "Home"
        one.update(one.capture(TAUGHT).seq_id, domain="Work")
        assert other.capture(SIMILAR).domain == "Work"
        assert other.capture("Wrap Ada's birthday present").domain == "Home"


def test_a_type_corrected_in_words_is_learnt_and_undo_unlearns_it(brain):
    assert brain.say("Pay the gas bill").thoughts[0].type == "Admin"
    brain.say("make #1 a task")
    assert brain.conversation.reader.label("Pay the water bill", brain.core.now()).type == "Task"
    brain.say("undo")
    assert brain.capture("Pay the water bill").type == "Admin"


def test_a_verb_becomes_a_habit_only_after_several_corrections(brain):
    def type_of(text):
        return brain.conversation.reader.label(text, brain.core.now()).type

    brain.update(brain.capture("Buy a house by the sea").seq_id, type="Project")
    assert type_of("Buy dish soap") == "Task"
    for text in ("Watch the Italian cooking series", "Watch Casablanca", "Watch a film about whales"):
        brain.update(brain.capture(text).seq_id, type="Idea")
    assert type_of("Watch the new spy thriller") == "Idea"


def test_the_latest_correction_wins_even_over_a_keyword(brain):
    text = "Read about the migration"
    first, second = brain.capture(text), brain.capture(text)
    assert first.domain == "Work"
    brain.update(first.seq_id, domain="Home")
    third = brain.capture(text)
    assert (second.domain, third.domain) == ("Work", "Home")
    brain.update(third.seq_id, domain="Work")
    assert brain.capture(text).domain == "Work"


def test_a_question_that_was_meant_to_be_kept_teaches_its_route(brain):
    assert brain.say("Should I change careers?").kind == "answered"
    brain.say("save it")
    assert brain.say("Should I change my career?").kind == "captured"
    assert brain.say("Where is the spare key?").kind == "answered"


def test_asking_about_what_was_kept_is_still_a_question(brain):
    brain.say("which paint for the hall: dove grey")
    brain.say("save it")
    assert brain.say("What did I say about the paint for the hall?").kind == "answered"


@pytest.mark.parametrize("erase", ["delete from thoughts", "update thoughts set content = 'Other words'"])
def test_a_lesson_goes_with_its_words(make_home, databases, erase):
    url = databases.create()
    with Brain.open(make_home(DATABASE_URL=url)) as brain, psycopg.connect(url, autocommit=True) as session:
        brain.update(brain.capture(TAUGHT).seq_id, domain="Work")
        assert brain.conversation.reader.label(SIMILAR, brain.core.now()).domain == "Work"
        session.execute(erase)
    with Brain.open(make_home(DATABASE_URL=url)) as brain:
        assert brain.capture(SIMILAR).domain == "Home"


def test_deleting_for_good_forgets_a_route(brain):
    brain.say("Should I change careers?")
    kept = brain.say("save it").thoughts[0]
    brain.core.database.write("purge_thoughts", seq_ids=[kept.seq_id])
    assert brain.say("Should I change careers?").kind == "answered"
