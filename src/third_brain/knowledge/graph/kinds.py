"""Whether a name is a person, a project, a place or a technology."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel

from third_brain.core import Core
from third_brain.errors import ModelUnavailable
from third_brain.knowledge.budget import Budget
from third_brain.knowledge.reading import names
from third_brain.knowledge.views import EntityKind
from third_brain.store import graph
from third_brain.store.dreams import Row

_MOST_ASKED = 150
_CUED = (EntityKind.PERSON, EntityKind.PLACE, EntityKind.PROJECT)
_EXAMPLES = {
    EntityKind.PERSON: "Karen, Tobias, Anika, Kwame, Siobhan, Rajesh, Ingrid, Mark Evans, Lucy Tanaka, Neil Baker",
    EntityKind.PLACE: "Granada, Cornwall, Ohio, Bavaria, Krakow, Lake Como, Hyde Park, Brooklyn, Okinawa, Main Street",
    EntityKind.TECHNOLOGY: "Nginx, JUnit, WebGL, IntelliJ, Lodash, TLS, Xterm, Gulp.js, OpenSSL, iPad, XML, Pylint",
    EntityKind.TOPIC: "IKEA, Tesco, Netflix, Harry Potter, Tax Office, Toyota, Monopoly, Thanksgiving, User Guide",
}


class _Named(BaseModel):
    name: str
    kind: Literal["person", "project", "place", "technology", "topic", "none"]


class _Kinds(BaseModel):
    names: list[_Named]


def of(core: Core, budget: Budget, tallies: Sequence[Row]) -> dict[str, str]:
    """By the word lists, else by a model's answer, the words around the name, or the names it resembles."""
    kinds: dict[str, str | None] = {it["term"]: kind for it in tallies if (kind := names.known_kind(it["term"]))}
    kinds |= {it["term"]: it["guess"] for it in tallies if it["is_guessed"] and it["term"] not in kinds}
    kinds |= _ask(core, budget, [it for it in tallies if it["term"] not in kinds])
    kinds |= {it["term"]: cued for it in tallies if it["term"] not in kinds and (cued := _by_cues(it))}
    kinds |= _by_resemblance(core, [it for it in tallies if it["term"] not in kinds])
    return {term: kind for term, kind in kinds.items() if kind}


def _ask(core: Core, budget: Budget, tallies: list[Row]) -> dict[str, str | None]:
    asked = sorted(tallies, key=lambda it: -it["thoughts"])[:_MOST_ASKED]
    if not asked or not budget.left:
        return {}
    examples = graph.examples(core.database, [it["term"] for it in asked])
    answer = budget.ask(_Kinds, "kinds", [{"name": it["spelling"], "in": examples.get(it["term"])} for it in asked])
    said = {names.term(it.name): it.kind for it in answer.names} if answer else {}
    guesses = {term: None if kind == "none" else str(kind) for term, kind in said.items() if term in examples}
    core.database.commit([graph.put_guesses(guesses)])
    return guesses


def _by_cues(tally: Row) -> str | None:
    cues = tally["cues"]
    best = max(_CUED, key=lambda kind: cues.get(kind, 0))
    needed = 0.6 if _is_technical(tally) else 0.2  # One "calls" a function, too.
    return best if cues.get(best, 0) >= needed * tally["thoughts"] else None


def _is_technical(tally: Row) -> bool:
    return bool(tally["technical"] >= 0.75 * tally["thoughts"])


def _by_resemblance(core: Core, tallies: list[Row]) -> dict[str, str | None]:
    kinds: dict[str, str | None] = {it["term"]: EntityKind.TOPIC for it in tallies}
    if tallies:
        with suppress(ModelUnavailable):
            embed = core.models.local_embeddings.many
            likeness = embed([it["spelling"] for it in tallies])
            centres = {kind: embed(examples.split(", ")).mean(axis=0) for kind, examples in _EXAMPLES.items()}
            for tally, vector in zip(tallies, likeness, strict=True):
                scores = {kind: float(vector @ centre / (centre @ centre) ** 0.5) for kind, centre in centres.items()}
                kinds[tally["term"]] = _settle(tally, max(scores, key=scores.__getitem__))
    return kinds


def _settle(tally: Row, resembled: EntityKind) -> EntityKind:
    """Tools are named after anything, so among technologies only a full name is taken for a person."""
    is_full_name = resembled == EntityKind.PERSON and tally["term"].count(" ") == 1
    if _is_technical(tally) and not is_full_name:
        return EntityKind.TECHNOLOGY
    is_acronym = tally["spelling"].isupper() and resembled != EntityKind.TECHNOLOGY
    return EntityKind.TOPIC if is_acronym else resembled
