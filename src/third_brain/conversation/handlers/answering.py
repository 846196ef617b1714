"""Answering a question by quoting thoughts and facts, or through a hosted model."""

from collections.abc import Sequence
from dataclasses import replace

from third_brain.conversation import buttons, judging
from third_brain.conversation.handlers import checklists
from third_brain.conversation.judging import ANSWERS, QUOTE_LENGTH, Match
from third_brain.conversation.reply import NOTHING_FOUND, Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.display import calendar_day, heading, progress, thought_line
from third_brain.errors import ModelUnavailable
from third_brain.routines.facts.mirror import base_lines
from third_brain.search.keywords import terms
from third_brain.store import thoughts
from third_brain.text import excerpt
from third_brain.thought import EVERYTHING, Filter
from third_brain.understanding import acts
from third_brain.understanding.situation import SHORTLIST
from third_brain.understanding.trained.layout import Kind as RowKind
from third_brain.understanding.trained.layout import Row

BEST_FEW = 5
NOT_CLEARLY = "I found nothing that clearly answers that. The nearest:"
_ANSWERS, _NEAR, _FAR_BEHIND = -1.0, -3.0, 4.0  # of a Match's evidence; chosen on the tuning brains and chat 1
_AS_LIKELY = 1.5
_DOUBT = 0.1
_NEAREST_FEW = 3
_LONGEST_SHOWN = 3500


def look_up(turn: Turn, act: acts.Ask) -> Reply:
    reply = None
    if (model := turn.core.models.language) and not turn.is_model_down:
        from third_brain.conversation.agent import questions

        reply = questions.answer(turn, model, act)
    return replace(reply or _by_quoting(turn, act), buttons=buttons.for_answer(turn.entry.id))


def show(turn: Turn, act: acts.Show) -> Reply:
    shown = thoughts.get(turn.core.database, act.targets)
    boxes = [box for thought in shown if thought.items for box in checklists.boxes_of(thought)]
    lines = []
    for thought in shown:
        lines.append(thought_line(thought, turn.now, excerpt(thought.content, _LONGEST_SHOWN)))
        lines += [box.line for box in boxes if box.thought is thought]
        lines += [*(f"“{remark}”" for remark in thought.remarks), f"{thought.type} · {thought.domain}"]
    text = "\n".join(lines) or f"There is no thought #{act.targets[0]}."
    return Reply(Kind.ANSWERED, text, shown, checklists.keyboard(turn, boxes))


def past_exchanges(turn: Turn, act: acts.History) -> Reply:
    entries = turn.core.finder.conversations(f"{act.subject} {act.period}", now=turn.now, limit=BEST_FEW)
    lines = [
        f"{calendar_day(turn.core.now(entry.sent_at).date(), turn.now.date())}: “{excerpt(entry.said)}”\n"
        f"    {excerpt(entry.reply['text'], 200)}"
        for entry in entries
        if entry.said and entry.reply
    ]
    return Reply(Kind.ANSWERED, "\n".join(lines)) if lines else look_up(turn, act)


def _by_quoting(turn: Turn, act: acts.Ask) -> Reply:
    by_subject = judging.judged(turn, act.words, act.subject, EVERYTHING, SHORTLIST) if act.subject else ()
    judged = [*judging.judged(turn, act.words, act.words, EVERYTHING, SHORTLIST), *by_subject]
    if missing := tuple(set(act.targets) - {it.thought.seq_id for it in judged}):
        judged += judging.judged(turn, act.words, act.words, Filter(seq_ids=missing), SHORTLIST)
    # The reader saw the conversation too, which a follow-up needs.
    seen = act.targets if turn.memory else ()
    judged = [replace(it, odds=max(it.odds, 0.6)) if it.thought.seq_id in seen else it for it in judged]
    found = list({it.thought.seq_id: it for it in sorted(judged, key=lambda it: it.evidence)}.values())
    best = max((it.evidence for it in found), default=0)
    # Of answers that are about as likely as each other, the latest is the current one.
    found.sort(key=lambda it: (min(it.evidence - best, -_AS_LIKELY), it.thought.created_at), reverse=True)
    least = max(_ANSWERS, best - _FAR_BEHIND)
    answers = [it for it in found if it.evidence >= least][:BEST_FEW]
    supported = {it.thought.seq_id for it in answers}
    facts = [f"From your facts: {text}" for text in _facts_that_answer(turn, act.words, supported)]
    if answers or facts:
        return _quoting(turn, ["From your thoughts:"] * bool(answers), answers, facts)
    # Where words are shared the reader judges well, so its "no" stands.
    asked = set(terms(act.words))
    near = [it for it in found if it.evidence >= _NEAR and (it.odds > _DOUBT or not asked & set(terms(it.words)))]
    return _quoting(turn, [NOT_CLEARLY], near[:_NEAREST_FEW]) if near else Reply(Kind.ANSWERED, NOTHING_FOUND)


def _facts_that_answer(turn: Turn, question: str, shown: set[int]) -> list[str]:
    known, asked = turn.routines.facts.known(), set(terms(question))
    learnt = [it.text for it in known.facts if it.status == "current" and not shown & set(it.support)]
    texts = [line.lstrip("-*• ") for line in (*base_lines(known.base or ""), *learnt) if not line.startswith("#")]
    nearest = sorted(texts, key=lambda text: -len(asked & set(terms(text))))[:SHORTLIST]
    try:
        verdicts = turn.trained.answers(question, [Row(text, RowKind.NOTE) for text in nearest]) if nearest else []
    except ModelUnavailable:
        return []
    return [excerpt(text, QUOTE_LENGTH) for text, (odds, _) in zip(nearest, verdicts, strict=True) if odds >= ANSWERS]


def _quoting(turn: Turn, above: Sequence[str], shown: Sequence[Match], below: Sequence[str] = ()) -> Reply:
    lines = []
    for match in shown:
        thought, replaced = match.thought, match.thought.details.get("replaces")
        has_changed_items = thought.list_name and (heading(thought) != thought.title or ":" in thought.title)
        words = excerpt(match.words, QUOTE_LENGTH) + progress(thought)
        line = thought_line(thought, turn.now, None if has_changed_items else words)
        lines.append(f"{line}, which replaces #{replaced}" if replaced else line)
    return Reply(Kind.ANSWERED, "\n".join([*above, *lines, *below]), [it.thought for it in shown])
