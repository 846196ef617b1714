"""Putting back the apostrophes that people leave out, so that each grammar need know one spelling."""

import re

_BEFORE_AN_APOSTROPHE = re.compile(
    r"\b(?:(?:do|does|did|is|was|were|has|have|had|could|should|would|ca)n(?=t\b)"
    r"|(?:that|there|what|when|where|who|how)(?=s\b)|(?-i:[iI](?=(?:m|ve)\b))"
    # "Its" and "were" are words too.
    r"|it(?=s\b(?! (?:due )?(?:date|deadline|time|status|domain|type|category)\b))"
    r"|we(?=re (?:out of|low on|running)\b))",
    re.IGNORECASE,
)


def with_apostrophes(text: str) -> str:
    """For reading only: what is saved stays as it was written."""
    return _BEFORE_AN_APOSTROPHE.sub(r"\g<0>'", text.replace("’", "'"))
