"""Which reminder or repeat a request is about."""

import re
from collections.abc import Callable, Sequence

from third_brain.conversation import buttons
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.recent import point_at_last_reminder
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.targets import find_targets
from third_brain.conversation.turn import Turn
from third_brain.display import thought_line
from third_brain.search.keywords import terms
from third_brain.store import reminders
from third_brain.thought import Thought

_MOST_SHOWN = 8
_GLUE = re.compile(
    r"\b(?:about|of|for|on|until|till|again|later|next|one|time|once|reminders?|repeat|occurrence|just)\b"
    r"(?! \d+$)|'s\b",  # without its "for", "#4 for 3" would name two thoughts
    re.IGNORECASE,
)


def request(pattern: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?:please|ok|oh|and|not (?:now|yet)|can you|could you),? )*(?:{pattern})(?:,? please)?", re.IGNORECASE
    )


def act_on(
    turn: Turn, found: Sequence[Thought], act: Callable[[Sequence[Thought]], Reply], *, is_named: bool = False
) -> Reply:
    """Act on what was pointed at, or on the one thought that a description fits; else ask."""
    if found and (len(found) == 1 or not is_named):
        return act(found)
    return ask_which(turn, found)


def ask_which(turn: Turn, found: Sequence[Thought]) -> Reply:
    lines = [thought_line(thought, turn.now, 80) for thought in found[:_MOST_SHOWN]]
    question = "Which one do you mean?" if found else "I couldn't tell which reminder you mean, so nothing changed."
    text = "\n".join([f"{question} Say it again with its #number.", *lines])
    return Reply(Kind.UNCLEAR, text, list(found[:_MOST_SHOWN]), buttons.for_answer(turn.entry.id))


def target_in(words: str) -> str:
    """The words that name the thought, or "it"."""
    target = " ".join(_GLUE.sub(" ", re.sub(r"(?i)^\s*remind me\b", "", words)).split()).strip(", ")
    return "it" if target.lower() in ("", "the", "to") else re.sub(r"(?i)^the (?=#)", "", target)


def pointed_at(turn: Turn, target: str) -> list[Thought]:
    point_at_last_reminder(turn)
    found = find_targets(turn, Edit(target=target))
    return found.thoughts if found.is_certain else []


def reminding(turn: Turn, description: str) -> list[Thought]:
    wanted = set(terms(description))
    candidates = reminders.that_remind(turn.core.database) if wanted else []
    return [thought for thought in candidates if wanted <= set(terms(thought.content[:1000]))]
