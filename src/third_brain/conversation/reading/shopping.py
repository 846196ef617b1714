"""Which thoughts are things to buy. People keep a shopping list without ever making one."""

import re

from third_brain.thought import ACTIONABLE, OPEN, Filter, Thought

_BUYING = (
    r"\b(?:buy|purchase|(?:shopping|grocery) list|groceries|(?:out of|low on) (?!office|town))\b"
    r"|^(?:shopping|(?:re)?order|(?:we |i )?need(?! to| an?))\b"
    r"|\b(?:needs?|get) (?:some|more|(?:an? )?new)\b(?! time)"
)
SHOPPING_LIST = Filter(statuses=OPEN, types=ACTIONABLE, wording=_BUYING)


def is_purchase(thought: Thought) -> bool:
    wording = " ".join([thought.content[:200], *thought.topics])
    return thought.type in ACTIONABLE and bool(re.search(_BUYING, wording, re.IGNORECASE))
