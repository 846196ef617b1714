"""A thought's title and sentences, without its markup and code blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from third_brain.language import sentences
from third_brain.masking import mask_secrets
from third_brain.text import excerpt, fold
from third_brain.thought import Origin, Thought

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST_READ = 100_000
_LONGEST_TITLE = 90
_LONGEST_LINK = 200
_WIKILINK = re.compile(r"!?\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]")
_DECISION = re.compile(
    r"""
      ^(?:decision|decided|agreed)\b
    | \b(?:I|we|they|team)(?:['’]ve|\ have|\ had|\ has)?(?:\ (?:finally|just|all|also|both))?
      \ (?:decided|chose|chosen|agreed|settled\ on|opted|went\ with|switched\ (?:to|from))\b
    | \b(?:I['’]m|I\ am|we['’]re|we\ are|we['’]ll|we\ will|let['’]s)\ (?:go|stick)(?:ing)?\ with\b
    | \b(?:the|my|our)\ decision\ (?:is|was)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COMMAND = re.compile(r"[$❯] ([^`\n\\]{1,80})\n|([^`\n]{1,80})\n\Z")
_SUPPOSING = re.compile(r"\b(?:if|whether|unless|once|when|suppose|imagine|say|because)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Prose:
    heading: str  # "" for most thoughts
    sentences: list[str]  # code within them keeps its backticks
    languages: list[str]  # of its code blocks
    is_said: bool = False

    @property
    def title(self) -> str:
        """It names files and goes to models, so it holds no secret."""
        return excerpt(mask_secrets(self.heading or next(iter(self.sentences), "")), _LONGEST_TITLE)

    @property
    def decision(self) -> str | None:
        """In a document, a choice made halfway through a sentence or about some code is only part of its story."""
        stated = (it for it in self.sentences if self.is_said or (_DECISION.match(it) and "`" not in it))
        return next(filter(is_decision, stated), None)


def read(thought: Thought) -> Prose:
    """What was said is plain text. Anything else may be Markdown."""
    text = thought.content[:LONGEST_READ]
    if thought.origin == Origin.SAID:
        return Prose("", [it for line in text.splitlines() for it in _unwrapped(line)], [], is_said=True)
    tokens = markdown().parse(_WIKILINK.sub(r"\1", text))
    blocks = _blocks(tokens)
    has_heading = bool(blocks) and (blocks[0][0] == "heading_open" or _is_bare_title(blocks[0][1], text))
    heading = blocks.pop(0)[1] if has_heading else ""
    body = [sentence for kind, block in blocks if kind != "heading_open" for sentence in _unwrapped(block)]
    languages = [token.info.split()[0] for token in tokens if token.type == "fence" and token.info.strip()]
    return Prose(heading, body if body or heading else [excerpt(text)], languages)


def link_name(title: str) -> str:
    """A title as wikilinks are compared with it."""
    return fold(title.strip())[:_LONGEST_LINK]


def is_decision(sentence: str) -> bool:
    found = _DECISION.search(sentence)
    return found is not None and not sentence.endswith("?") and not _SUPPOSING.search(sentence, 0, found.start())


@cache
def markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("table")


def _unwrapped(paragraph: str) -> list[str]:
    return sentences.split(" ".join(paragraph.split()))


def _blocks(tokens: Sequence["Token"]) -> list[tuple[str, str]]:
    """The kind and text of each. A short command that a paragraph leads up to becomes its end."""
    blocks = []
    for at, token in enumerate(tokens):
        if token.type == "inline":
            blocks.append((tokens[at - 1].type, "".join(_words(token)).strip()))
        elif (
            token.type == "fence"
            and blocks
            and blocks[-1][1].endswith(":")
            and (found := _COMMAND.match(token.content))
        ):
            blocks[-1] = (blocks[-1][0], f"{blocks[-1][1]} `{found[1] or found[2]}`.")
    return blocks


def _is_bare_title(block: str, text: str) -> bool:
    """Importers put a file's name on a line of its own above its text."""
    return len(block) <= _LONGEST_TITLE and text.startswith(f"{block}\n\n") and not block.endswith((".", "?", "!", ":"))


def _words(inline: "Token") -> Iterator[str]:
    for token in inline.children or ():
        if token.type == "text":
            yield token.content
        elif token.type == "code_inline":
            yield f"`{token.content}`"
        elif token.type in ("softbreak", "hardbreak"):
            yield " "
