"""Keeping people's text from becoming Markdown, links or paths."""

import re
import unicodedata
from collections.abc import Callable

from third_brain.knowledge.reading import prose

_LONGEST_NAME = 60  # characters, and so at most 240 bytes
_UNFIT_FOR_NAMES = re.compile(r'[\x00-\x1f\x7f-\x9f\\/:*?"<>|#^\[\]`%$…]')
_DEVICE_NAME = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
# Code that starts with = is a query to the Dataview plugin.
_CODE_SPAN = re.compile(r"((?<![`\\])`(?!\s*\$?=)(?:(?!\[\[)[^`\n])+`(?!`))")
_MARKUP = re.compile(
    r"[\\`*\[\]<|~$^]|(?<!\w)_|_(?!\w)|#(?!\d+\b)|%(?=%)|=(?==)|&(?=#?\w+;)|^[>+=-]|(?<=^\d)[.)]", re.M
)
_REACHING_OUT = re.compile(r"(?<!\\)((?:\\\\)*)(\[(?=\[)|(?<=\[)\[|(?<=!)\[|<(?!https?://)|%(?=%))")
_WIKILINK = re.compile(r"!?\[\[([^\[\]|#^\n]{1,200})[^\[\]|\n]{0,200}(?:\|([^\[\]\n]{0,200}))?\]\]")
_RUNNABLE_FENCE = re.compile(r"(?<=[`~]{3})\s*(?:dataview\w*|query|tasks)\b")


def file_name(text: str) -> str:
    """A name that is safe on every file system and inside a wikilink."""
    plain = " ".join(_UNFIT_FOR_NAMES.sub(" ", unicodedata.normalize("NFC", text)).split())
    if len(plain) > _LONGEST_NAME:
        plain = plain[:_LONGEST_NAME].rsplit(" ", 1)[0]
    plain = plain.strip(". ")
    return f"_{plain}" if _DEVICE_NAME.match(plain) else plain or "Untitled"


def tag(topic: str) -> str:
    return re.sub(r"[^\w/-]+", "-", topic).strip("-/")


def link(path: str, label: str | None = None) -> str:
    shown = re.sub(r"[\[\]|<>`%$*\\]", "", label or "").split() or [path.rpartition("/")[2]]
    return f"[[{path}|{' '.join(shown)}]]"


def as_text(text: str) -> str:
    """Text that shows as it was typed. Only inline code keeps its formatting."""

    def escaped(part: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", part)

    with_code = _outside_code(text, escaped)
    return escaped(text) if _loads_something(with_code) else with_code


def as_document(text: str, path_of: Callable[[str], str | None]) -> str:
    """Markdown that keeps its formatting but loads nothing. A wikilink whose target has no path becomes plain words."""
    lines = re.split(r"\r\n|\r|\n", text)
    tokens = prose.markdown().parse(text)
    blocks = [token.map for token in tokens if token.type in ("fence", "code_block") and token.map]
    code = {number for start, end in blocks for number in range(start, end)}

    def tame(part: str) -> str:
        pieces = _WIKILINK.split(part)  # text, then target and label of each link in turn
        tamed = [_disarmed(pieces[0])]
        for name, label, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            path = path_of(name)
            tamed += [link(path, label or name) if path else as_text(label or name), _disarmed(after)]
        return "".join(tamed)

    tamed = "\n".join(
        _RUNNABLE_FENCE.sub("", line) if number in code else _outside_code(line, tame)
        for number, line in enumerate(lines)
    )
    return as_text(text) if _loads_something(tamed) else tamed


def _loads_something(markdown: str) -> bool:
    """What looks like code on its own line may not be, when a backtick on another pairs up with it."""
    if "<" not in markdown and "![" not in markdown:
        return False
    tokens = (it for block in prose.markdown().parse(markdown) for it in (block, *(block.children or ())))
    return any(token.type in ("html_block", "html_inline", "image") for token in tokens)


def _disarmed(text: str) -> str:
    return _REACHING_OUT.sub(r"\1\\\2", text)


def _outside_code(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if place % 2 else change(part) for place, part in enumerate(_CODE_SPAN.split(text)))
