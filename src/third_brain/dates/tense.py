"""Whether a date is told of in the past: "met Dana on Monday" is not about the Monday to come."""

import re

from third_brain.dates.words import Phrase
from third_brain.language import verbs

# These say nothing of when: "she said Friday", "got the dentist on Friday", "held on Friday".
_UNDATED = frozenset("chose drew fed got held kept knew lent made said thought told".split())
_PAST = (verbs.PAST_TENSES - _UNDATED) | frozenset(
    """
    wasn't weren't didn't called phoned emailed texted talked visited happened arrived started finished ended
    died watched attended walked played stayed learned learnt noticed discussed tried missed failed crashed returned
    received signed submitted shipped launched joined passed picked dropped mentioned used
    """.split()
)
# Their past tense tells of something still to come: "we booked the hall on Friday".
_ARRANGING = frozenset(
    """
    booked scheduled rescheduled planned moved postponed pushed changed delayed agreed promised arranged invited
    confirmed reserved expected wanted needed need asked suggested proposed supposed
    """.split()
)
_AHEAD = frozenset(
    """
    will shall won't gonna due by until before deadline is are am it's that's i'm we're they're need needs must should
    can remind expires starts ends opens closes arrives leaves has wants works
    """.split()
)
_SUBJECTS = frozenset("i we he she they it just already finally".split())
_DETERMINERS = frozenset("the a an my our his her their your some".split())
_CLAUSE_END = re.compile(r" (?:[.!?;]|but|so|then|,(?! (?:on|at|in) $|.* and )(?= \w)) ")
_ACQUIRED = re.compile(r" (?:bought|found|ordered|won|received|signed up|registered|enrolled) ")
_REACH = 200


def is_told_in_the_past(date: Phrase) -> bool:
    """Judged by the last verb before the date in its clause, or else by the first one after it."""
    if date.before in ("for", "to"):
        return False
    tokens = date.words.tokens
    if date.before == "since" or tokens.endswith(("was due ", "was due on "), 0, date.start):
        return True
    before = _CLAUSE_END.split(tokens[max(0, date.start - _REACH) : date.start])[-1].split()
    if earlier := _tenses(before):
        return earlier[-1]
    after = _CLAUSE_END.split(tokens[date.end - 1 : date.end + _REACH])[0].split()
    is_opening = before in ([], ["on"], ["in"], ["at"])
    return date.after in ("was", "were", "went") or (is_opening and _tenses(after[:4])[:1] == [True])


def may_be_a_booking(date: Phrase) -> bool:
    """ "I found a flight on June 3": the date may be the thing's, not the deed's."""
    return "M" in date.tokens and bool(_ACQUIRED.search(date.words.tokens, max(0, date.start - _REACH), date.start))


def _tenses(words: list[str]) -> list[bool]:
    """For each word that shows a tense, whether it is the past."""
    tenses: list[bool] = []
    for place, word in enumerate(words):
        last, following = words[place - 1] if place else "", words[place + 1 : place + 2]
        is_infinitive = word == "to" and last in _ARRANGING | {"decided", "have", "got", "forgot", "going", "me", "us"}
        if word in _AHEAD or word in _ARRANGING or word.endswith("'ll") or is_infinitive:
            tenses.append(False)
        elif last in _DETERMINERS or (tenses and last in ("be", "is", "are", "get")) or following == ["off"]:
            continue
        elif _is_past(word, last) and not _is_aside(words, place):
            tenses.append(True)
    return tenses


def _is_past(word: str, last: str) -> bool:
    if word in ("used", "left", "lost", "signed", "missed", "failed", "finished", "found") and last not in _SUBJECTS:
        return last == "" and word != "used"  # "scan signed contract"
    return word in _PAST or (last in _SUBJECTS and word.endswith("ed") and not word.endswith("eed"))


def _is_aside(words: list[str], place: int) -> bool:
    """ "Return the drill I borrowed on Friday": the verb describes a thing, and the date is the errand's."""
    return place >= 3 and words[place - 1] in ("i", "we") and words[place - 2] not in ("and", ",", ":", "when")
