"""Finding the words in a thought that may be names. Which of them are is settled over all thoughts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from third_brain.knowledge.reading import lexicon
from third_brain.knowledge.reading.prose import Prose
from third_brain.knowledge.views import EntityKind
from third_brain.language import capitals, kinship
from third_brain.text import fold

CAPITAL = "capital"  # in the middle of a sentence
OPENING = "opening"  # a capital that may only be starting a sentence
LONGEST_NAME = 60
_MOST_MENTIONS = 60
_MOST_WORDS = 300
_LONGEST_RUN = 3

_WORD = re.compile(r"[^\W_](?:\w|[.'’](?=\w)|(?<=\w)(?:\+\+|#)(?!\w))*")
_NOT_PROSE = re.compile(r"`[^`]*`|\bhttps?://\S+|(?<!\S)[^\s@]+@\S+")
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)
_CUES = {
    EntityKind.PERSON: (
        r"\b(?:ask|asked|tell|told|call|called|ring|phone|text|email|emailed|meet|met|thank|invite|remind|ping"
        r"|(?:talk|talked|speak|spoke|chat|reply) (?:to|with)|(?:lunch|dinner|coffee|meeting|1:1) with"
        rf"|my (?:{'|'.join(sorted(kinship.CLOSE_FAMILY))}|friend|boss|colleague|neighbou?r))",
        r"(?:said|told|thinks|prefers|likes|loves|hates|asked|recommended|suggested|lives|owes|birthday|is allergic)\b",
    ),
    EntityKind.PLACE: (
        r"\b(?:(?:trips?|flights?|fly|flying|drive|driving|train|travel|ferry) (?:to|from)"
        r"|(?:lives?|living|holiday|vacation|hotel|weekend|staying|restaurant|flat|apartment|conference) in)",
        r"(?:airport|station|beach)\b",
    ),
    EntityKind.PROJECT: (r"\bproject", r"(?:project|launch|rollout|roadmap|kickoff|milestone|migration|deadline)\b"),
}
_BEFORE = {kind: re.compile(rf"{before} $", re.IGNORECASE) for kind, (before, _) in _CUES.items()}
_AFTER = {kind: re.compile(rf" {after}") for kind, (_, after) in _CUES.items()}


@dataclass(frozen=True)
class Mention:
    term: str
    spelling: str
    cue: str  # an EntityKind that the words around it suggest, CAPITAL or OPENING


def words(text: str) -> list[str]:
    return [_POSSESSIVE.sub("", word) for word in _WORD.findall(fold(text))]


def term(name: str) -> str:
    """A name as it is compared: "PostgreSQL's" and "postgres" are one."""
    plain = " ".join(words(name.replace("_", " ")))
    return lexicon.OTHER_SPELLINGS.get(plain, plain)


def telling_words(text: str) -> list[str]:
    """The words that say what a text is about, in order and once each."""
    every = map(_without_bare_possessive, words(text))
    kept = (word for word in every if word not in lexicon.EMPTY_WORDS and 1 < len(word) <= LONGEST_NAME)
    return list(dict.fromkeys(word for word in kept if not word[0].isdigit()))[:_MOST_WORDS]


def is_in(text: str, name: str, *, by_first_name: bool = True) -> bool:
    """Whether the text holds the name, or a person's first name."""
    wanted, found = term(name), [*map(_without_bare_possessive, words(text))]
    first = wanted.partition(" ")[0]
    others = {wanted, first} if by_first_name and first in lexicon.GIVEN_NAMES else {wanted}
    return f" {wanted} " in f" {' '.join(words(text))} " or any(
        lexicon.OTHER_SPELLINGS.get(it, it) in others for it in found
    )


def without_code(sentence: str) -> str:
    return _NOT_PROSE.sub("·", sentence)


def mentions(prose: Prose, topics: Sequence[str]) -> list[Mention]:
    found = [Mention(term(topic), topic, EntityKind.TOPIC) for topic in topics]
    for language in filter(None, map(lexicon.CODE_LANGUAGES.get, prose.languages)):
        found.append(Mention(language, lexicon.TECHNOLOGIES[language], EntityKind.TECHNOLOGY))
    for sentence in (prose.heading, *prose.sentences):
        found += _known_names(sentence)
        found += _capitalised(without_code(sentence), is_heading=sentence is prose.heading)
    return [it for it in dict.fromkeys(found) if 1 < len(it.term) <= LONGEST_NAME][:_MOST_MENTIONS]


def known_kind(name: str) -> EntityKind | None:
    first, _, rest = name.partition(" ")
    if name in lexicon.TECHNOLOGIES:
        return EntityKind.TECHNOLOGY
    if name in kinship.USED_AS_NAMES or first in lexicon.GIVEN_NAMES or (rest and first in lexicon.TITLES):
        return EntityKind.PERSON
    return EntityKind.PLACE if name in lexicon.places() else None


def _known_names(sentence: str) -> Iterator[Mention]:
    """Those that cannot be anything else count in any letter case. In code, only a command's name does."""
    commands = re.findall(r"`([a-z]+)[ `]", sentence)
    for word in words(without_code(sentence)) + commands:
        name = lexicon.OTHER_SPELLINGS.get(word, word)
        if name in lexicon.TECHNOLOGIES and word not in lexicon.ALSO_ORDINARY:
            yield Mention(name, lexicon.TECHNOLOGIES[name], EntityKind.TECHNOLOGY)
        elif (name := _without_bare_possessive(word)) in kinship.USED_AS_NAMES:
            yield Mention(name, name.title(), EntityKind.PERSON)
        elif word not in sentence:  # With a capital, it may be part of a longer name.
            continue
        elif name in lexicon.GIVEN_NAMES:
            yield Mention(name, name.title(), OPENING)
        elif name in lexicon.places() and name not in lexicon.ALSO_ORDINARY:
            yield Mention(name, name.title() if len(name) > 3 else name.upper(), EntityKind.PLACE)


def _without_bare_possessive(word: str) -> str:
    """On a phone, people type "mayas birthday"."""
    name = word.removesuffix("s")
    is_someone = name in kinship.USED_AS_NAMES or (name in lexicon.GIVEN_NAMES and name not in lexicon.ALSO_ORDINARY)
    return name if is_someone and word not in lexicon.GIVEN_NAMES else word


def _capitalised(sentence: str, *, is_heading: bool) -> Iterator[Mention]:
    found = list(_WORD.finditer(sentence))
    if is_heading or (len(found) > 3 and not any(word[0].islower() for word in found)):
        return  # In Title Case a capital says nothing.
    for run in _runs(sentence, found):
        is_opening = capitals.is_opening(sentence, run[0].start())
        if is_opening and len(run) > 1 and not known_kind(term(_spelling(sentence, run))):
            if known_kind(term(run[0][0])):
                yield Mention(term(run[0][0]), run[0][0], OPENING)
            run, is_opening = run[1:], False  # "Visit Lisbon"
        if len(run) <= _LONGEST_RUN and term(_spelling(sentence, run)) not in lexicon.TITLES:
            yield _mention(sentence, run, is_opening)


def _runs(sentence: str, found: Sequence[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Capitalised words that stand side by side."""
    run: list[re.Match[str]] = []
    for word in found:
        plain = "".join(words(word[0]))
        is_name = not word[0].islower() and word[0][0].isalpha() and word[0] != word[0].lower() and len(plain) > 1
        is_name = is_name and (plain not in lexicon.EMPTY_WORDS or plain in lexicon.ALSO_ORDINARY or plain == "new")
        if run and not (is_name and _continues(sentence, run[-1], word)):
            yield run
            run = []
        if is_name:
            run.append(word)
    if run:
        yield run


def _continues(sentence: str, last: re.Match[str], word: re.Match[str]) -> bool:
    gap = sentence[last.end() : word.start()]
    return (gap in (" ", "-") and not _POSSESSIVE.search(last[0])) or (gap == ". " and fold(last[0]) in lexicon.TITLES)


def _spelling(sentence: str, run: Sequence[re.Match[str]]) -> str:
    return _POSSESSIVE.sub("", sentence[run[0].start() : run[-1].end()])


def _mention(sentence: str, run: Sequence[re.Match[str]], is_opening: bool) -> Mention:
    spelling, start, end = _spelling(sentence, run), run[0].start(), run[-1].end()
    name = term(spelling)
    if is_opening and name in lexicon.ALSO_ORDINARY and not _AFTER[EntityKind.PERSON].match(sentence, end):
        return Mention(name, spelling, OPENING)
    if is_opening and known_kind(name):
        return Mention(name, spelling, CAPITAL)
    for kind in [EntityKind.PERSON] if is_opening else _CUES:
        if _BEFORE[kind].search(sentence, max(start - 30, 0), start) or _AFTER[kind].match(sentence, end):
            return Mention(name, spelling, kind)
    return Mention(name, spelling, OPENING if is_opening else CAPITAL)
