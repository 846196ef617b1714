"""What the names in a message say of its domain: someone who keeps turning up at Work is a colleague."""

from third_brain.conversation.reading.starting import vocabulary
from third_brain.conversation.reading.wording import has_word_of
from third_brain.search.keywords import stems, words
from third_brain.store import lessons
from third_brain.store.database import Database
from third_brain.thought import WORK

_MOST_WORDS = 8
_FEWEST_THOUGHTS = 2  # one may have been misfiled
_STRONGEST = 4.0  # log odds


def leanings(database: Database, text: str) -> dict[str, float]:
    """What to add to the log odds of each domain. A word is a name if earlier thoughts write it with a capital."""
    kinds = vocabulary().values()
    uncommon = [word for word in words(text) if word.isalpha() and not any(word in kind for kind in kinds)]
    asked = uncommon[:_MOST_WORDS]
    counts = lessons.domains_of_names(database, dict(zip(asked, stems(asked), strict=True))) if asked else {}
    total = sum(counts.values())
    if has_word_of("household", text):  # a colleague's birthday present is no business of the employer's
        counts.pop(WORK, None)
    return {domain: _STRONGEST * count / (total + 1) for domain, count in counts.items() if count >= _FEWEST_THOUGHTS}
