"""Answering a question by quoting thoughts, with no language model."""

import re
from dataclasses import replace

from third_brain.conversation import buttons
from third_brain.conversation.quoting import quote
from third_brain.conversation.reading.questions import Question, parse_question
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.tools import Toolbox
from third_brain.conversation.turn import Turn
from third_brain.display import calendar_day, thought_line
from third_brain.search.finder import Hit
from third_brain.text import counted, excerpt
from third_brain.thought import CURRENT, EVERYTHING, OPEN, Filter

LONGEST_LIST = 50
BEST_FEW = 5
_QUOTE_LENGTH = 400
_ABOUT_OUR_TALK = re.compile(
    r"(?:what|when) (?:did|have) (?:i ask(?:ed)?(?: you| about| (?=yesterday|last|on ))|we (?:talk|chat)(?:t?ed)?"
    r"|you (?:say|said|tell me|told me|answer))|search (?:my|our|the) (?:chat|conversation)s?(?: history)?",
    re.IGNORECASE,
)
NOTHING_FOUND = "I found nothing about that in your thoughts."


def answer_locally(turn: Turn) -> Reply:
    if past := _ABOUT_OUR_TALK.match(turn.text):
        return _past_exchanges(turn, turn.text[past.end() :])
    question = parse_question(turn.text, turn.now, turn.core.config)
    reply = _search(turn, question) if question.subject else list_thoughts(turn, question)
    return replace(reply, buttons=buttons.for_answer(turn.entry.id))


def list_thoughts(turn: Turn, question: Question) -> Reply:
    where = replace(question.where, statuses=question.where.statuses or CURRENT)
    listing = Toolbox(turn.core, turn.batch).list_thoughts(where, question.order, question.limit or LONGEST_LIST)
    if not listing.thoughts:
        return Reply(Kind.ANSWERED, "Nothing found: that list is empty.")
    lines = [f"{counted(listing.total, 'item')}:", *(thought_line(thought, turn.now) for thought in listing.thoughts)]
    if listing.total > len(listing.thoughts):
        lines[0] = f"Showing {len(listing.thoughts)} of {listing.total:,}:"
        if not question.limit:
            lines.append(f"…and {listing.total - len(listing.thoughts):,} more. Ask for a narrower list to see them.")
    return Reply(Kind.ANSWERED, "\n".join(lines), listing.thoughts)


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
    limit = question.limit or (LONGEST_LIST if question.wants_every_match else BEST_FEW)
    hits = _relevant(turn, question.subject, question.where, limit + 1)
    if not hits and question.where != EVERYTHING:
        # A label may have been part of the subject ("the garden idea"), or the thought filed under another.
        statuses = OPEN if question.wants_every_match else ()
        hits = _relevant(turn, turn.text, Filter(statuses=statuses), limit + 1)
        heading = "Nothing matches exactly. The closest:"
    else:
        heading = "Still open:" if question.wants_every_match else "From your thoughts:"
    if not hits:
        return Reply(Kind.ANSWERED, NOTHING_FOUND)
    shown = hits[:limit]
    lines = [
        thought_line(
            replace(hit.thought, content=quote(hit.passage, turn.text, _QUOTE_LENGTH)), turn.now, _QUOTE_LENGTH
        )
        for hit in shown
    ]
    if len(hits) > limit:
        lines.append(f"These are the best {limit}; there are more.")
    return Reply(Kind.ANSWERED, "\n".join([heading, *lines]), [hit.thought for hit in shown])


def _relevant(turn: Turn, query: str, where: Filter, limit: int) -> list[Hit]:
    results = Toolbox(turn.core, turn.batch).search_thoughts(query, where, limit)
    if results.caveat:
        turn.caveats.append(results.caveat)
    return results.hits
