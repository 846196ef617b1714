"""Prints the messages whose act the model firmly disputes, without their labels, for a second reader to label.

python -m training.doubts FILE...
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from third_brain.understanding.trained import odds, tags
from third_brain.understanding.trained.network import Network
from training import cases, markup

_DISPUTED = 0.03  # the model's odds for the label


def doubts(file: Path, network: Network) -> Iterator[tuple[markup.Person, markup.Message, str]]:
    """Each with the act that the model prefers."""
    for person in markup.read(file)[0]:
        for message in (it for it in person.messages if not (it.before or it.prompt or it.clauses[1:])):
            [wanted] = message.clauses
            rows = [cases.row_of(person.notebook[key]) for key in list(wanted.targets)[:2]]
            for clause in network.read(message.text, rows, is_whole=True):
                kin = (act for act in tags.ACTS if odds.are_kin(act, wanted.act))
                if sum(map(clause.odds.__getitem__, kin)) < _DISPUTED:
                    yield person, message, clause.act


if __name__ == "__main__":
    shipped = Network()
    for name in sys.argv[1:]:
        for person, message, _ in doubts(Path(name), shipped):
            print(f"{name} == {person.description}\n    {message.text!r}")
