import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.homes import WEDNESDAY
from third_brain.search import keywords, passages
from third_brain.search.candidates import reading_plan
from third_brain.search.query import Term, parse


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Café Müller", "cafe muller"),
        ("Søren in Łódź", "soren lodz"),
        ("ＦＰ７", "fp7"),
        ("I bought the apples", "buy apple"),
        ("Mia’s coat doesn’t fit", "mia coats fitting"),
        ("old_log", "old log"),
    ],
)
def test_forms_of_the_same_words_have_the_same_terms(one, other):
    assert keywords.terms(one) == keywords.terms(other) != []


def test_vowel_signs_stay_inside_their_word():
    assert len(keywords.terms("किताब खरीदना")) == 2


def test_a_repeated_word_weighs_more_but_not_in_proportion():
    weights = keywords.weights(["boiler boiler boiler boiler valve"])
    assert weights["valv"] < weights["boiler"] < 2 * weights["valv"]


def test_rare_terms_are_read_whole_and_leave_the_rest_to_common_ones():
    terms = [Term("rare", 9, 3, True, False), Term("common", 1, 50_000, True, False)]
    rare, common = reading_plan(terms)
    assert 3 <= rare["most"] < common["most"] < 50_000


@given(st.lists(st.sampled_from(["word ", "A sentence. ", "\n", "\n\n", "字", "x" * 700]), max_size=400).map("".join))
def test_passages_are_short_and_lose_nothing(content):
    cut = passages.split(content)
    assert max(map(len, cut)) <= passages.LONGEST
    assert "".join("".join(cut).split()) == "".join(content.split())


def test_a_key_that_spans_passages_is_masked_whole():
    key = "-----BEGIN PRIVATE KEY-----\n" + "MIIEvQIBADANBg\n" * 200 + "-----END PRIVATE KEY-----"
    assert "MIIE" not in "".join(passages.for_embedding(f"The deploy key:\n{key}"))


@given(st.text(st.characters() | st.sampled_from("12-/: May")))
def test_any_text_gives_terms_that_postgres_can_index(text):
    for term in [*keywords.weights([text]), *parse(text, WEDNESDAY, "MDY").words]:
        assert 0 < len(term.encode()) < 1000
        assert "\x00" not in term
