"""How much of each question's evidence is among the first ten hits."""

import json
from statistics import mean

from benchmarks import corpus
from benchmarks.baselines import baselines

FITTED = ("chat-1", "chat-2", "chat-3")  # the ranking's weights were chosen on these


def run(bench):
    """recall@10, averaged over questions. Each chat is imported into a fresh brain and asked through `search`.

    The baselines get only each note's text, so Third Brain is also measured without threads and dates.
    The ranking's weights were chosen on chats 1 to 3. `unfitted` is the questions of all the others.
    """
    return measure(bench, size=0)


def measure(bench, size):
    others, recalls = baselines(bench), {}
    for chat in corpus.chats(bench.data):
        queries = [question["question"] for question in chat.questions]
        found = {
            "Third Brain": _found(bench, size, chat.path, queries),
            "Third Brain, text only": _found(bench, size, _text_only(chat, bench.work), queries),
        }
        found |= {name: other.measure(size, chat.notes, queries)["found"] for name, other in others.items()}
        for name, hits in found.items():
            recalls.setdefault(name, {})[chat.name] = list(map(_recall, chat.questions, hits))
    return {name: _means(by_chat) for name, by_chat in recalls.items()}


def _found(bench, size, notes, queries):
    with bench.scratch_brain(size) as brain:
        brain.exchange.import_paths([notes])
        return [[thought.source_id for thought in brain.search(query)] for query in queries]


def _text_only(chat, folder):
    """A file of the chat's notes, without their threads and dates."""
    path = folder / f"{chat.name}.text-only.jsonl"
    notes = ({"source_id": note["source_id"], "content": note["content"]} for note in chat.notes)
    path.write_text("".join(json.dumps(note) + "\n" for note in notes))
    return path


def _recall(question, hits):
    evidence = set(question["evidence"])
    return len(evidence.intersection(hits)) / len(evidence)


def _means(by_chat):
    groups = {
        "all": [it for own in by_chat.values() for it in own],
        "fitted": [it for chat, own in by_chat.items() if chat in FITTED for it in own],
        "unfitted": [it for chat, own in by_chat.items() if chat not in FITTED for it in own],
    }
    return {name: mean(recalls) for name, recalls in (groups | by_chat).items() if recalls}
