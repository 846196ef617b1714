"""The questions that `third-brain setup` asks. Each answer is tried before it is saved."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import typer
from dotenv import set_key

from third_brain.brain import Brain
from third_brain.config import find_zone
from third_brain.delivery import email, telegram
from third_brain.errors import SettingsError, ThirdBrainError
from third_brain.files import flush_to_disk, write_atomically
from third_brain.interfaces.install import date_order, hosting, pairing
from third_brain.interfaces.telegram import access
from third_brain.models.checks import check_keys
from third_brain.settings import Settings


@dataclass(frozen=True)
class Field:
    variable: str
    label: str
    is_secret: bool = True


@dataclass(frozen=True)
class Service:
    """Left out when its first field is left empty."""

    title: str
    explanation: str
    fields: Sequence[Field]
    check: Callable[[Settings], object]  # raises ThirdBrainError


def _key_check(variable: str) -> Callable[[Settings], None]:
    def check(settings: Settings) -> None:
        for result in check_keys(settings):
            if result.variable == variable and result.problem:
                raise SettingsError(result.problem)

    return check


SERVICES = (
    Service(
        "Telegram",
        "Send /newbot to @BotFather to get a token. Telegram sees all that you and the bot say to each other.\n"
        "It holds messages for only a day while this machine is off; after that you must forward them again.",
        [Field("TELEGRAM_BOT_TOKEN", "Bot token")],
        access.bot_name,
    ),
    Service(
        "Gemini",
        "Reads messages, voice notes and photos better. Get a key at https://aistudio.google.com/apikey.\n"
        "Google sees those, your facts, and the thoughts that answers draw on. On the free tier it may train on them.",
        [Field("GEMINI_API_KEY", "Gemini key")],
        _key_check("GEMINI_API_KEY"),
    ),
    Service(
        "OpenRouter",
        "Embeds thoughts for search, and reads messages if there is no Gemini key: https://openrouter.ai/keys.\n"
        "OpenRouter and the model's provider see every thought and every search.",
        [Field("OPENROUTER_API_KEY", "OpenRouter key")],
        _key_check("OPENROUTER_API_KEY"),
    ),
    Service(
        "Email",
        "Sends the morning briefing through Gmail, with a password from https://myaccount.google.com/apppasswords.\n"
        "Gmail and the receiving mailbox see the briefing. The Work address gets Work items only.",
        [
            Field("GMAIL_SENDER", "Gmail address to send from", is_secret=False),
            Field("GMAIL_APP_PASSWORD", "App password"),
            Field("HOME_EMAIL", "Address for the Home briefing", is_secret=False),
            Field("WORK_EMAIL", "Address for the Work briefing", is_secret=False),
        ],
        email.check_login,
    ),
    Service(
        "Supabase",
        "Holds the brain online, so that several machines can share it. Supabase sees every thought and file.\n"
        "The address and the secret key are in your project's settings at https://supabase.com/dashboard.",
        [Field("SUPABASE_URL", "Project address", is_secret=False), Field("SUPABASE_SERVICE_ROLE_KEY", "Secret key")],
        lambda trial: hosting.use_supabase(Settings.load(), trial),
    ),
)


def run_setup() -> None:
    settings = Settings.load()
    print("Everything here is optional. Enter skips a question, or keeps what is there.\n")
    _ask_time_zone(settings)
    settings = Settings.load()
    print(f"  {date_order.describe(settings)}")
    for service in SERVICES:
        print(f"\n{service.title}\n{service.explanation}")
        settings = _ask_until_it_works(service, settings)
    with Brain.open() as brain:
        if telegram.is_set_up(brain.settings):
            pairing.pair(brain)
        _say_what_is_next(brain)


def _ask_time_zone(settings: Settings) -> None:
    while True:
        try:
            zone = find_zone(typer.prompt("Time zone", default=str(settings.zone)))
            break
        except ValueError as error:
            print(f"  {error}.")
    path = settings.home / "config.json"
    config = json.loads(path.read_bytes() or b"{}") | {"timezone": zone.key}
    write_atomically(path, json.dumps(config, indent=2, ensure_ascii=False) + "\n")


def _ask_until_it_works(service: Service, settings: Settings) -> Settings:
    while answers := _ask(service.fields, settings):
        trial = replace(settings, variables={**settings.variables, **answers})
        try:
            service.check(trial)
        except ThirdBrainError as error:
            print(f"  {error}")
            if typer.confirm("  Try again?", default=True):
                continue
            break
        _save(settings, answers)
        print(f"  It works. Saved in {settings.secrets_file}.")
        return trial
    return settings


def _ask(fields: Sequence[Field], settings: Settings) -> dict[str, str]:
    answers: dict[str, str] = {}
    for field in fields:
        current = settings.secret(field.variable) or ""
        hint = f" [{'keep it' if field.is_secret else current}]" if current else ""
        hidden = field.is_secret and sys.stdin.isatty()
        typed = typer.prompt(field.label + hint, default="", show_default=False, hide_input=hidden).strip()
        if typed or current:
            answers[field.variable] = typed or current
        elif not answers:
            break
    return answers


def _save(settings: Settings, answers: dict[str, str]) -> None:
    path = settings.secrets_file.resolve()
    path.touch(mode=0o600)
    for variable, value in answers.items():
        set_key(path, variable, value)
    path.chmod(0o600)
    flush_to_disk(path)


def _say_what_is_next(brain: Brain) -> None:
    core = brain.core
    print("", *core.models.describe(), sep="\n")
    if core.index.embedder != core.models.preferred_embedder:
        print("This brain keeps the embedder it was made with. `third-brain reembed` changes it.")
    print("\nStart it with `third-brain up`, or keep it running with ./deploy.sh.")
