"""Keeping a model's remarks to the items that it was shown."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from third_brain.language import sentences
from third_brain.masking import mask_secrets
from third_brain.routines.digest import Group

_LINK = re.compile(r"://|www\.")
_LONGEST = 500


def listing(groups: Iterable[Group]) -> dict[str, Any]:
    """Groups as JSON values for a prompt."""
    return {
        group.title: [{"number": f"#{line.number}", "text": line.words, "note": line.note} for line in group.lines]
        for group in groups
    }


def grounded(text: str, shown: Collection[int], *, must_cite: bool) -> str:
    """The first few sentences that cite only what was shown, and hold no link."""
    kept = ""
    for sentence in sentences.split(mask_secrets(text)):
        numbers = set(cited(sentence))
        fits = len(kept) + len(sentence) < _LONGEST
        if fits and numbers <= set(shown) and (numbers or not must_cite) and not _LINK.search(sentence):
            kept += f" {sentence}"
    return kept.strip()


def cited(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"#(\d{1,18})", text)]
