import subprocess
import sys

import pytest

from tests.exchange.helpers import Read, zipped
from third_brain.exchange.importing.json_values import DEEPEST

# The cap makes a relapse fail this test and not the machine.
READ_IN_LITTLE_MEMORY = """
import pathlib, resource, sys
from tests.exchange.helpers import Read
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
found = Read(pathlib.Path(sys.argv[1]))
print(*found.contents, *found.skips, sep="\\n")
"""


@pytest.mark.parametrize("name", ["Réunion".encode(), "Re\u0301union".encode(), "Réunion".encode("cp437")])
def test_a_zip_that_does_not_say_how_its_names_are_written(put, name):
    stand_in = b"X" * len(name)
    archive = zipped({f"{stand_in.decode()}.md": "At ten"}).replace(stand_in, name)
    assert Read(put("notes.zip", archive)).contents == ["Réunion\n\nAt ten"]


def row(depth):
    return '{"content": "deep", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


def test_json_that_is_nested_too_deep_is_refused_in_little_memory(put, pytestconfig):
    put("a.json", f"[{row(DEEPEST - 1)}]")
    put("b.json", f"[{row(DEEPEST)}]")
    put("c.json", "[" * 200_000 + "]" * 200_000)
    put("d.json", '[{"content": "first"},' + '{"a":' * 200_000)
    folder = put("e.jsonl", row(200_000) + '\n{"content": "last"}\n').parent
    command = [sys.executable, "-c", READ_IN_LITTLE_MEMORY, folder]
    said = subprocess.check_output(command, text=True, cwd=pytestconfig.rootpath).splitlines()
    assert said[:3] == ["deep", "first", "last"]
    refused = [line.partition(":")[0] for line in said[3:] if f"more than {DEEPEST} deep" in line]
    assert refused == ["b.json", "c.json", "d.json", "line 1"]
