"""Commands that keep running: up, bot and dashboard."""

from contextlib import ExitStack
from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.delivery import telegram
from third_brain.errors import SettingsError, ThirdBrainError
from third_brain.interfaces.cli import places, running
from third_brain.interfaces.cli.running import show
from third_brain.settings import Settings, edited_starting_copies

app = typer.Typer()


@app.command()
def up() -> None:
    """Run everything in this terminal: the database, the bot, the scheduler and the dashboard."""
    with running.stopping_on_signals(), running.open_patiently() as brain, ExitStack() as started:
        _serve(brain, dashboard=_start_dashboard(brain, started), with_bot=telegram.is_set_up(brain.settings))


@app.command()
def bot() -> None:
    """Run the Telegram bot and the scheduler."""
    with running.stopping_on_signals(), running.open_patiently() as brain:
        _serve(brain, dashboard="not started by this command; see `third-brain up`", with_bot=True)


@app.command()
def dashboard(
    link: Annotated[bool, typer.Option("--link", help="Print the link that opens it, and start nothing.")] = False,
    new_link: Annotated[bool, typer.Option("--new-link", help="End every login, and print a new link.")] = False,
) -> None:
    """Run the dashboard alone."""
    from third_brain.interfaces.dashboard import launch

    if link or new_link:
        show(launch.link(Settings.load(), is_new=new_link))
        return
    with Brain.open() as brain:  # so that a wrong setting is one line here, and not a page of errors there
        settings = brain.settings
    with running.stopping_on_signals(), running.ending(launch.start(settings)) as process:
        show(f"The dashboard is at {launch.link(settings)}\nCtrl-C stops it.")
        if process.wait() != 0:
            raise ThirdBrainError(f"The dashboard stopped. The reason is in {settings.home / 'log' / 'dashboard.log'}.")


def _start_dashboard(brain: Brain, started: ExitStack) -> str:
    """Its address, or why it is not running: capture matters more, and goes on without it."""
    from third_brain.interfaces.dashboard import launch

    try:
        started.enter_context(running.ending(launch.start(brain.settings)))
    except SettingsError as error:
        return f"not started. {error}"
    return launch.link(brain.settings)


def _serve(brain: Brain, *, dashboard: str, with_bot: bool) -> None:
    services = running.usual_services(brain)
    bot_state, steps = "off, as there is no TELEGRAM_BOT_TOKEN", ["Connect Telegram and keys with: third-brain setup"]
    if with_bot:
        from third_brain.interfaces.telegram.bot import Bot

        started = Bot(brain, show)
        services.append(started.run)
        bot_state, steps = started.describe(), [started.next_step()]
    parts = {
        "Dashboard": dashboard,
        "Telegram": bot_state,
        "Scheduler": f"reminders, briefings and backups, on {brain.settings.zone} time",
        "Calendar": "on; `third-brain calendar` shows its address"
        if brain.exchange.feeds.every()
        else "off; see `third-brain calendar on`",
        "Import": f"whatever you drop into {brain.settings.home / 'inbox'}",
    }
    _show_section("Third Brain is running", _labelled(parts))
    _show_section("Where your words go", brain.core.models.describe())
    _show_section("Where things are", _labelled(places.live_paths(brain.settings)))
    _show_section("Warning", edited_starting_copies(brain.settings))
    _show_section("Next", [*steps, 'In another terminal: third-brain say "Buy tofu by Friday"', "Ctrl-C stops it."])
    running.run_until_stopped(brain, services)
    show("Stopped.")


def _labelled(lines: dict[str, str]) -> list[str]:
    return [f"{name:<10} {value}" for name, value in lines.items()]


def _show_section(heading: str, lines: list[str]) -> None:
    if lines:
        show("\n  ".join([heading, *lines]) + "\n")
