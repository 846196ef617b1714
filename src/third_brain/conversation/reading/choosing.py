"""Which reader a brain uses."""

from third_brain.conversation.reading.local import LocalReader
from third_brain.conversation.reading.reading import Reader
from third_brain.core import Core
from third_brain.routines.facts.book import Facts


def choose_reader(core: Core, facts: Facts) -> Reader:
    return LocalReader(core)
