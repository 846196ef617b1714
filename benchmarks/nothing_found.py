"""Whether questions about what was never stored are told so, while the others still get hits."""

import re
from collections import defaultdict
from itertools import product

from benchmarks import corpus
from third_brain.conversation.handlers.answering import NOT_CLEARLY

FROM_EACH_OTHER_CHAT = 20
OUTCOMES = ("answered", "nearest", "nothing", "wrong")
SMALL_BRAINS = (5, 20, 40)


def run(bench):
    """How `say` replies: with an answer, with the nearest thoughts shown as no clear answer, or with nothing.

    A chat's brain is asked its own questions, and those of the other chats, as they are and with its own speakers'
    names put in; some of the last kind do have an answer. Small brains hold our own model-labelled thoughts, and
    there a reply that lacks the right thought counts as wrong. Thresholds were chosen on
    the tuning brains.
    """
    outcomes = defaultdict(list)
    chats = corpus.chats(bench.data)
    for chat in chats:
        with bench.scratch_brain() as brain:
            brain.exchange.import_paths([chat.path])
            for kind, question in _questions(chat, chats):
                outcomes[f"chats: {kind}"].append(_ask(brain, question))
    for use, size in product(("tuning", "blind"), SMALL_BRAINS):
        for thoughts, never_stored in corpus.everyday(use):
            for start in range(0, len(thoughts), size):
                with bench.scratch_brain() as brain:
                    for kind, outcome in _ask_everyday(brain, thoughts[start : start + size], never_stored):
                        outcomes[f"{use}, {size:2} thoughts: {kind}"].append(outcome)
    return {
        kind: {"questions": len(own)} | {outcome: own.count(outcome) / len(own) for outcome in OUTCOMES}
        for kind, own in sorted(outcomes.items())
    }


def _ask_everyday(brain, thoughts, never_stored):
    saved = {brain.capture(thought.text).seq_id: thought for thought in thoughts}
    for seq_id, thought in saved.items():
        yield from (("answerable", _ask(brain, question, seq_id)) for question in thought.answers)
        yield from (("never stored, with a stored name", _ask(brain, question)) for question in thought.only_names)
    yield from (("never stored", _ask(brain, question)) for question in never_stored)


def _questions(chat, chats):
    own = _speakers(chat)
    for question in chat.questions:
        yield "answerable", question["question"]
    for other in chats:
        if other is not chat:
            renamed = dict(zip(_speakers(other), own, strict=False))
            for question in corpus.evenly([it["question"] for it in other.questions], FROM_EACH_OTHER_CHAT):
                with_own_names = re.sub(r"\w+", lambda word, renamed=renamed: renamed.get(word[0], word[0]), question)
                if not any(name in question for name in own):
                    yield "never stored", question
                if any(name in with_own_names for name in own):
                    yield "never stored, with a stored name", with_own_names


def _speakers(chat):
    return sorted({note["content"].partition(":")[0] for note in chat.notes})


def _ask(brain, question, wanted=None):
    reply = brain.say(question if question.endswith("?") else f"Anything about {question}?")
    if reply.kind in ("captured", "updated"):
        brain.say("undo")
    if reply.kind != "answered":
        return "wrong"
    if not reply.thoughts:
        return "nothing"
    if wanted and wanted not in [thought.seq_id for thought in reply.thoughts]:
        return "wrong"
    return "nearest" if reply.text.startswith(NOT_CLEARLY) else "answered"
