"""Reading new and changed thoughts."""

from third_brain.core import Core
from third_brain.knowledge.reading import names, prose
from third_brain.store import dreams
from third_brain.thought import CURRENT, Origin, Thought

_LARGEST_NUMBER = 2**63 - 1


def read_changed(core: Core) -> int:
    read = 0
    for page in dreams.unread(core.database):
        core.database.commit([dreams.put_gists([_gist(thought, checksum) for thought, checksum in page])])
        read += len(page)
    return read


def _gist(thought: Thought, checksum: str) -> dict[str, object]:
    text = prose.read(thought)
    is_current = thought.status in CURRENT
    links, successor = thought.details.get("links"), thought.details.get("successor")
    is_titled = thought.origin == Origin.IMPORTED and thought.has_own_title
    return {
        "seq_id": thought.seq_id,
        "checksum": checksum,
        "is_current": is_current,
        "title": text.title,
        "words": names.telling_words(" ".join(map(names.without_code, (text.heading, *text.sentences)))),
        "has_decision": text.decision is not None,
        "link_name": prose.link_name(thought.title if is_titled else text.title),
        "links": [prose.link_name(str(it).rpartition("/")[2]) for it in links] if isinstance(links, list) else [],
        "successor": successor if type(successor) is int and 0 < successor <= _LARGEST_NUMBER else None,
        "is_consolidated": False,
        "mentions": names.mentions(text, thought.topics) if is_current else [],
    }
