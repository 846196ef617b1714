"""A small brain with something in most tables.

`python -m tests.exchange.small_brain FILE` backs one up. Keep one such file in tests/exchange/archives for each
release that changes the tables: the tests restore them all.
"""

import sys
import tempfile
from pathlib import Path

from tests.support.homes import Clock, write_home
from third_brain import Brain
from third_brain.store import media
from third_brain.store.opening import embedded_server

PICTURE = bytes(range(256)) * 1100  # two chunks


def furnish(brain, folder):
    brain.say("Buy tofu by Friday")
    brain.capture("The spare key is under the blue pot")
    brain.update(1, status="Done")
    (folder / "rye.md").write_text("# Rye\nProof it overnight. #baking")
    brain.exchange.import_paths([folder / "rye.md"], source="recipes")
    brain.facts.set_base_text("I cycle to work.\n")
    file = media.put(brain.core.database, PICTURE, "pot.jpg", "image/jpeg")
    batch = brain.core.batch("test")
    brain.core.editor.stage(batch, brain.search("spare key")[0], **media.as_details([file]))
    brain.core.database.commit(batch.calls)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Brain.open(write_home(Path(scratch)), clock=Clock()) as small:
        try:
            furnish(small, Path(scratch))
            small.exchange.back_up(Path(sys.argv[1]))
        finally:
            embedded_server(small.settings).stop()
