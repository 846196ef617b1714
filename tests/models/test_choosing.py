from tests.support.homes import run_command
from tests.support.main_job import play_main_job
from third_brain import Brain
from third_brain.models.checks import check_keys
from third_brain.settings import Settings

OWN_MODELS = {"rag": "llama3.2", "classification": "llama3.2"}


def test_the_main_job_with_both_keys(keyed_brain, gemini, openrouter):
    play_main_job(lambda text: keyed_brain.say(text).text, keyed_brain, gemini)
    assert gemini.chats and openrouter.embeddings and not openrouter.chats


def test_the_main_job_with_openrouter_alone(make_brain, openrouter):
    brain = make_brain(**openrouter.variables)
    play_main_job(lambda text: brain.say(text).text, brain, openrouter)
    assert {seen.model for seen in openrouter.chats} == {"google/gemini-3.5-flash-lite"}


def test_say_uses_the_keys_in_a_process_of_its_own(make_home, gemini, openrouter):
    done = run_command(make_home(**gemini.variables, **openrouter.variables), "say", "Descale the kettle")
    assert (done.returncode, done.stderr) == (0, "") and "Saved #1" in done.stdout
    assert len(gemini.chats) == 1
    assert [seen.texts for seen in openrouter.embeddings].count(["Descale the kettle"]) == 1


def test_the_owners_own_server_outranks_a_key(make_brain, ollama, gemini):
    embedder = {"provider": "server", "model": "nomic-embed-text"}
    config = {"model_server": {"base_url": ollama.base_url}, "llm_models": OWN_MODELS, "embedder": embedder}
    brain = make_brain(config, **gemini.variables)
    brain.say("Descale the kettle")
    assert {seen.model for seen in ollama.requests} == {"llama3.2", "nomic-embed-text"}
    assert not gemini.requests
    assert brain.core.models.describe()[2] == "Speech: sent to Gemini (gemini-3.5-flash-lite)"


def test_a_server_that_only_embeds_is_not_asked_to_read(make_brain, ollama):
    embedder = {"provider": "server", "model": "nomic-embed-text"}
    brain = make_brain({"model_server": {"base_url": ollama.base_url}, "embedder": embedder})
    assert brain.core.models.language is None


def test_it_says_where_text_goes(brain, make_brain, gemini, openrouter):
    assert all("on this machine" in line for line in brain.core.models.describe())
    keyed = make_brain({"transcription": "local"}, **gemini.variables, **openrouter.variables)
    assert keyed.core.models.describe() == [
        "Reading and answering: sent to Gemini (gemini-3.5-flash-lite)",
        "Embeddings: sent to OpenRouter (openai/text-embedding-3-small)",
        "Speech: on this machine (openai/whisper-base)",
    ]


def test_without_its_embedders_key_a_brain_saves_and_says_so(make_home, openrouter, databases):
    url = databases.create()
    with Brain.open(make_home(DATABASE_URL=url, **openrouter.variables)) as first:
        first.say("Descale the kettle")
    with Brain.open(make_home(DATABASE_URL=url, OPENROUTER_BASE_URL=openrouter.base_url)) as brain:
        brain.capture("Oil the gate")
        assert brain.search("gate")[0].content == "Oil the gate"
        assert "needs OPENROUTER_API_KEY" in brain.core.models.describe()[1]


def test_checking_keys_spends_nothing_and_names_the_bad_one(make_home, gemini, openrouter, ollama):
    def problems(config=None, **changed):
        home = make_home(config, DATABASE_URL="", **gemini.variables | openrouter.variables | changed)
        return [check.problem for check in check_keys(Settings.load(home))]

    assert problems({"model_server": {"base_url": ollama.base_url}}) == [None, None, None]
    assert problems(GEMINI_API_KEY="wrong", OPENROUTER_API_KEY="wrong") == [
        "Gemini refused the key: check GEMINI_API_KEY.",
        "OpenRouter refused the key: check OPENROUTER_API_KEY.",
    ]
    assert "has no model gemini-0" in problems({"llm_models": {"classification": "gemini-0"}})[0]
    assert not gemini.requests and not openrouter.requests
