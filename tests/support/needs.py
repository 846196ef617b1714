"""Programs that some tests need."""

import os
import shutil

import pytest


def require(*names):
    """The path of the first of these programs on PATH. Without one the test is skipped, or in CI fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"needs {names[0]}, which is not installed"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
