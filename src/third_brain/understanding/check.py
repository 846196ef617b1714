"""From readings to a plan that is safe to carry out. It does not second-guess what they mean."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from third_brain.capture.draft import Draft
from third_brain.search.keywords import terms
from third_brain.understanding.acts import Plan
from third_brain.understanding.reading import CHANGES, Reading, act_of
from third_brain.understanding.situation import Situation

# In words. In doubt, keep; beside a new thought that costs nothing, as they join it.
_LONGEST_CHATTER, _LONGEST_FILLER = 24, 12


def plan_of(readings: Sequence[Reading], situation: Situation) -> Plan:
    """`readings` are in the message's order. No words of substance are dropped: what none covers is saved."""
    text = situation.text
    longest = _LONGEST_FILLER if any(it.name == "save" for it in readings) else _LONGEST_CHATTER
    meant = [it for it in readings if it.name != "chat" or len(text[slice(*it.extent)].split()) <= longest]
    covered = [_kept_if_a_link(it, text) for it in _with_gaps_filled(meant, text)]
    telling = [it for it in covered if it.name != "chat"] or covered[:1]
    if len(telling) == 1:
        telling = [replace(telling[0], extent=(0, len(text)))]
    return Plan(acts=tuple(act_of(it, situation) for it in telling))


def _with_gaps_filled(readings: Sequence[Reading], text: str) -> list[Reading]:
    """Uncovered words join a new thought beside them, or else become one."""
    filled: list[Reading] = []
    for before, after in pairwise([None, *readings, None]):
        start, end = before.extent[1] if before else 0, after.extent[0] if after else len(text)
        gap = text[start:end]
        if start < end and terms(gap):
            if filled and filled[-1].name == "save":
                filled[-1] = replace(filled[-1], extent=(filled[-1].extent[0], start + len(gap.rstrip())))
            elif after and after.name == "save":
                after = replace(after, extent=(end - len(gap.lstrip(" \n.,;")), after.extent[1]))
            else:
                extent = (end - len(gap.lstrip(" \n.,;")), start + len(gap.rstrip(" \n,;")))
                filled.append(Reading(name="save", extent=extent, draft=Draft(text=gap)))
        filled += [after] if after else []
    return filled or [Reading(name="chat", extent=(0, len(text)), draft=Draft(text=text))]


def _kept_if_a_link(reading: Reading, text: str) -> Reading:
    """A web address is a thought, unless it is asked about or changes something."""
    words = text[slice(*reading.extent)]
    is_link = "://" in words and not (reading.name in (*CHANGES, "fact") or reading.targets or words.endswith("?"))
    return replace(reading, name="save") if is_link else reading
