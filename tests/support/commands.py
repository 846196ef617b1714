"""Running a command without the cost of starting a process."""

from typer.testing import CliRunner

from third_brain.interfaces.cli.main import app


def output_of(home, *arguments):
    """What a command prints. It must succeed: its errors are raised."""
    variables = {"THIRD_BRAIN_HOME": str(home)}
    result = CliRunner().invoke(app, [*map(str, arguments)], env=variables, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout
