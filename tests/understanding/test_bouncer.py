import pytest
from third_brain.capture.bouncer import CONFIDENT, filler_reason, judge


@pytest.mark.parametrize("text", ["ok", "Thanks!", "hello there", "👍", "...", "asdf", "jkjkjk", "hmmm", "ok, got it"])
def test_filler_is_refused_with_a_reason(text):
    assert filler_reason(text)


@pytest.mark.parametrize("text", ["maybe something about the thing", "do the stuff", "remind me", "pick up the"])
def test_vague_words_are_doubted_but_kept(text):
    verdict = judge(text)
    assert filler_reason(text) is None
    assert verdict.confidence < CONFIDENT and verdict.reason


@pytest.mark.parametrize(
    "text",
    ["milk", "salad", "HTML", "4471", "no nuts for Ada", "buy something for Ada", "自行车", "хлеб", "Test brakes"],
)
def test_short_but_concrete_words_pass(text):
    assert judge(text).confidence >= CONFIDENT
