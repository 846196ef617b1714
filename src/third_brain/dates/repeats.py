def repeat_text(rule: str) -> str:
    """A rule in words: "every other Tuesday"."""
    return rule
