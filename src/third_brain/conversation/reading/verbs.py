"""Verbs in reports of something done: "I bought the milk"."""

import re

from third_brain.search.keywords import terms

_IRREGULAR = dict(
    pair.split(">")
    for pair in """
    ate>eat began>begin bought>buy brought>bring built>build caught>catch chose>choose cut>cut did>do done>do
    drew>draw drove>drive dug>dig fed>feed found>find froze>freeze gave>give given>give got>get had>have
    held>hold hung>hang laid>lay left>leave lent>lend made>make met>meet paid>pay put>put ran>run rang>ring
    read>read rewrote>rewrite saw>see seen>see sent>send set>set shut>shut sold>sell spoke>speak spoken>speak
    swam>swim swept>sweep taken>take taught>teach threw>throw thrown>throw told>tell took>take went>go
    withdrew>withdraw written>write wrote>write
    """.split()
)
_REGULAR_PAST = re.compile(r"\w*[aeiouy]\w*(?<!e)ed")  # not "bed", "shed" or "need"
# Verbs that say only that something was dealt with, whatever the task's own verb.
_GENERAL = frozenset(terms("finish complete handle sort"))
CALL_OFF = "call off"  # only an event can be
CONCLUDING = frozenset({"submit", "pay", "fix"})  # they may end a task that had another verb
CONTACTING = frozenset({"call", "text", "reply", "visited", "asked", "invited", "contacted"})
HAPPENING = frozenset("arrive come go happen pass reply say win work".split())
_ALIKE = (
    {"buy", "get", "pick", "grab", "order", "purchase", "collect", "fetch"},
    {"call", "ring", "phone", "speak", "talk"},
    {"send", "email", "mail", "post", "submit", "file", "hand"},
    {"pay", "settle", "transfer"},
    {"fix", "repair", "mend", "replace"},
    {"text", "message"},
    {"book", "schedule", "reserve", "arrange", "appointment"},
    {"clean", "wash", "tidy"},
    {"reply", "answer", "respond", "email"},
    {"return", "bring", "give", "take"},
)


def plain_form(word: str) -> str | None:
    """ "buy" for "bought"; a regular past tense as it is, since its stem is the same; None for other words."""
    word = word.lower()
    return _IRREGULAR.get(word) or (word if _REGULAR_PAST.fullmatch(word) else None)


def is_past(word: str) -> bool:
    """Plainly so: "put" and "read" may as well be orders."""
    plain = plain_form(word)
    return plain is not None and (plain.endswith("ed") or plain != word.lower())


def is_errand(verb: str) -> bool:
    """One of the everyday ones, such as "buy" or "ring"."""
    return any(verb in group for group in _ALIKE)


def is_general(verb: str) -> bool:
    return verb == "do" or not _GENERAL.isdisjoint(terms(verb))


def alike(verb: str) -> set[str]:
    """The verb, and others that people use for the same errand."""
    stem = terms(verb)
    return {verb}.union(*(group for group in _ALIKE if any(terms(word) == stem for word in group)))
