"""The shipped model cannot be loaded."""

import pytest

from tests.support.model_server import SERVER_ERROR
from tests.support.readings import act, reading
from tests.support.seeding import seed
from third_brain.understanding.trained.network import Network


@pytest.fixture(autouse=True)
def damaged_model(monkeypatch, tmp_path):
    (tmp_path / "reader.onnx").write_bytes(b"cut short")
    monkeypatch.setattr("third_brain.understanding.trained.reader.Network", lambda: Network(tmp_path))


def test_a_message_is_saved_as_it_is_and_the_owner_is_told(brain):
    reply = brain.say("Cancel the dentist on Friday")
    assert reply.thoughts[0].content == "Cancel the dentist on Friday" and "cannot be loaded" in reply.text
    assert brain.say("#1 done").thoughts[0].status == "Done"
    assert brain.say("/list").kind == "answered"


def test_a_question_is_still_answered_when_the_hosted_model_fails_too(talk):
    seed(talk.brain, "The tent is in the loft", type="Note")
    talk.brain.facts.set_base_text("- My blood type is O negative")
    talk.model.script(reading(act("ask", 1)), SERVER_ERROR)
    assert "#1 The tent is in the loft" in talk.brain.say("Where is the tent?").text
