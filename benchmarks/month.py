"""One person's month, said to one brain with no keys."""

from datetime import datetime
from pathlib import Path


def run(bench):
    """Each message with what its writer wanted and the reply, for a reader to judge. Mistakes carry over."""
    lines = (Path(__file__).parent / "scenes" / "blind" / "month.txt").read_text(encoding="utf-8").splitlines()
    with bench.scratch_brain() as brain:
        return {
            f"{at} {text}": {
                "wanted": wanted,
                "reply": brain.say(text, at=datetime.fromisoformat(at).replace(tzinfo=brain.settings.zone)).text,
            }
            for at, text, wanted in (line.split(" | ", 2) for line in lines if " | " in line)
        }
