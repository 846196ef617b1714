"""A clause as a new thought: the model's labels, as the owner's corrections, keywords and names sway them."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from third_brain.capture.draft import Draft
from third_brain.capture.metadata import keywords_in
from third_brain.core import Core
from third_brain.errors import ModelUnavailable
from third_brain.search.keywords import terms
from third_brain.store import lessons
from third_brain.thought import HOME, SHOPPING, WORK, Type
from third_brain.understanding.situation import LONGEST_READ
from third_brain.understanding.trained import odds
from third_brain.understanding.trained.lessons import LONGEST_TAUGHT, STRONG, Lessons
from third_brain.understanding.trained.topics import Topics

if TYPE_CHECKING:
    from third_brain.models.embeddings import Vectors
    from third_brain.understanding.trained.clauses import Clause

FOREIGN = "With no model I read only English, so I saved this as it is and guessed no date."

_ACTS_OF = {
    Type.TASK: ("task", "add", "remind", "cancel"),
    Type.PROJECT: ("project",),
    Type.ADMIN: ("admin", "event", "move"),
    Type.IDEA: ("idea",),
    Type.NOTE: ("note", "fact", "foreign", "done", "tick", "fix", "replace", "detail", "ask"),
}
_TO_DO = (Type.TASK, Type.PROJECT, Type.ADMIN)
# In log odds. The model knows nothing of this owner, so no label is ruled out beyond a few lessons' reach.
_SUREST = 4.0
_PERSUADED = 4.0
_FITS_A_DOMAIN = 0.4  # similarity
_MAYBE = 0.05
_FEWEST_THOUGHTS = 2  # that make a name a colleague's; one may have been misfiled
_PRIVATE_TOPICS = frozenset(("family", "school", "nature"))

Sway = Mapping[str, Mapping[str, float]]


class Labeller:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._topics = Topics(core.database)

    def draft(self, text: str, clause: "Clause", sure_of_work: float) -> Draft:
        start = text[:LONGEST_TAUGHT]
        vector, sway = self._consider(start)
        is_foreign, is_document = clause.act == "foreign", len(text) > LONGEST_READ
        kind = Type.NOTE if is_document else _type(clause, sway.get("type", {}))
        spans = {} if is_foreign or is_document else clause.spans
        broad = self._topics.broad(start, vector)
        domain, is_plain = self._domain(start, clause, vector, sway.get("domain", {}), broad)
        vagueness, list_name = clause.flags["vague"], list_named(clause) if spans else None
        return Draft(
            text=text,
            title=_title(text, spans, is_list=list_name is not None),
            type=kind.value,
            domain=domain,
            domain_is_plain=is_plain,
            is_cleared_for_work=odds.of_plain_work(clause) >= sure_of_work and not is_document,
            topics=self._topics.choose(start, broad, chain(*self._core.config.domains.values())),
            confidence=round(95 - 70 * vagueness),
            reason="it doesn't say clearly what it is about",
            date_phrase=" ".join(spans.get("d", ())) or ("" if not spans or "r" in spans or "w" in spans else None),
            reminder_phrase=" ".join(spans.get("r", ())),
            past_phrase=" ".join(spans.get("w", ())),
            date_words=(*spans.get("d", ()), *spans.get("r", ())),
            is_event=kind in _TO_DO and clause.odds["event"] + clause.odds["move"] > _to_do_odds(clause) / 2,
            is_important=clause.has("urgent"),
            items=tuple(spans.get("i", ())) if kind in _TO_DO or list_name else (),
            list_name=list_name,
            caveat=FOREIGN if is_foreign else None,
        )

    def is_taught_to_keep(self, text: str) -> bool:
        """The owner said "save it" of a message much like this one."""
        return self._consider(text[:LONGEST_TAUGHT])[1].get("route", {}).get("capture", 0) >= _PERSUADED

    @cached_property
    def _lessons(self) -> Lessons:
        return Lessons(self._core.database, self._core.models.local_embeddings)

    def _consider(self, text: str) -> tuple["Vectors | None", Sway]:
        try:
            vector = self._core.models.local_embeddings.one(text)
            return vector, self._lessons.sway(text, vector)
        except ModelUnavailable:
            return None, {}

    def _domain(
        self, text: str, clause: "Clause", vector: "Vectors | None", sway: Mapping[str, float], broad: list[str]
    ) -> tuple[str, bool]:
        """The likeliest, and whether it is so plain that no keyword should overrule it."""
        work = clause.flags["work"]
        is_private = clause.has("private") or any(it.partition(",")[0] in _PRIVATE_TOPICS for it in broad)
        scores = {HOME: 0.0, WORK: max(-_SUREST, min(_SUREST, math.log(work / max(1 - work, 1e-9))))}
        likeliest = max(scores.values())
        for name, keywords in self._core.config.domains.items():
            if name not in (WORK, HOME):  # it has no examples, so it goes by nearness to its name and keywords
                nearness = float(keywords_in(text, [name]) != [])
                if vector is not None:
                    described = self._core.models.local_embeddings.one(", ".join([name, *keywords]))
                    nearness = max(nearness, float(described @ vector))
                scores[name] = likeliest + nearness if nearness >= _FITS_A_DOMAIN else -_SUREST - 1
        leanings = {} if is_private else self._leanings(clause.words("n"))
        domain = max(scores, key=lambda name: scores[name] + sway.get(name, 0) + leanings.get(name, 0))
        return domain, (domain == HOME and is_private) or sway.get(domain, 0) >= STRONG

    def _leanings(self, names: str) -> dict[str, float]:
        """Someone who keeps turning up at Work is a colleague."""
        counts = lessons.domains_of_names(self._core.database, terms(names)) if names else {}
        total = sum(counts.values())
        return {name: _SUREST * count / (total + 1) for name, count in counts.items() if count >= _FEWEST_THOUGHTS}


def list_named(clause: "Clause") -> str | None:
    """Several items with no other purpose are most likely things to buy."""
    is_bare_list = len(clause.spans.get("i", ())) > 1 and clause.act in ("task", "add") and "l" not in clause.spans
    is_shopping = clause.flags["shopping"] > (
        _MAYBE if is_bare_list else 0.9 if clause.act == "list" and "q" in clause.spans else 0.5
    )
    return SHOPPING if is_shopping else clause.words("l").lower() or None


def _title(text: str, spans: Mapping[str, list[str]], *, is_list: bool) -> str:
    """Where the marked words are too few to say anything, all but the date."""
    title, undated = " ".join(spans.get("t", ())), text
    for phrase in (*spans.get("d", ()), *spans.get("r", ())):
        undated = undated.replace(phrase, "", 1)
    steps = [] if is_list else spans.get("i", [])
    if steps[1:] and terms(heading := title.partition(steps[0])[0]):  # a project's steps are shown apart
        return heading.strip(" ,;:.-\n")
    is_enough = len(terms(title)) >= min(len(terms(undated)) // 3, 2) and terms(title)
    return (title if is_enough else " ".join(undated.split())).strip(" ,;:.-•*") if spans else ""


def _to_do_odds(clause: "Clause") -> float:
    return sum(clause.odds[act] for kind in _TO_DO for act in _ACTS_OF[kind])


def _type(clause: "Clause", sway: Mapping[str, float]) -> Type:
    """The kinds of to-do pool their odds against the kinds of note."""
    chances = {kind: sum(clause.odds[act] for act in acts) for kind, acts in _ACTS_OF.items()}
    to_do, to_know = _to_do_odds(clause), chances[Type.NOTE] + chances[Type.IDEA]
    leader = max(_TO_DO if to_do > to_know else (Type.NOTE, Type.IDEA), key=chances.__getitem__)
    chances[leader] = max(to_do, to_know, 1e-9)
    least = chances[leader] * math.exp(-_SUREST)
    return max(Type, key=lambda kind: math.log(max(chances[kind], least)) + sway.get(kind, 0))
