"""Presses on proposals and areas, and "What do I know about Dana?"."""

from collections.abc import Iterator
from itertools import groupby

from third_brain.conversation import buttons
from third_brain.conversation.handlers import answering
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.display import thought_line
from third_brain.knowledge.areas import atlas
from third_brain.knowledge.consolidation import deciding
from third_brain.knowledge.reading import names
from third_brain.knowledge.views import AreaState, Entity, Profile
from third_brain.store import areas
from third_brain.text import counted
from third_brain.thought import ACTIONABLE, Thought
from third_brain.understanding import acts

_SHOWN = 12
_SEARCHED = 20


def decide(turn: Turn, act: acts.Decide) -> Reply:
    return (_decide_proposal if act.about == "proposal" else _decide_area)(turn, act.id, act.is_approved)


def tell_about(turn: Turn, act: acts.Article) -> Reply:
    """A hosted model answers from the wiki instead."""
    is_local = not turn.core.models.language or turn.is_model_down
    return (_profile(turn, act.subject) if act.subject and is_local else None) or answering.look_up(turn, act)


def _decide_proposal(turn: Turn, proposal_id: int, is_approved: bool) -> Reply:
    if not is_approved:
        turn.batch.add(deciding.refusal(turn.core.database, proposal_id))
        return Reply(Kind.ANSWERED, "All right. I won't suggest that again.")
    changed = deciding.stage_approval(turn.core, turn.batch, proposal_id)
    return Reply(Kind.UPDATED, deciding.outcome(changed), changed, ((buttons.undo(turn.batch.change_set),),))


def _decide_area(turn: Turn, area_id: int, is_approved: bool) -> Reply:
    name = atlas.find(turn.core.database, area_id)["name"]
    turn.batch.add(areas.decide(area_id, AreaState.APPROVED if is_approved else AreaState.IGNORED))
    return Reply(Kind.ANSWERED, f"Kept “{name}”. New thoughts will join it." if is_approved else f"Ignoring “{name}”.")


def _profile(turn: Turn, name: str) -> Reply | None:
    """None for a name that the graph lacks, which leaves the question to the ordinary search."""
    profile = turn.knowledge.about(name, _SHOWN * 2)
    if profile is None:
        return None
    known = {it.seq_id: it for it in (*_searched(turn, profile.entity, name), *profile.thoughts)}
    if not known:
        return None
    shown = sorted(known.values(), key=lambda it: (it.created_at, it.seq_id), reverse=True)[:_SHOWN]
    shown.sort(key=_is_to_do)
    return Reply(Kind.ANSWERED, "\n".join(_lines(turn, profile, shown, max(profile.entity.size, len(known)))), shown)


def _searched(turn: Turn, entity: Entity, asked: str) -> list[Thought]:
    """The graph is as old as the last dream, so a search adds what was said since and what is most to the point."""
    first_name = entity.name.partition(" ")[0]
    namesake = turn.knowledge.about(first_name, 1)
    spellings = {entity.name, asked, first_name if namesake and namesake.entity == entity else asked}
    found = (hit.thought for hit in turn.core.finder.search(entity.name, limit=_SEARCHED, now=turn.now).hits)
    return [it for it in found if any(names.is_in(it.content, name, by_first_name=False) for name in spellings)]


def _lines(turn: Turn, profile: Profile, shown: list[Thought], total: int) -> Iterator[str]:
    ending = f". The latest {_SHOWN}:" if total > _SHOWN else ":"
    yield f"{profile.entity.name} ({profile.entity.kind}), {counted(total, 'thought')}{ending}"
    for is_to_do, part in groupby(shown, _is_to_do):
        if is_to_do:
            yield "Still open:"
        yield from (thought_line(thought, turn.now) for thought in part)
    if profile.related:
        yield f"Linked to: {', '.join(it.name for it in profile.related)}"


def _is_to_do(thought: Thought) -> bool:
    return thought.is_open and thought.type in ACTIONABLE
