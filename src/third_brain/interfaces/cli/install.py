"""Commands that set up and check: setup and doctor."""

from typing import Annotated

import typer

from third_brain.errors import SettingsError, ThirdBrainError
from third_brain.interfaces.cli.output import print_text
from third_brain.masking import mask_secrets
from third_brain.settings import Settings
from third_brain.store.opening import Kind, configured_kind
from third_brain.text import counted

app = typer.Typer()

_MARKS = {"ok": "✓", "off": "–", "warning": "!", "fault": "✗"}
# Without these, services would use another database, answer nobody, or be guarded otherwise than the owner thinks.
_NEEDED_BY_SERVICES = (
    *("DATABASE_URL", "SUPABASE_URL", "SUPABASE_SERVICE_ROLE_KEY"),
    *("TELEGRAM_BOT_TOKEN", "ALLOWED_TELEGRAM_USER_IDS", "DASHBOARD_PASSWORD"),
)


@app.command()
def setup() -> None:
    """Connect Telegram, model keys, email and Supabase, checking each."""
    from third_brain.interfaces.install.setup import run_setup

    run_setup()


@app.command()
def doctor(fix: Annotated[bool, typer.Option("--fix", help="Also mend what can be mended safely.")] = False) -> None:
    """Check every part, and print the cure for what is wrong."""
    from third_brain.interfaces.install.doctor import examine

    if fix:
        for part, finding in examine():
            if finding.fix:
                finding.fix()
                print_text(f"  {part:<10} Mending: {finding.text}")
    faults = 0
    for part, finding in examine():
        print_text(f"{_MARKS[finding.level]} {part:<10} {mask_secrets(finding.text)}")
        faults += finding.level == "fault"
    if faults:
        raise ThirdBrainError(f"{counted(faults, 'fault')} found. The lines marked ✗ name the cure.")


@app.command(hidden=True)
def services() -> None:
    """Name the services that these settings need. deploy.sh asks."""
    settings = Settings.load()
    if unfiled := [name for name in _NEEDED_BY_SERVICES if not settings.is_filed(name)]:
        raise SettingsError(
            f"Services would not see this shell's {', '.join(unfiled)}. "
            f"Put what the brain should use in {settings.secrets_file}, and unset the rest."
        )
    needed = {"db": configured_kind(settings) == Kind.EMBEDDED, "bot": settings.secret("TELEGRAM_BOT_TOKEN")}
    print(*(name for name, is_needed in needed.items() if is_needed), "dashboard")
