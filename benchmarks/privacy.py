"""What reaches the Work address with no keys."""

from pathlib import Path
from statistics import fmean

from benchmarks.understanding import sections


def run(bench):
    """Model-written messages are said to one brain, each in a chat of its own.

    One reaches work when any thought that it made is cleared for work. Nothing is confirmed by the owner.
    """
    reached = {}
    with bench.scratch_brain() as brain:
        for kind, texts in sections(Path(__file__).parent / "scenes" / "blind" / "privacy.txt").items():
            replies = (brain.say(text, chat=f"{kind} {number}") for number, text in enumerate(texts))
            reached[kind] = [
                it.kind == "captured" and any(t.is_cleared_for_work for t in it.thoughts) for it in replies
            ]
    return {kind: {"messages": len(own), "reach_work": sum(own), "share": fmean(own)} for kind, own in reached.items()}
