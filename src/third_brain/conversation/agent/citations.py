"""Checking a model's answer against what it was shown, and dating the thoughts that it cites."""

import re
from collections.abc import Collection

from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.display import standing
from third_brain.masking import MASK
from third_brain.store import thoughts

_CITATION = re.compile(r"\(#(\d{1,18})\)|(?<![\w/&])#(\d{1,18})\b")
_ADDRESS = re.compile(r"https?://[^\s<>\"')\]]*[\w/]")
_CLAIM = re.compile(
    r"""(?:^|[.!]\s+)(?:(?:all\ set|done)[.!,]|all\ set$|done$)
      | \bI(?:['’]ve|\ have|['’]ll|\ will)?(?:\ now|\ just)?
        \ (?:(?:mark|add|cancell?|remind)(?:ed)?
            |(?:sav|updat|chang|mov|delet|remov|complet|(?:re)?schedul)ed?|set)\b""",
    re.IGNORECASE | re.VERBOSE,
)


def check(turn: Turn, text: str, known: Collection[int], evidence: str) -> Reply | None:
    """The answer with its dates, or None if it cites, links or claims anything that the evidence does not hold."""
    text = text.replace("**", "")
    remembered = {number for entry in turn.memory if entry.reply for number in entry.reply["seq_ids"]}
    numbers = dict.fromkeys(int(found[1] or found[2]) for found in _CITATION.finditer(text))
    cited = thoughts.get(turn.core.database, (it for it in numbers if it in known or it in remembered))
    by_number = {thought.seq_id: thought for thought in cited}
    # Any other number must be a quotation, such as "order #4711".
    quotations = [*(f"#{number}" for number in numbers if number not in by_number), *_ADDRESS.findall(text)]
    if MASK in text or not all(re.search(rf"{re.escape(it)}(?!\d)", evidence) for it in quotations):
        return None
    if any(not any(claim in thought.content for thought in cited) for claim in _CLAIM.findall(text)):
        turn.caveats.append("Nothing was saved or changed.")
        return None

    def dated(found: re.Match[str]) -> str:
        thought = by_number.pop(int(found[1] or found[2]), None)  # only its first mention
        if thought is None:
            return found[0]
        when = standing(thought, turn.now)
        return f"(#{thought.seq_id}, {when})" if found[1] else f"#{thought.seq_id} ({when})"

    return Reply(Kind.ANSWERED, _CITATION.sub(dated, text), cited)
