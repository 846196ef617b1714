"""Answering a question. The first search is made before the model is asked, so one request usually does."""

import re
from dataclasses import replace

from third_brain.conversation import buttons
from third_brain.conversation.agent import citations
from third_brain.conversation.agent.inquiry import Inquiry
from third_brain.conversation.agent.tool import moment, quoted
from third_brain.conversation.agent.toolkit import SearchThoughts
from third_brain.conversation.answering import NOTHING_FOUND, answer_locally
from third_brain.conversation.listing import LONGEST_LIST
from third_brain.conversation.reading.hosted.reader import without_model
from third_brain.conversation.reading.questions import parse_question
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.display import thought_line
from third_brain.errors import ModelUnavailable
from third_brain.knowledge.views import Article
from third_brain.models.language import LanguageModel
from third_brain.thought import ACTIONABLE, Thought

_NOTHING = re.compile(r"\W*NOTHING\b")
_LONGEST_ARTICLE = 6000
_BROAD = re.compile(
    r"\b(?:overview|summar\w+|recap|catch me up|everything|know about|tell me about|status of|state of|progress"
    r"|latest on|going on|where (?:am i|are we|do (?:i|we) stand)|who(?:'s| is)|how(?:'s| is| are) .* going)\b",
    re.IGNORECASE,
)


def answer(turn: Turn, model: LanguageModel) -> Reply:
    try:
        reply = _by_model(turn, model)
    except ModelUnavailable as error:
        turn.caveats.append(without_model(error))
        reply = None
    return replace(reply, buttons=buttons.for_answer(turn.entry.id)) if reply else answer_locally(turn)


def _by_model(turn: Turn, model: LanguageModel) -> Reply | None:
    """None when the answer is not fit to show."""
    inquiry = Inquiry(turn, model)
    is_about_open = parse_question(turn.text, turn.now, turn.core.config).wants_every_match
    outstanding = [it for it in answer_locally(turn).thoughts if it.is_open] if is_about_open else []
    if len(outstanding) >= LONGEST_LIST:
        return None  # the plain list says how much it leaves out
    articles = turn.knowledge.articles_for(turn.text, turn.now) if _BROAD.search(turn.text) else []
    found = inquiry.look_up(SearchThoughts(query=turn.text, status="open" if is_about_open else None)).data
    found["thoughts"] += [quoted(it, turn.now) for it in outstanding if it.seq_id not in inquiry.seen]
    wiki = [{"written_at": moment(it.written_at, turn.now), "text": it.as_text()[:_LONGEST_ARTICLE]} for it in articles]

    text = inquiry.converse("answer.j2", {"found": found, "wiki": wiki}, inquiry.look_up)

    known = {*inquiry.seen, *(it.seq_id for it in outstanding), *(number for it in articles for number in it.seq_ids)}
    checked = citations.check(turn, text, known, inquiry.evidence)
    if _NOTHING.match(text):
        reply = Reply(Kind.ANSWERED, NOTHING_FOUND)
    elif checked is None or (is_about_open and not all(thought.is_open for thought in checked.thoughts)):
        return None
    else:
        reply = _with_every_match(turn, checked, outstanding)
        _mark_gaps(turn, articles, checked.thoughts)
    turn.caveats.extend(filter(None, inquiry.caveats.values()))
    return reply


def _with_every_match(turn: Turn, reply: Reply, outstanding: list[Thought]) -> Reply:
    """What is outstanding is not for a model to shorten."""
    cited = {thought.seq_id for thought in reply.thoughts}
    left_out = [thought for thought in outstanding if thought.type in ACTIONABLE and thought.seq_id not in cited]
    lines = ["Also open:" if cited else "Open:", *(thought_line(it, turn.now) for it in left_out)] if left_out else []
    if not cited and not left_out:
        lines = ["(This answer cites no saved thought.)"]
    return replace(reply, text="\n".join([reply.text, *lines]), thoughts=[*reply.thoughts, *left_out])


def _mark_gaps(turn: Turn, articles: list[Article], cited: list[Thought]) -> None:
    """The next dream works into the best article what the answer needed and no article had."""
    covered = {number for article in articles for number in article.seq_ids}
    if articles and (missing := [thought.seq_id for thought in cited if thought.seq_id not in covered]):
        turn.knowledge.mark_article(turn.batch, articles[0].key, missing)
