"""The grammar of what people say about themselves: "I live in Leeds", "I gave up the tram"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from third_brain.language import capitals, kinship, sentences, verbs
from third_brain.masking import mask_secrets
from third_brain.search.keywords import terms

LONGEST_FACT = 300
_REMEMBERED = 4096  # each new statement is compared with every known fact


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


_OFTEN = "always|usually|normally|generally|mostly|often|regularly|rarely|never"
_I = rf"(?:i|we)(?:'ve)? (?:(?:{_OFTEN}|now|also|still|really|just|currently|only|don't|do not|can't|cannot) )*"
_I_AM = r"(?:i'm|i am|we're|we are) (?:(?:now|not|also|still) )*"
_NAME = capitals.NAME
_A_KIND_OF = r"an? (?!bit\b|little\b|lot\b|few\b|mess\b|idiot\b|\w+ (?:late|behind|early)\b)"
_PRESENT_VERB = rf"(?!(?:\w+ed|mind|read|{'|'.join(sorted(verbs.PAST_TENSES))}|(?:was|were|did|had)n'?t)\b(?!'t))\w+\b"
_KIN = f"(?:{'|'.join(sorted(kinship.CLOSE_FAMILY))}|dog|cat)s?"
_ONLY_ONE = (
    "name|birthday|anniversary|address|employer|job|role|blood type|time ?zone|car|bank|(?:shoe|shirt) size"
    r"|boss|manager|doctor|gp|dentist|landlord|landlady|accountant|vet|favou?rite \w+"
)
_TRAVEL = r"(?:cycle|bike|walk|drive|ride|run|take|get|go|travel)\b.*\bto (?:work|the office)\b"
_STABLE = _any_of(
    rf"{_I}(?:live|work|commute|speak|own|prefer|teach|study|play|drive|eat|drink|smoke|wear|cycle|bike)\b",
    rf"{_I}(?:like|love|enjoy|hate|dislike|stand|use) (?!(?:it|that|this|the|how|what|your?)\b)",
    rf"{_I}(?:{_TRAVEL}|(?:moved|relocated) to {_NAME}|was born|grew up)",
    rf"{_I}have (?:(?:an?|two|three|four|\d) (?:\w+ )?(?:{_KIN}|allerg\w+)|asthma|diabetes|adhd|dyslexia|hay fever)\b",
    rf"(?:i|we) (?:{_OFTEN}) {_PRESENT_VERB}",
    rf"(?:i|we) {_PRESENT_VERB}.*\b(?:(?:every|each|most) \w+|on \w+days|(?:once|twice|times) a (?:day|week|month))\b",
    rf"{_I_AM}(?:{_A_KIND_OF}|allergic|vegetarian|vegan|pescatarian|\w+[- ]intolerant|diabetic|co?eliac)",
    rf"{_I_AM}(?:\w+-handed|married|single|retired|based in|\d+ years old|(?:from|learning|studying) {_NAME})",
    rf"(?:my|our) {_KIN}(?:,? {_NAME},?)? "
    rf"(?:(?:lives?|works?) |(?:is|are) (?:called|named|allergic|{_A_KIND_OF}|{_NAME}))",
    rf"(?:my|our) (?:{_KIN}'s (?:name|birthday)|favou?rite \w+) is ",
    rf"(?:my|our) (?:new )?(?:{_ONLY_ONE}) is (?:now )?(?:called |an? |on )?(?:{_NAME}|\d)",
)
_PASSING = re.compile(
    r"\b(?:today|tonight|tomorrow|yesterday|right now|at the moment|(?:this|next|last) (?:morning|afternoon|evening"
    r"|night|week|weekend|month|time|\w+day))\b|\b(?:i|we)(?: (?:still|really|also))?"
    r"(?: (?:need to|must|should|have to|ought|want to|promised|have an appointment)|'ve got to|'ll| will)\b",
    re.IGNORECASE,
)
_SECRET = re.compile(
    r"\b(?:pass(?:word|code|phrase)|pin|code|combination|(?:card|account|passport) number) (?:\w+ ){0,4}is\b", re.I
)
_DOUBTFUL = re.compile(r"\b(?:if|maybe|might|would|could|wish|guess|think|on \w+day)\b", re.IGNORECASE)
_ENDINGS = (
    r"(?:i|we)(?:'ve| have)? (?:just |finally )?"
    rf"(?:gave up|given up|quit|stopped(?= \w+ing)|sold|left(?= {_NAME}| my job))(?: on)? (?P<ended>.+)",
    r"(?:i'm|i am|we're|we are|i|we) no longer (?P<ended>.+)",
    r"(?:i|we)(?: don't| do not|'m not| am not|'re not) (?P<ended>.+) any ?more",
    r"(?:i|we) used to (?P<ended>.+)",
)
_SUBJECTS = {
    "commute": _any_of(rf"{_I}(?:commute|{_TRAVEL})"),
    "home": _any_of(rf"{_I}(?:live (?:in|at)|(?:moved|relocated) to)", rf"{_I_AM}based in"),
    "employer": _any_of(rf"{_I}work (?:at|for) {_NAME}", "my employer is"),
    "role": _any_of(rf"{_I}work as", "my (?:job|role) is"),
    "diet": _any_of(rf"{_I_AM}(?:a )?(?:vegetarian|vegan|pescatarian)"),
    "age": _any_of(rf"{_I_AM}\d+ years old"),
    "car": _any_of(rf"{_I}drive an? ", "my (?:new )?car is"),
    "form of address": _any_of("call me "),
    "length": _any_of(r"(?=.*\b(?:repl|answer|respon|be\b))\w.*\b(?:short|brief|concise|terse|long|detailed|thorough)"),
    "language": _any_of(rf"(?:always )?(?:reply|answer|respond|write|speak|talk)(?: to me)? in {_NAME}$"),
    "units": _any_of(r".*\buse (?:metric|imperial)"),
    "clock": _any_of(r".*\buse (?:the )?(?:12|24)[- ]hour"),
}
_MY_ONLY_ONE = _any_of(rf"(?:my|our) (?:new )?(?P<subject>{_ONLY_ONE}|{_KIN}'s (?:name|birthday)) is ")
_NEGATIVE = re.compile(r"\b(?:don't|do not|not|never|can't|cannot|hate|dislike|no longer)\b", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]{0,500}"|“[^”]{0,500}”|^>.*', re.MULTILINE)
_JOINT = re.compile(
    r"(?:[,;] (?:and |but |so )?| (?:and|but|so) | [-–—] )(?=(?:now )?(?:I|we|my|our)\b)", re.IGNORECASE
)
_OPENER = re.compile(r"^(?:(?:btw|fyi|by the way|also|actually|oh|and|now|these days|nowadays|please)\b[,: ]*)+", re.I)
_REMEMBER = re.compile(r"^(?:please )?(?:remember|keep in mind|bear in mind)(?: that|:|,)? (?=(?:i|my|we|our)\b)", re.I)
_IDLE_WORDS = "like love enjoy hate dislike stand really always usually never now still also don not cannot m am longer"
_IDLE_IN_ENDINGS = "take taking use using go going ride riding job"


@dataclass(frozen=True)
class Statement:
    text: str
    ends: str | None = None  # what it says is over: "the tram"

    def contradicts(self, fact: str) -> bool:
        """Whether this, said later, leaves the fact untrue."""
        if self.ends is not None:
            ended = gist(self.ends) - gist(_IDLE_IN_ENDINGS)
            return bool(ended) and ended <= gist(fact) and is_affirmative(fact) and _is_about_self(fact)
        if gist(self.text) == gist(fact):
            return is_affirmative(self.text) != is_affirmative(fact)
        if ended_by_fact := _ending(fact):
            return Statement(fact, ended_by_fact).contradicts(self.text)
        subject = _subject(self.text)
        return subject is not None and subject == _subject(fact) and is_affirmative(self.text) and is_affirmative(fact)


def statements_in(text: str) -> list[Statement]:
    """The clauses in which the writer states, or ends, something lasting about themselves."""
    said = sentences.split(_QUOTED.sub("", text.replace("’", "'")))
    stated = (it for it in said if "?" not in it and not _DOUBTFUL.search(it))
    clauses = [tidy(clause) for sentence in stated for clause in _JOINT.split(_REMEMBER.sub("", sentence))]
    lasting = (clause for clause in clauses if len(clause) <= LONGEST_FACT and not is_passing(clause))
    return [Statement(it, _ending(it)) for it in lasting if _ending(it) or _STABLE.match(it)]


def asked_to_remember(text: str) -> str | None:
    """What follows "Remember that", when it is about the writer."""
    words, count = _REMEMBER.subn("", " ".join(text.replace("’", "'").split()))
    return tidy(words) if count and not words.endswith("?") else None


def could_be_fact(told: str) -> bool:
    """Not when it opens with an errand, or holds a secret."""
    return not is_passing(_JOINT.split(told)[0]) and not is_secret(told)


def as_statement(text: str) -> Statement:
    return Statement(text, _ending(text))


def tidy(clause: str) -> str:
    words = _OPENER.sub("", " ".join(clause.split())).rstrip(".!,; ")
    return words[:1].upper() + words[1:]


def is_passing(text: str) -> bool:
    return bool(_PASSING.search(text))


def is_secret(text: str) -> bool:
    """Facts go with every prompt, so a password stays an ordinary note."""
    return bool(_SECRET.search(text)) or mask_secrets(text) != text


def is_affirmative(text: str) -> bool:
    return not _NEGATIVE.search(text) and _ending(text) is None


@lru_cache(_REMEMBERED)
def gist(text: str) -> frozenset[str]:
    """Its words, but for those that only say how much, or whether."""
    return frozenset(terms(text)) - set(terms(_IDLE_WORDS))


@lru_cache(_REMEMBERED)
def _ending(clause: str) -> str | None:
    found = (re.fullmatch(pattern, clause, re.IGNORECASE) for pattern in _ENDINGS)
    return next((match["ended"] for match in found if match), None)


def _is_about_self(fact: str) -> bool:
    """ "I quit smoking" says nothing of "My brother smokes"."""
    return not re.match(rf"(?:my|our) {_KIN}\b", fact, re.IGNORECASE)


@lru_cache(_REMEMBERED)
def _subject(text: str) -> str | None:
    """The question that it answers, if that has one answer at a time."""
    named = next((subject for subject, pattern in _SUBJECTS.items() if pattern.match(text)), None)
    found = _MY_ONLY_ONE.match(text)
    return named or (found["subject"].lower().replace("favourite", "favorite") if found else None)
