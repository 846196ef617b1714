"""Answering a question. The first search is made before the model is asked, so one request usually does."""

from dataclasses import replace

from third_brain.conversation.agent import citations
from third_brain.conversation.agent.inquiry import Inquiry
from third_brain.conversation.agent.tool import moment
from third_brain.conversation.agent.toolkit import SearchThoughts
from third_brain.conversation.reply import NOTHING_FOUND, Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import ModelUnavailable
from third_brain.knowledge.views import Article
from third_brain.models.language import LanguageModel
from third_brain.thought import Thought
from third_brain.understanding import acts
from third_brain.understanding.hosted.reader import without_model

_LONGEST_ARTICLE = 6000
_TALLIED = 30


def answer(turn: Turn, model: LanguageModel, act: acts.Ask) -> Reply | None:
    """None when the model fails, or its answer is not fit to show."""
    inquiry, query = Inquiry(turn, model), act.subject or act.words
    articles = turn.knowledge.articles_for(query, turn.now) if isinstance(act, acts.Article) else []
    found = inquiry.look_up(SearchThoughts(query=query, limit=_TALLIED if isinstance(act, acts.Tally) else 10)).data
    wiki = [{"written_at": moment(it.written_at, turn.now), "text": it.as_text()[:_LONGEST_ARTICLE]} for it in articles]
    try:
        text = inquiry.converse({"found": found, "wiki": wiki, "message": act.words})
    except ModelUnavailable as error:
        turn.caveats.append(without_model(error))
        return None
    turn.caveats.extend(filter(None, inquiry.caveats.values()))
    if inquiry.reckoned:
        return inquiry.reckoned
    if text.strip("*_ ").startswith("NOTHING"):
        return Reply(Kind.ANSWERED, NOTHING_FOUND)
    known = {*inquiry.seen, *(number for it in articles for number in it.seq_ids)}
    reply = citations.check(turn, text, known, inquiry.evidence)
    if reply and not reply.thoughts:
        return replace(reply, text=f"{reply.text}\n(This answer cites no saved thought.)")
    _mark_gaps(turn, articles, reply.thoughts if reply else [])
    return reply


def _mark_gaps(turn: Turn, articles: list[Article], cited: list[Thought]) -> None:
    """The next dream works into the best article what the answer needed and no article had."""
    covered = {number for article in articles for number in article.seq_ids}
    if articles and (missing := [thought.seq_id for thought in cited if thought.seq_id not in covered]):
        turn.knowledge.mark_article(turn.batch, articles[0].key, missing)
