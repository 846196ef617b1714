"""Saying where the owner's words go."""

from third_brain.config import EmbedderChoice
from third_brain.models import accounts
from third_brain.models.accounts import Account
from third_brain.settings import Settings

_HERE = "on this machine"


def destinations(settings: Settings, embedder: EmbedderChoice) -> list[str]:
    """A line for each job."""
    return [
        f"Reading and answering: {_of_language(settings)}",
        f"Embeddings: {_of_embeddings(settings, embedder)}",
        f"Speech: {_of_speech(settings)}",
    ]


def _of_language(settings: Settings) -> str:
    account, names = accounts.for_language(settings), settings.config.llm_models
    if account is None:
        return _HERE
    return _sent_to(account, ", ".join(dict.fromkeys(map(account.model_name, (names.classification, names.rag)))))


def _of_embeddings(settings: Settings, choice: EmbedderChoice) -> str:
    if choice.provider == "local":
        return f"{_HERE} ({choice.model})"
    account = accounts.for_embedding(settings, choice)
    if account is None or account.lacks_key:
        needed = account.key_variable if account else "model_server in config.json"
        return f"none, as {choice.model} needs {needed}. Search is by keyword meanwhile"
    return _sent_to(account, choice.model)


def _of_speech(settings: Settings) -> str:
    account = accounts.for_speech(settings)
    if account is None:
        return f"{_HERE} ({settings.config.speech_model})"
    return _sent_to(account, accounts.model_names(account, settings).classification)


def _sent_to(account: Account, models: str) -> str:
    return f"sent to {account.name.replace('The ', 'the ', 1)} ({models})"
