"""The words of a text, as the index stores them."""

import re

import Stemmer

from third_brain.text import fold

STOP_WORDS = frozenset(
    """
    a about all also am an and any are as at be been but by can could did do does for from had has have he her
    him his how i if in into is it its me my of on or our s she should so some t than that the their them then
    there these they this those to up us was we were what when where which who why will with would you your
    """.split()
)


def terms(text: str) -> list[str]:
    """Folded stems in order, without stop words."""
    words = [word for word in re.findall(r"\w+", fold(text)) if word not in STOP_WORDS]
    return list(Stemmer.Stemmer("english").stemWords(words))
