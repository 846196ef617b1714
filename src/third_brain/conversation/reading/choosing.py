"""Which reader a brain uses."""

from third_brain.conversation.reading.local import LocalReader
from third_brain.conversation.reading.reading import Reader
from third_brain.core import Core
from third_brain.routines.facts.book import Facts


def choose_reader(core: Core, facts: Facts) -> Reader:
    local = LocalReader(core)
    if core.models.language is None:
        return local
    from third_brain.conversation.reading.hosted.reader import HostedReader

    return HostedReader(core, facts, core.models.language, local)
