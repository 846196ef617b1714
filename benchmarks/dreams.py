"""What dreaming costs as a brain grows."""

from benchmarks.bench import peak_megabytes, timed
from third_brain import Brain

NEW_THOUGHT = "Ask Dana about the Postgres index for the card payments"


def run(bench):
    """`third-brain dream` as a command: the first after an import, after one new thought, and with nothing new."""
    return {f"{size:,} thoughts": _nights(bench, size) for size in bench.sizes}


def _nights(bench, size):
    with bench.scratch_home(size) as home:
        figures = _dream(home, "first")
        with Brain.open(home) as brain:
            brain.capture(NEW_THOUGHT)
        return figures | _dream(home, "one_new") | _dream(home, "nothing_new")


def _dream(home, name):
    megabytes, milliseconds = timed(peak_megabytes, home, "dream")
    return {f"{name}_seconds": milliseconds / 1000, f"{name}_peak_MB": megabytes}
