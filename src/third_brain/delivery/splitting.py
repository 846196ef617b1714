"""Cutting a long text into messages."""

from collections.abc import Iterator

LONGEST_MESSAGE = 4096  # in UTF-16 units


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split_text(text: str, longest: int = LONGEST_MESSAGE) -> Iterator[str]:
    """Parts that fit and join to the whole, cut after a line or else a word where one is near."""
    start = 0
    while start < len(text):
        units = text[start : start + longest].encode("utf-16-le", "surrogatepass")[: 2 * longest]
        part = text[start : start + max(len(units.decode("utf-16-le", "ignore")), 1)]
        if start + len(part) < len(text):
            cuts = (part.rfind(separator, len(part) // 2) + 1 for separator in ("\n", " "))
            part = part[: next(filter(None, cuts), len(part))]
        yield part
        start += len(part)
