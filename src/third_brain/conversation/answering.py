"""Answering a question by quoting thoughts, with no language model."""

import re
from dataclasses import replace

from third_brain.conversation import buttons
from third_brain.conversation.listing import LONGEST_LIST, list_thoughts
from third_brain.conversation.quoting import quote
from third_brain.conversation.reading.questions import Question, parse_question
from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.tools import Toolbox
from third_brain.conversation.turn import Turn
from third_brain.display import calendar_day, thought_line
from third_brain.search.finder import Hit
from third_brain.search.keywords import terms
from third_brain.text import excerpt
from third_brain.thought import EVERYTHING, OPEN, Filter, Type

BEST_FEW = 5
_NEAREST_FEW = 3
_QUOTE_LENGTH = 400
_ABOUT_OUR_TALK = re.compile(
    r"(?:what|when) (?:did|have) (?:i ask(?:ed)?(?: you| about| (?=yesterday|last|on ))|we (?:talk|chat)(?:t?ed)?"
    r"|you (?:say|said|tell me|told me|answer))|search (?:my|our|the) (?:chat|conversation)s?(?: history)?",
    re.IGNORECASE,
)
_ALL = re.compile(r"\b(?:everything|all (?:my|the|of))\b", re.IGNORECASE)
_SHAPES = {
    r"(?:'s|phone|mobile|cell) number\W*$": r"\d[\d ().-]{2,}\d",
    r"^what.*(?:'s email|email address)\W*$": r"\w@\w",
    r"^how much (?:is|was|were|did)\b": r"\d|\b(?:hundred|thousand|grand|euros?|dollars|pounds|quid|bucks|free)\b",
}
NOTHING_FOUND = "I found nothing about that in your thoughts."
NOT_CLEARLY = "I found nothing that clearly answers that. The nearest:"


def answer_locally(turn: Turn) -> Reply:
    if past := _ABOUT_OUR_TALK.match(turn.text):
        return _past_exchanges(turn, turn.text[past.end() :])
    question = parse_question(turn.text, turn.now, turn.core.config)
    reply = _search(turn, question) if question.subject else list_thoughts(turn, question)
    return replace(reply, buttons=buttons.for_answer(turn.entry.id))


def _past_exchanges(turn: Turn, subject: str) -> Reply:
    entries = turn.core.finder.conversations(subject, now=turn.now, limit=BEST_FEW)
    lines = [
        f"{calendar_day(turn.core.now(entry.sent_at).date(), turn.now.date())}: “{excerpt(entry.said)}”\n"
        f"    {excerpt(entry.reply['text'], 200)}"
        for entry in entries
        if entry.said and entry.reply
    ]
    return Reply(Kind.ANSWERED, "\n".join(lines) or "I found nothing about that in our conversations.")


def _search(turn: Turn, question: Question) -> Reply:
    limit = question.limit or (LONGEST_LIST if question.wants_every_match or _ALL.search(turn.text) else BEST_FEW)
    hits = _relevant(turn, question.subject, question.where, limit + 1)
    if not hits:
        near = _without_labels(turn, question) if question.where != EVERYTHING else []
        return _quoting(turn, NOT_CLEARLY, near)
    is_answered = question.wants_every_match or any(hit.is_answer for hit in hits)
    if question.is_factual:
        hits = _to_the_point(hits, with_apostrophes(turn.text))
    if shape := _shape_asked_for(turn.text):  # the thought that holds Gus's number need not say "number"
        hits.sort(key=lambda hit: not re.search(shape, hit.passage))
        is_answered = is_answered and bool(re.search(shape, hits[0].passage))
    if not is_answered:
        return _quoting(turn, NOT_CLEARLY, hits[:_NEAREST_FEW])
    reply = _quoting(turn, "Still open:" if question.wants_every_match else "From your thoughts:", hits[:limit])
    more = f"\nThese are the best {limit}; there are more." if len(hits) > limit else ""
    return replace(reply, text=reply.text + more)


def _without_labels(turn: Turn, question: Question) -> list[Hit]:
    """A label may have been part of the subject ("the garden idea"), or the thought filed under another."""
    near = _relevant(turn, turn.text, Filter(statuses=OPEN if question.wants_every_match else ()), _NEAREST_FEW)
    wanted = set(terms(question.subject))  # the day that was named is not enough
    return [hit for hit in near if not question.period or wanted & set(terms(hit.passage))]


def _quoting(turn: Turn, heading: str, hits: list[Hit]) -> Reply:
    quoted = (replace(hit.thought, content=quote(hit.passage, turn.text, _QUOTE_LENGTH)) for hit in hits)
    lines = [thought_line(thought, turn.now, _QUOTE_LENGTH) for thought in quoted]
    return Reply(Kind.ANSWERED, "\n".join([heading, *lines]) if hits else NOTHING_FOUND, [hit.thought for hit in hits])


def _to_the_point(hits: list[Hit], question: str) -> list[Hit]:
    """When the best hit holds every word asked about, those that hold none are noise, and the latest note leads."""
    asked = set(terms(question))
    held = {hit.thought.seq_id: asked.intersection(terms(hit.passage)) for hit in hits}
    if not asked or held[hits[0].thought.seq_id] != asked:
        return hits
    whole = [hit for hit in hits if held[hit.thought.seq_id] == asked]
    partial = [hit for hit in hits if held[hit.thought.seq_id] not in (asked, set())]
    if all(hit.thought.type == Type.NOTE for hit in whole):
        whole.sort(key=lambda hit: hit.thought.created_at, reverse=True)
    return whole + partial


def _shape_asked_for(question: str) -> str | None:
    return next((shape for asked, shape in _SHAPES.items() if re.search(asked, question, re.IGNORECASE)), None)


def _relevant(turn: Turn, query: str, where: Filter, limit: int) -> list[Hit]:
    results = Toolbox(turn.core, turn.batch).search_thoughts(query, where, limit)
    if results.caveat:
        turn.caveats.append(results.caveat)
    return results.hits
