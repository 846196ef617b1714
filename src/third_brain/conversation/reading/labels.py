"""Type and domain: what the message says outright, then the odds as the owner's corrections have swayed them."""

import re
from collections.abc import Collection, Mapping, Sequence

from third_brain.conversation.reading import verbs
from third_brain.conversation.reading.lessons import STRONG
from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.conversation.reading.wording import has_word_of, without_courtesy
from third_brain.dates import asks_for_reminder
from third_brain.text import fold
from third_brain.thought import ACTIONABLE, HOME, WORK, Type

# In log odds.
_OUTRIGHT = 14.0
_SUREST = 4.0
_PLAINLY = 1.5
_TASKS_ARE_COMMONEST = 0.5
_WORK_NEEDS = 0.3  # when unsure, Home
_HABIT = r"(?:i|we) (?:usually|always|never|often|(?!need|have|must|should|got|want|will)\w+ (?:\S+ ){0,3}every)\b"
_TIP = r"(?:book|film|movie|podcast|restaurant|tv) rec(?:ommendation)?s?"
_TYPE_OPENINGS = {
    Type.IDEA: re.compile(
        r"(?:[\w-]+ ){0,2}idea\s*(?:[:,-]|for\b)|idea\b|(?:i (?:have|had) an|another) idea|what if\b"
    ),
    Type.NOTE: re.compile(rf"(?:note|fyi|til|quote|decision)\s*[:,-]|(?:fyi|til|{_TIP})\b|https?://\S+$|{_HABIT}"),
    Type.TASK: re.compile(r"task\s*:"),
    Type.PROJECT: re.compile(r"(?:new )?project(?: \w+)?\s*:"),
    Type.ADMIN: re.compile(r"admin\s*:"),
}
_TO_DO = re.compile(
    r"to-?do\b|(?:shopping|groceries)(?: list)?:|(?:i|we) (?:need|owe|have to)\b(?! an? (?:way|better))"
    r"|(?:don'?t forget|remember) to\b"
    r"|(?:we'?re|i'?m|we are) (?:out of|low on) (?!office|town|the )"
)
_REPORT = re.compile(
    r"(?:(?:i|we) )?(?P<verb>\w+) (?:the|my|our) (?!.*\b(?:to|need|needs|must|should|but|remind|due|by)\b)[^,.;:]+\.?"
)
_OFF_DUTY = re.compile(r"\b(?:after|before|way (?:to|from)|home from) work\b")
_LEAVES_SOMETHING_TO_DO = frozenset(("booked", "scheduled", "moved", "rescheduled", "promised", "started"))
_PRIVATE_TOPICS = frozenset(("family", "school", "nature"))


def choose_type(text: str, odds: Mapping[str, float], sway: Mapping[str, float], *, holds_a_to_do: bool) -> str:
    words = without_courtesy(with_apostrophes(text))
    is_named = any(opening.match(words) for opening in _TYPE_OPENINGS.values())
    is_reminder = words.startswith(("remind", "set ")) and asks_for_reminder(text)
    is_to_do = is_reminder or bool(_TO_DO.match(words)) or (holds_a_to_do and not is_named)
    is_report = _is_report(words)
    odds = _open_to_correction(odds)

    def score(kind: Type) -> float:
        is_said = bool(_TYPE_OPENINGS[kind].match(words)) or (is_to_do and kind in ACTIONABLE)
        is_said = is_said or (is_report and kind == Type.NOTE)
        return odds[kind] + sway.get(kind, 0) + _OUTRIGHT * is_said + _TASKS_ARE_COMMONEST * (kind == Type.TASK)

    return max(Type, key=score).value


def named_domain(text: str, domains: Collection[str]) -> str | None:
    """One that the message names as such: "Work: ...", "... #work", "... for work"."""
    plain = fold(text)
    for domain in domains:
        name = re.escape(fold(domain))
        if re.search(rf"^{name}(?: \w+)?\s*:|(?<!\S)#{name}\b|\({name}\)|\bfor {name}\W*$", plain):
            return domain
    return None


def choose_domain(
    text: str, kind: str, odds: Mapping[str, float], sway: Mapping[str, float], broad_topics: Sequence[str]
) -> tuple[str, bool]:
    """The likeliest of the domains in `odds`, and whether it is so plain that no keyword should overrule it."""
    scores = _open_to_correction({**odds, WORK: odds[WORK] - _WORK_NEEDS})
    # Shop talk alone may be a hobby's, and a wrong Work label reaches an employer.
    if kind == Type.IDEA and not has_word_of("workplace", text):
        scores[WORK] = min(scores[WORK], scores[HOME] - 1)
    if _OFF_DUTY.search(fold(text)):
        scores[WORK] = min(scores[WORK], scores[HOME] - 1)
    domain = max(scores, key=lambda name: scores[name] + sway.get(name, 0))
    is_private = any(heading.partition(",")[0] in _PRIVATE_TOPICS for heading in broad_topics)
    is_plainly_home = domain == HOME and is_private and scores[HOME] - scores[WORK] > _PLAINLY
    return domain, is_plainly_home or sway.get(domain, 0) >= STRONG


def _is_report(words: str) -> bool:
    """ "Renewed the insurance" is done with, however much it sounds like paperwork."""
    found = _REPORT.fullmatch(words)
    return bool(found and verbs.is_past(found["verb"]) and found["verb"] not in _LEAVES_SOMETHING_TO_DO)


def _open_to_correction(odds: Mapping[str, float]) -> dict[str, float]:
    """The starting examples know nothing of this owner, so no label is ruled out beyond a few lessons' reach."""
    least = max(odds.values()) - _SUREST
    return {label: max(value, least) for label, value in odds.items()}
