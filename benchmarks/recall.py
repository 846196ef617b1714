"""How much of each question's evidence is among the first ten hits."""

from statistics import mean

from benchmarks import corpus
from benchmarks.baselines import baselines


def run(bench):
    """recall@10, averaged over questions. Each chat is imported into a fresh brain and asked through `search`.

    The ranking's weights were fitted on the first three chats. The others were only watched while doing so.
    """
    return measure(bench, size=0)


def measure(bench, size):
    others, recalls = baselines(bench), {}
    for chat in corpus.chats(bench.data):
        queries = [question["question"] for question in chat.questions]
        with bench.scratch_brain(size) as brain:
            brain.exchange.import_paths([chat.path])
            found = {"Third Brain": [[thought.source_id for thought in brain.search(query)] for query in queries]}
        found |= {name: other.measure(size, chat.notes, queries)["found"] for name, other in others.items()}
        for name, hits in found.items():
            recalls.setdefault(name, {})[chat.name] = list(map(_recall, chat.questions, hits))
    return {
        name: {"all": mean(it for own in by_chat.values() for it in own)}
        | {chat: mean(own) for chat, own in by_chat.items()}
        for name, by_chat in recalls.items()
    }


def _recall(question, hits):
    evidence = set(question["evidence"])
    return len(evidence.intersection(hits)) / len(evidence)
