"""One file to hand to any assistant: who the owner is, what is open and what is recent, within a size budget."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from jinja2 import Template

from third_brain.core import Core
from third_brain.display import thought_line
from third_brain.errors import InvalidInput
from third_brain.exchange.exporting.markup import inert_lines
from third_brain.masking import mask_secrets
from third_brain.store import thoughts
from third_brain.store.thoughts import Order
from third_brain.text import excerpt
from third_brain.thought import Filter, Origin, Status, Type

SMALLEST_BUDGET = 500
_LINE_LENGTH = 400
_SHORTEST_LINE = 30
_NEW = (Status.NEW,)
_OWN = (Origin.SAID, Origin.FORWARDED)
_SECTIONS: dict[str, tuple[Filter, Order]] = {
    "Open tasks": (Filter(statuses=_NEW, types=(Type.TASK, Type.ADMIN)), "due"),
    "Projects": (Filter(statuses=_NEW, types=(Type.PROJECT,)), "newest"),
    "Ideas": (Filter(statuses=_NEW, types=(Type.IDEA,)), "newest"),
    "Notes": (Filter(statuses=_NEW, types=(Type.NOTE,), origins=_OWN), "newest"),
    "Imported notes": (Filter(statuses=_NEW, types=(Type.NOTE,), origins=(Origin.IMPORTED,)), "newest"),
    "Done": (Filter(statuses=(Status.DONE,)), "newest"),
}


def context_file(core: Core, budget: int, domains: tuple[str, ...], facts: str) -> str:
    """At most `budget` characters. The sections take turns, so that none crowds out the others."""
    if budget < SMALLEST_BUDGET:
        raise InvalidInput(f"The budget must be at least {SMALLEST_BUDGET} characters.")
    template: Template = Template((Path(__file__).parent / "context.md.jinja").read_text("utf-8"), trim_blocks=True)
    is_held_back = False if domains else None  # a Work file is for handing over at work
    wanted = {
        name: (replace(where, domains=domains, is_held_back=is_held_back), order)
        for name, (where, order) in _SECTIONS.items()
    }
    totals = {name: thoughts.count(core.database, where) for name, (where, _) in wanted.items()}
    shown: dict[str, list[str]] = {name: [] for name in wanted if totals[name]}
    about = (
        "" if domains else _whole_lines(inert_lines(mask_secrets(facts)), budget // 4)
    )  # facts belong to no one domain

    def render() -> str:
        return template.render(now=core.now(), domains=domains, facts=about, sections=shown, totals=totals)

    room = budget - len(render()) - 6 * len(shown)  # the counts in the headings will grow
    offered = [[(name, line) for line in _lines(core, *wanted[name], budget)] for name in shown]
    full = set()
    for name, line in filter(None, (offer for turn in zip_longest(*offered) for offer in turn)):
        if name in full or len(line) + 3 > room:
            full.add(name)
        else:
            shown[name].append(line)
            room -= len(line) + 3
    return _whole_lines(render(), budget)


def _lines(core: Core, where: Filter, order: Order, budget: int) -> list[str]:
    lines: list[str] = []
    now, size = core.now(), min(budget // _SHORTEST_LINE, 100)
    while sum(map(len, lines)) < budget:
        page = thoughts.page(core.database, where, order=order, limit=size, offset=len(lines))
        for thought in page:
            opening = mask_secrets(thought.content[: _LINE_LENGTH * 8])  # before the cut, which could halve a key
            lines.append(inert_lines(thought_line(thought, now, excerpt(opening, _LINE_LENGTH))))
        if len(page) < size:
            break
    return lines


def _whole_lines(text: str, most: int) -> str:
    return text if len(text) <= most else text[: text.rfind("\n", 0, most) + 1]
