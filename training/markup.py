"""Reads the files in examples/, whose README has the format. As a command, it checks the files that it is given."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from third_brain.understanding.trained.tags import ACTS, FLAGS

_CLAUSE = re.compile(r"\[([^|\[\]]+)\| ?([^|\[\]]*)\]")
_TARGET = re.compile(r'@([\w-]+)(?:="([^"]+)")?')
_ENTRY = re.compile(r"@([\w-]+) (done )?(.+)")
_PROMPT = re.compile(r"\((reminder|offer) @([\w-]+)\)")

Range = tuple[int, int]


@dataclass
class Clause:
    act: str
    flags: set[str]
    targets: dict[str, list[str]]  # each key with the words quoted from its entry
    extent: Range
    spans: list[tuple[str, Range]]


@dataclass
class Message:
    text: str
    clauses: list[Clause]
    line: str
    before: "Message | None" = None
    prompt: tuple[str, str] | None = None  # "reminder" or "offer", and its key
    is_done: bool = False


@dataclass
class Person:
    description: str
    brief: str
    names: list[str] = field(default_factory=list)
    notebook: dict[str, Message] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)


def read(path: Path) -> tuple[list[Person], list[str]]:
    """The people in a file, and what is wrong with each line that was left out."""
    people: list[Person] = []
    faults = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        try:
            if line.startswith("=="):
                people.append(Person(line.strip("= "), path.name.partition("-")[0]))
            elif line.strip():
                _add(people[-1], line.strip())
        except (ValueError, IndexError) as error:
            faults.append(f"{path.name}:{number}: {error}")
    return people, faults


def _add(person: Person, line: str) -> None:
    if line.startswith("names:"):
        person.names += filter(None, map(str.strip, line.removeprefix("names:").split(",")))
    elif entry := _ENTRY.fullmatch(line):
        message = _message(entry[3], person.notebook)
        message.is_done = bool(entry[2])
        person.notebook[entry[1]] = message
    else:
        *earlier, said = map(str.strip, line.split(">>"))
        prompt = _PROMPT.fullmatch(earlier[-1]) if earlier else None
        if prompt and prompt[2] not in person.notebook:
            raise ValueError(f"no entry @{prompt[2]}")
        before = _message(earlier[-1], person.notebook) if earlier and not prompt else None
        message = _message(said, person.notebook | ({"last": before} if before else {}))
        message.before, message.prompt = before, (prompt[1], prompt[2]) if prompt else None
        person.messages.append(message)


def _message(line: str, notebook: dict[str, Message]) -> Message:
    text, clauses, position = "", [], 0
    marked = line.replace("\\n", "\n")
    for found in _CLAUSE.finditer(marked):
        text += marked[position : found.start()]
        words, spans = _spans(found[2].strip(), len(text))
        clauses.append(Clause(*_head(found[1], notebook), (len(text), len(text) + len(words)), spans))
        text, position = text + words, found.end()
    text += marked[position:]
    if not clauses or re.search(r"[\[\]{}|]", text) or any(start == end for start, end in (c.extent for c in clauses)):
        raise ValueError("the brackets are not as the format has them")
    return Message(text, clauses, line)


def _head(head: str, notebook: dict[str, Message]) -> tuple[str, set[str], dict[str, list[str]]]:
    act, *flags = _TARGET.sub("", head).split()
    if act not in ACTS or set(flags) - set(FLAGS):
        raise ValueError(f"unknown act or flag in {head!r}")
    targets: dict[str, list[str]] = {}
    for key, quoted in _TARGET.findall(head):
        if key not in notebook:
            raise ValueError(f"no entry @{key}")
        if quoted.lower() not in notebook[key].text.lower():
            raise ValueError(f"@{key} does not say {quoted!r}")
        targets.setdefault(key, []).extend([quoted] if quoted else [])
    return act, set(flags), targets


def _spans(marked: str, offset: int) -> tuple[str, list[tuple[str, Range]]]:
    words, spans, opened = "", [], []
    for piece in re.split(r"(\{[tdrwilvqx] |\})", marked):
        if piece == "}":
            if not opened:
                raise ValueError("a } closes nothing")
            role, start = opened.pop()
            spans.append((role, (start, offset + len(words))))
        elif len(piece) == 3 and piece.startswith("{"):
            opened.append((piece[1], offset + len(words)))
        else:
            words += piece
    if opened:
        raise ValueError("a span is not closed")
    return words, spans


if __name__ == "__main__":
    for name in sys.argv[1:]:
        people, faults = read(Path(name))
        print(*faults, f"{name}: {sum(len(it.notebook) + len(it.messages) for it in people)} examples", sep="\n")
