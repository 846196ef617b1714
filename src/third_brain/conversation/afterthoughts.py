"""Words that mean something only after the last exchange: "sorry, I meant Friday", "wrong one", "just work"."""

import re

from third_brain.conversation import changing, listing
from third_brain.conversation.reading.edits import parse_value
from third_brain.conversation.reading.follow_ups import follow_up
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.recent import just_handled, last_button
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.rescheduling import new_hour
from third_brain.conversation.turn import Turn

_SORRY = r"(?:no|oh|oops|sorry|wait|actually|hang on)\b[,.! ]*"
_CORRECTION = re.compile(
    rf"(?!no (?!{_SORRY}|it|that|i |make))(?:(?:{_SORRY}|(?:i meant?|it's|that's|(?:it |that )?should be"
    r"|make (?:it|that)|(?:change|move) (?:it|that) to) )+)(?P<value>.+?)(?: instead| sorry)?"
)
_MISTAKE = re.compile(
    rf"(?:{_SORRY})*(?:(?:that's |that was )?(?:the )?wrong (?:one|task)|not that one"
    r"|(?:(?:it|that) (?:wasn't|isn't) done(?: yet)?|i (?:didn't|haven't)(?: yet)?))"
)
_WEEKDAY = re.compile(r"(?!to|yester)[a-z]+day")
_NEXT_WEEK = re.compile(r"\bnext (?:week|[a-z]+day)\b", re.IGNORECASE)
_NEVER_MIND = re.compile(rf"(?:{_SORRY})*(?:never ?mind|nvm|ignore that)(?:,? (?:s?he|they|it)(?:'\w+)? .{{1,40}})?")
_NO_HURRY = re.compile(r"(?:there's )?no (?:rush|hurry)(?: (?:on|for|with) (?:it|that|this)(?: one)?)?")


def respond(turn: Turn, words: str) -> Reply | None:
    """`words` are the message's, in lower case and with their apostrophes."""
    return _take_back(turn, words) or _correct(turn, words) or _ask_further(turn)


def _take_back(turn: Turn, words: str) -> Reply | None:
    mistake = _MISTAKE.fullmatch(words)
    if not (mistake or (_NEVER_MIND.fullmatch(words) and just_handled(turn))) or not turn.memory:
        return None
    last = turn.memory[-1].reply
    if not last or (mistake and last["kind"] != Kind.UPDATED):
        return None
    change_set = last_button(turn, "undo")
    return changing.undo(turn, change_set) if change_set else None


def _correct(turn: Turn, words: str) -> Reply | None:
    found = _CORRECTION.fullmatch(words)
    thought = just_handled(turn) if found or _NO_HURRY.fullmatch(words) else None
    if thought is None:
        return None
    if found is None:
        return None if thought.stated_date else changing.apply(turn, [thought], {"date_phrase": ""})
    value = found["value"]
    is_date = parse_value(value, turn.now, turn.core.config) == Edit(target="it", date_phrase=value)
    if _WEEKDAY.fullmatch(value) and _NEXT_WEEK.search(thought.content):
        value = f"the {value}"  # only the day was wrong, and not the week
    return (
        changing.apply(turn, [thought], {"date_phrase": value}) if is_date or new_hour(turn, thought, value) else None
    )


def _ask_further(turn: Turn) -> Reply | None:
    def asked_before() -> list[str]:
        asked: list[str] = []
        for entry in turn.memory:
            asked = [*asked, entry.said or ""] if entry.reply and entry.reply["kind"] == Kind.ANSWERED else []
        return asked

    question = follow_up(turn.text, asked_before, turn.now, turn.core.config)
    return listing.list_thoughts(turn, question) if question else None
