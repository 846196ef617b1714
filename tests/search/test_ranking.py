from tests.support.homes import WEDNESDAY
from third_brain.search.calibration import DEFAULT
from third_brain.search.query import Term, parse
from third_brain.search.ranking import rank
from third_brain.search.traits import Traits
from third_brain.store.search import Candidate


def candidate(number, cosine, weights=(), thread=None):
    return Candidate(number, cosine, 0, weights, Traits(length=20), thread, "New", WEDNESDAY.timestamp(), None)


def order(candidates, *words):
    terms = [Term(word, rarity=4, holders=5, is_subject=True, is_name=False) for word in words]
    return [it.candidate.seq_id for it in rank(candidates, parse(" ".join(words), WEDNESDAY, "MDY"), terms, DEFAULT)]


def test_one_shared_word_does_not_beat_a_paraphrase_and_the_whole_query_does():
    words = ("boiler", "repair", "cost")
    paraphrase = candidate(1, 0.6, (0, 0, 0))
    one_word = [candidate(2, 0.3, (100, 0, 0)), candidate(3, 0.3, (0, 100, 0)), candidate(4, 0.3, (0, 0, 100))]
    assert order([paraphrase, *one_word], *words)[0] == 1
    assert order([paraphrase, *one_word, candidate(5, 0.3, (100, 100, 100))], *words)[:2] == [5, 1]


def test_of_two_equal_turns_the_one_after_a_turn_on_the_subject_leads():
    on_the_subject = [candidate(1, 0.45, thread="a"), candidate(2, 0.5, thread="a")]
    in_passing = [candidate(11, 0.1, thread="a"), candidate(12, 0.5, thread="a")]
    assert order(on_the_subject + in_passing)[0] == 2


def test_having_neighbours_is_no_advantage_in_itself():
    thread = [candidate(number, 0.4, thread="a") for number in (1, 2, 3, 4)]
    assert order([*thread, candidate(9, 0.41)])[0] == 9
