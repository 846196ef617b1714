import json

import pytest


@pytest.fixture
def put(tmp_path):
    """put(name, content): a file under tmp_path/in. Anything but text and bytes is written as JSON."""

    def write(name, content):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write
