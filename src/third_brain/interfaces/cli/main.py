"""The `third-brain` command. Each module listed here adds its commands to its own `app`."""

import atexit
import gc
import io
import sys

import typer

from third_brain.errors import ThirdBrainError
from third_brain.interfaces.cli import (
    assistants,
    calendar,
    database,
    deleting,
    exchange,
    install,
    knowledge,
    mcp,
    reembed,
    routines,
    services,
    talk,
    thoughts,
)
from third_brain.masking import mask_secrets

app = typer.Typer(
    help="Tell it a thought. It files it, finds it again, and brings it back when it is due.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, secrets among them
)
for module in (
    services,
    install,
    talk,
    thoughts,
    routines,
    calendar,
    knowledge,
    exchange,
    deleting,
    database,
    reembed,
    mcp,
    assistants,
):
    app.add_typer(module.app)


def main() -> None:
    # What is loaded stays until exit. Not searching it for garbage saves a short command a tenth of its time.
    gc.freeze()
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # thoughts hold more than a locale may
    try:
        sys.exit(app(prog_name="third-brain", standalone_mode=False))
    except typer.Abort:
        sys.exit("third-brain: stopped.")
    except typer.TyperException as error:
        usage = " ".join(error.format_message().split())
        sys.exit(f"third-brain: {usage} See --help." if usage else 0)
    except ThirdBrainError as error:
        sys.exit(f"third-brain: {mask_secrets(str(error))}")
    except OSError as error:
        sys.exit(f"third-brain: {error.filename or 'system error'}: {error.strerror or error}.")
