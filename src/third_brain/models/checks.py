"""Trying the keys, for `setup` and `doctor`. It needs no database and spends no quota."""

from contextlib import closing
from dataclasses import dataclass

from third_brain.models import accounts
from third_brain.models.accounts import Account
from third_brain.models.background import within
from third_brain.models.service import explain
from third_brain.settings import Settings


@dataclass(frozen=True)
class KeyCheck:
    service: str
    variable: str | None
    problem: str | None  # one line with the cure; None when the key works


def check_keys(settings: Settings) -> list[KeyCheck]:
    """One result for each service that is set up."""
    with_keys = [account for account in (accounts.gemini(settings), accounts.openrouter(settings)) if account.key]
    given = filter(None, [*with_keys, accounts.server(settings)])
    return [KeyCheck(account.name, account.key_variable, _problem(account, settings)) for account in given]


def _problem(account: Account, settings: Settings) -> str | None:
    if account.lacks_key:
        return account.missing_key
    model = account.model_name(accounts.model_names(account, settings).classification)
    seconds = settings.config.model_timeout_seconds
    try:
        with closing(account.connect()) as provider:
            within(seconds, lambda: provider.check(model, seconds))
    except Exception as error:
        return explain(account, model, error)
    return None
