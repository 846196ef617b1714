"""Keeping stored text from loading or running anything where its Markdown is shown.

Viewers disagree about where code begins and ends, so these go by the characters alone and trust no code span.
"""

import re

# HTML, a picture, a link that is not to the web, and code that Obsidian's Dataview runs.
_ACTIVE = r"<(?=[a-z/!?])|(?<=!)\[|\](?=[(:](?!\s*(?:https?://|mailto:)))|`(?=\s*\$?=)"
_IN_A_LINE = re.compile(rf"(?<!\\)(\\*+)({_ACTIVE})", re.IGNORECASE)
_IN_A_BLOCK = re.compile(rf"{_ACTIVE}|[`~]{{3}}\s*(?:dataview|query|tasks)", re.IGNORECASE)


def inert_lines(text: str) -> str:
    """Backslashes already there are doubled, or they would cancel ours."""
    return _IN_A_LINE.sub(r"\1\1\\\2", text)


def inert_block(text: str) -> str:
    """Harmless Markdown keeps its formatting. Any other is fenced whole, so that not a character of it changes."""
    if not _IN_A_BLOCK.search(text):
        return text
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
