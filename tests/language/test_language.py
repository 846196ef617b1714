import hashlib
import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from third_brain.language import capitals, kinship, sentences, verbs
from third_brain.language.capitals import Cue
from third_brain.search.keywords import terms


@pytest.mark.parametrize(
    "marked",
    [
        "It rained.|we left!|Why?!|#4 is due...|🎉",
        "Ask Dr. Lee and Mrs. Oak, e.g. by post.|J. K. Smith knows.",
        "I take vitamin D.|I live on Mill St.|My wife does too.",
        "Forms by Oct. 5.|Doors at 3 p.m. Friday or Sat. at 9a.m. EST.|Ends at 5 p.m.|Bring cake.",
        "Pens, ink etc. cost approx. 4.50 at example.com.|I said no.|we sat in the sun.|then left",
        "Run `git add . && git commit` first.|Then push.",
    ],
)
def test_sentences(marked):
    assert sentences.split(marked.replace("|", " ")) == marked.split("|")


def test_line_breaks_and_full_width_stops_end_sentences():
    assert sentences.split(" ask the Dr.\r\n\n好。走！ ") == ["ask the Dr.", "好。", "走！"]


@given(st.text("aD r.!`\n。") | st.text())
def test_splitting_loses_only_space(text):
    assert "".join("".join(sentences.split(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "cues", "names"),
    [
        (
            "Ask Rosa's son and Dr. O'Neil. So I'll ring Élodie or Min-jun",
            Cue.INSIDE,
            "Rosa Dr O'Neil Élodie Min-jun",
        ),
        ("- Sister: Rosa\n2. Buy milk", Cue.INSIDE, ""),
        ("- Sister: Rosa\n2. Buy milk", Cue.INTRODUCED, "Rosa"),
        ("Rosa is here. Sam's late. Tom moved.", Cue.DESCRIBED, "Rosa Sam"),
        ("Tom moved. Ann: Good day", Cue.ACTING, "Tom Ann"),
    ],
)
def test_names(text, cues, names):
    assert list(capitals.names(text, cues)) == names.split()


@pytest.mark.parametrize("piece", [".", ". ", "Dr. ", " ", "\n", "`", "A", "Aa-", "Aa ", "Aa'", "1", "Aa" + " " * 999])
def test_time_is_linear(piece):
    text = "Oct." + piece * (100_000 // len(piece))
    started = time.process_time()
    list(capitals.names(text, ~Cue(0)))
    assert time.process_time() - started < 3


def test_words_for_family_are_in_lower_case():
    assert all(map(str.islower, kinship.CLOSE_FAMILY | kinship.USED_AS_NAMES | kinship.USED_AS_TITLES))


def test_past_tenses_leave_out_other_forms():
    assert verbs.PAST_TENSES & {"went", "gone", "goes", "saw", "seen", "were"} == {"went", "saw", "were"}


def test_the_forms_that_stored_indexes_depend_on_are_unchanged():
    assert hashlib.sha256(json.dumps(verbs.PLAIN_FORMS, sort_keys=True).encode()).hexdigest()[:16] == "5d6552f2f88404f8"
    assert terms("children seen saw left bought") == ["child", "see", "saw", "left", "buy"]
