import numpy as np
import pytest
from pydantic import BaseModel

from tests.support.model_habits import vector
from tests.support.model_server import ERROR_INSIDE_200, MALFORMED, SERVER_ERROR
from third_brain.errors import ModelUnavailable
from third_brain.models.checks import check_keys
from third_brain.models.language import Media


class Colour(BaseModel):
    name: str


def test_a_picture_reaches_the_model(make_brain, model):
    model.script("A receipt")
    language = make_brain(**model.variables).core.models.language
    assert language.write("Describe it.", "", media=[Media(b"\xff\xd8\xfb\xff", "image/jpeg")]) == "A receipt"
    assert model.chats[0].media == [("image/jpeg", b"\xff\xd8\xfb\xff")]
    assert '"text": ""' not in model.everything_sent()


def test_json_in_a_code_fence_is_read(keyed_brain, gemini):
    gemini.script('```json\n{"name": "teal"}\n```')
    assert keyed_brain.core.models.language.extract(Colour, "Name a colour.", "Any") == Colour(name="teal")


def test_vectors_keep_their_order_across_batches(keyed_brain, openrouter):
    texts = [f"{number}" for number in range(300)]
    vectors = keyed_brain.core.index.embeddings.many(texts)
    assert len(openrouter.embeddings) == 2
    assert np.allclose(vectors, [vector(text, 1536) for text in texts], atol=1e-5)


def test_empty_and_huge_texts_are_embedded(keyed_brain):
    assert keyed_brain.core.index.embeddings.many(["", " ", "自行车" * 20_000]).shape == (3, 1536)


@pytest.mark.parametrize("fault", [ERROR_INSIDE_200, MALFORMED, SERVER_ERROR], ids=str)
def test_a_bad_embedding_answer_is_one_clear_error(keyed_brain, openrouter, fault):
    openrouter.script_embeddings(fault)
    with pytest.raises(ModelUnavailable, match="OpenRouter"):
        keyed_brain.core.index.embeddings.many(["kettle"])


def test_a_thought_saved_while_the_embedder_is_down_is_found_by_keyword(keyed_brain, openrouter):
    openrouter.otherwise = lambda seen: SERVER_ERROR
    assert keyed_brain.say("Descale the kettle").kind == "captured"
    assert [thought.seq_id for thought in keyed_brain.search("kettle")] == [1]


def test_an_alias_is_asked_of_the_api_version_that_knows_it(make_brain, gemini):
    brain = make_brain({"llm_models": {"classification": "gemini-flash-lite-latest"}}, **gemini.variables)
    assert [check.problem for check in check_keys(brain.settings)] == [None]
    assert "locally" not in brain.say("Oil the gate").text
    assert [seen.model for seen in gemini.chats] == ["gemini-flash-lite-latest"]
