"""How long importing, searching and capturing take as a brain grows."""

from collections import defaultdict
from statistics import median, quantiles

from benchmarks import corpus
from benchmarks.baselines import baselines
from benchmarks.bench import timed
from tests.support.homes import run_command
from third_brain import Brain

QUERIES = 200
WARMING = 100
FILTERED = 50
CAPTURES = 100
COMMANDS = 7
ADDED_TO_BASELINES = 200
FILTERS = {"10% Done": {"status": "Done"}, "3% Work": {"domain": "Work"}, "0.2% Review": {"status": "Review"}}


def run(bench):
    """Milliseconds, unless named otherwise, with the local embedder and embedding included.

    Import is the whole `import` command, indexes included; a kept brain shows the figures of the run that made it.
    Searches are 200 different questions, half from the chats and half from the routing set, after 100 others.
    A filtered search is complete when it returns ten hits, or all that the filter allows.
    The baselines' tables are filled in bulk with our vectors (mem0's without lemmas), and their import rates are
    taken on 200 more notes added to the full table. Commands are timed whole, with the database running.
    """
    asked = [question["question"] for chat in corpus.chats(bench.data) for question in chat.questions]
    count = (QUERIES + WARMING) // 2
    mixed = zip(corpus.evenly(asked, count), corpus.requests(bench.data, "ask", count), strict=False)
    queries = [query for pair in mixed for query in pair]
    to_dos = corpus.requests(bench.data, "capture", CAPTURES + COMMANDS)
    added = corpus.chats(bench.data)[0].notes[:ADDED_TO_BASELINES]
    others, tables = baselines(bench), defaultdict(dict)
    for size in bench.sizes:
        row = f"{size:,}"
        tables["import"][row] = bench.imported(size)
        with bench.scratch_home(size) as home:
            with Brain.open(home) as brain:
                tables["search"][row] = _spread([timed(brain.search, query)[1] for query in queries][WARMING:])
                tables["filtered_search"][row] = _filtered(brain, queries)
                tables["say_a_capture"][row] = _captures(brain, to_dos[COMMANDS:])
            tables["commands_in_seconds"][row] = _commands(home, queries, to_dos)
        for name, other in others.items():
            measured = other.measure(size, added, queries)
            tables["search"][row] |= _spread(measured["ms"][WARMING:], f"{name} ")
            tables["import"][row][f"{name} notes_a_second"] = measured["notes_a_second"]
    return dict(tables)


def _spread(times, prefix=""):
    return {f"{prefix}p50": median(times), f"{prefix}p95": quantiles(times, n=20)[-1]}


def _filtered(brain, queries):
    figures, complete = {}, []
    for name, where in FILTERS.items():
        expected = len(brain.thoughts(limit=10, **where))
        found, times = zip(*(timed(brain.search, query, **where) for query in queries[:FILTERED]), strict=True)
        figures |= _spread(times, f"{name} ")
        complete += [len(hits) == expected for hits in found]
    return figures | {"complete": f"{sum(complete)} of {len(complete)}"}


def _captures(brain, to_dos):
    brain.say("Warm up the reader")
    said = [timed(brain.say, text) for text in to_dos]
    times = [ms for reply, ms in said if reply.kind == "captured"]
    return _spread(times) | {"captures": len(times)}


def _commands(home, queries, to_dos):
    def seconds(*arguments):
        done, ms = timed(run_command, home, *arguments)
        done.check_returncode()
        return ms / 1000

    return {
        "list": median(seconds("list") for _ in range(COMMANDS)),
        "search": median(seconds("search", "--", query) for query in queries[:COMMANDS]),
        "say": median(seconds("say", "--", text) for text in to_dos[:COMMANDS]),
    }
