"""Programs that some tests need."""

import os
import shutil

import pytest


def require(*names):
    """The path of the first of these programs on PATH."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def missing(what):
    """Skip the test, or in CI fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}, which is not installed")
