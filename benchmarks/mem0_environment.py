"""A virtual environment for mem0, whose packages are no part of ours."""

import shlex
import subprocess
import sys

PACKAGES = ("mem0ai[nlp]==2.2.1", "fastembed", "psycopg[binary,pool]")
SPACY_MODEL = "en_core_web_sm"


def set_up(folder):
    """Its Python. If it cannot be made, say what is needed and return None, so that the rest is still measured."""
    python = folder / "bin/python"
    try:
        _run(sys.executable, "-m", "venv", folder)
        _run(python, "-m", "pip", "install", *PACKAGES)
        if subprocess.run([python, "-c", f"import {SPACY_MODEL}"], capture_output=True).returncode:
            _run(python, "-m", "spacy", "download", SPACY_MODEL)
    except subprocess.CalledProcessError as error:
        last_line = error.stdout.strip().rpartition("\n")[2]
        print(
            f"mem0 is left out, as `{shlex.join(map(str, error.cmd))}` failed: {last_line[:200]}\n"
            f"It needs {', '.join(PACKAGES)} and spaCy's model {SPACY_MODEL}, which spaCy fetches from GitHub. "
            "Name a Python that has them with --mem0-python.",
            file=sys.stderr,
        )
        return None
    return python


def _run(*command):
    subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True)
