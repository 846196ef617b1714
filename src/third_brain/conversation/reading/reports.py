"""The grammar of reports: "I bought the milk", "tickets printed", "the garage is clean", "did it"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from third_brain.conversation.reading import verbs
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.references import is_reference
from third_brain.conversation.reading.wording import has_word_of
from third_brain.thought import Status

_JUST_NOW = r"(?: (?:today|yesterday|earlier|this (?:morning|afternoon|evening)|last night|just now))?"
_VERB_FIRST = re.compile(
    r"(?P<who>(?:i|we)(?:'ve| have)? )?(?:(?:just|already|finally) )*(?P<verb>[a-z]+) (?:(?:up|off|out) )?"
    rf"(?P<target>.+?){_JUST_NOW}",
    re.IGNORECASE,
)
_THING = (
    r"(?!(?:i|we|get|have|need|want|keep|make|check|ensure)\b|[^,.]*\b(?:be|being|if|when|once|whether)\b)"
    r"(?!\w+ (?:the|an?|my|our|some) )"  # "leave the door unlocked" is an order
    r"(?![^,.]*(?:\b(?:not|never|half|nearly|almost)|n't)\b)"
    r"(?P<target>[^\s,.]+(?: [^\s,.]+){0,3}?)"
)
_IS = r"(?: (?:is|are|was|were|has been|have been|all)|'s(?: been)?)"
# What follows the verb stays in the target, so that a report with more to say is saved and not swallowed.
_MORE = r"(?P<more>(?: (?:to|with|for)|[,.!;]| -) .+)?"
_VERB_LAST = re.compile(rf"{_THING}(?P<passive>{_IS})? (?P<verb>[a-z]+)(?: (?:up|off|out))?{_MORE}", re.IGNORECASE)
_OUTCOMES = {
    re.compile(rf"{_THING}{pattern}", re.IGNORECASE): verb
    for pattern, verb in {
        rf"{_IS}(?: all)? (?:clean|tidy){_MORE}": "clean",
        rf"{_IS}(?: all)? in{_MORE}": "submit",
        rf"{_IS} off{_MORE}": verbs.CALL_OFF,
        rf"(?:{_IS}| got)? (?:called off|cancell?ed){_MORE}": "cancelled",
        r" went(?P<more> (?:(?:really|pretty|very) )?(?:well|fine|ok|okay|great|badly)\b.*)": "do",
        rf"(?:{_IS})? (?:done|finished|sorted)(?P<more>(?:[,.!;]| -) .+)": "do",
    }.items()
}
_CANNOT_GO = re.compile(r"(?:i |we )?(?:can't|cannot|won't) (?:make|go to|come to) (?P<target>.+)", re.IGNORECASE)
_CALLING_OFF = ("cancelled", "canceled", verbs.CALL_OFF)


def reports(words: str) -> Iterator[Edit]:
    """Each way to read the words as telling that something was done or called off."""
    found = _VERB_FIRST.fullmatch(words)
    verb = found and verbs.plain_form(found["verb"])
    # With no "I", a verb such as "put" or "read" is an order.
    if found and verb and (found["who"] or verbs.is_past(found["verb"])):
        yield _report(found["target"], verb)
    if found := _CANNOT_GO.fullmatch(words):
        yield _report(found["target"], verbs.CALL_OFF)
    for pattern, outcome in _OUTCOMES.items():
        if found := pattern.fullmatch(words):
            yield _report(found["target"] + (found["more"] or ""), outcome)
    found = _VERB_LAST.fullmatch(words)
    if found and verbs.is_past(found["verb"]):
        report = _report(found["target"] + (found["more"] or ""), verbs.plain_form(found["verb"]))
        yield replace(report, may_name_the_doer=not found["passive"] and not re.match(" to ", found["more"] or ""))


def tells_of_doing(words: str) -> bool:
    """ "Did the dishes" tells, where "did the plumber call" asks."""
    found = re.fullmatch(r"did (it|that|(?:the|my) (?:\w+ )?\w+)", words)
    if found is None or is_reference(found[1]):
        return found is not None
    return len(found[1].split()) == 2 or not _is_verb(words.split()[-1])


def _is_verb(word: str) -> bool:
    return word in verbs.HAPPENING or has_word_of("action", word)


def _report(target: str, verb: str | None) -> Edit:
    status = Status.CANCELLED if verb in _CALLING_OFF else Status.DONE
    return Edit(target=target, status=status.value, is_statement=True, verb=verb)
