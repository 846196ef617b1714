"""Which thoughts are things to buy. People keep a shopping list without ever making one."""

import re

from third_brain.text import fold
from third_brain.thought import ACTIONABLE, Thought

_BUYING = re.compile(
    r"\b(?:buy|purchase|(?:shopping|grocery) list|groceries|(?:out of|low on) (?!office|town))\b"
    r"|^(?:shopping|(?:re)?order|(?:we |i )?need(?! to| an?))\b"
    r"|\b(?:needs?|get) (?:some|more|(?:an? )?new)\b(?! time)"
)


def is_purchase(thought: Thought) -> bool:
    says_so = bool(_BUYING.search(fold(thought.content[:200])))
    return thought.type in ACTIONABLE and (says_so or "groceries" in thought.topics)
