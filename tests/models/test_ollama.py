"""A real Ollama server with a tiny model. This tests the protocol, not understanding."""

import os
import shutil
import subprocess
import time
from contextlib import suppress
from typing import Literal
from urllib.request import urlopen

import pytest
from huggingface_hub import snapshot_download
from pydantic import BaseModel

from tests.support.needs import require
from tests.support.ports import free_port
from third_brain.errors import ModelUnavailable
from third_brain.models.checks import check_keys
from third_brain.store import usage
from third_brain.understanding.hosted.shapes import Steps
from third_brain.understanding.reading import CHANGES, OTHERS

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODELFILE = """FROM .
TEMPLATE "{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"
PARAMETER stop <|im_end|>
PARAMETER temperature 0
PARAMETER num_predict 60
PARAMETER num_thread 1
"""


class Colour(BaseModel):
    name: Literal["teal", "mauve"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program, folder, host = require("ollama"), tmp_path_factory.mktemp("ollama"), f"127.0.0.1:{free_port()}"
    source = snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"])
    shutil.copytree(source, folder / "model")  # Ollama refuses the cache's links
    (folder / "model" / "Modelfile").write_text(MODELFILE)
    settings = {"HOME": str(folder), "OLLAMA_MODELS": str(folder / "models"), "OLLAMA_HOST": host}
    environment = os.environ | settings | {"OLLAMA_NO_CLOUD": "1"}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            while not answers(host):
                assert process.poll() is None, (folder / "log").read_text()
                time.sleep(0.1)
            subprocess.run([program, "create", "tiny"], cwd=folder / "model", env=environment, check=True)
            yield f"http://{host}/v1"
        finally:
            process.terminate()
    shutil.rmtree(folder)


def answers(host):
    with suppress(OSError), urlopen(f"http://{host}"):
        return True
    return False


@pytest.fixture
def brain_with(make_brain, server):
    def make(model):
        names = {"rag": model, "classification": model}
        return make_brain({"model_server": {"base_url": server}, "llm_models": names, "model_timeout_seconds": 200})

    return make


def test_an_answer_is_held_to_its_schema_and_its_tokens_are_counted(brain_with, clock):
    brain = brain_with("tiny")
    assert [check.problem for check in check_keys(brain.settings)] == [None]
    assert brain.core.models.language.extract(Colour, "Reply in JSON.", "Name a colour.").name in ("teal", "mauve")
    brain.core.models.close()
    [used] = usage.since(brain.core.database, clock.now.date())
    assert used.input_tokens > 0 < used.output_tokens


def test_the_readers_schema_is_accepted(brain_with):
    language = brain_with("tiny").core.models.language
    try:
        answer = language.extract(Steps, "Reply in JSON.", "Call the bank")
    except ModelUnavailable as error:  # so small a model may ramble until it is cut short
        assert "declined to answer (length)" in str(error)
    else:
        assert all(step.act in CHANGES | OTHERS for step in answer.acts)


def test_a_missing_model_is_named_and_the_thought_is_still_saved(brain_with):
    reply = brain_with("absent").say("Call the bank")
    assert reply.kind == "captured" and "has no model absent" in reply.text
