"""What routines say, in a shape that reads as plain text and as an email."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date

from third_brain.delivery.email import Letter
from third_brain.delivery.notice import Keyboard, Notice
from third_brain.display import calendar_day, domain_text, heading, progress
from third_brain.masking import mask_secrets
from third_brain.models.prompts import render
from third_brain.text import excerpt
from third_brain.thought import HOME, Status, Thought

TEMPLATES = "third_brain.routines.templates"
_LINE_LENGTH = 100
_MASKED_LENGTH = 5000


@dataclass(frozen=True)
class Line:
    number: int | None
    words: str
    note: str = ""  # such as its date


@dataclass(frozen=True)
class Group:
    title: str
    lines: list[Line]
    more: int = 0
    is_urgent: bool = False


@dataclass(frozen=True, kw_only=True)
class Digest:
    title: str
    subject: str = ""  # of the email; the title unless given. It shows on a locked screen, so it quotes no thought
    summary: str = ""
    groups: list[Group] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)
    buttons: Keyboard = ()
    also_shows: tuple[int, ...] = ()  # thoughts that it quotes outside its groups
    held_back: int = 0  # how many it counts and may not show
    marks: Mapping[str, str] = field(default_factory=dict)  # `marks_of` the thoughts that it was written from

    @property
    def seq_ids(self) -> tuple[int, ...]:
        listed = [line.number for group in self.groups for line in group.lines if line.number is not None]
        return tuple(dict.fromkeys([*listed, *self.also_shows]))

    @property
    def text(self) -> str:
        return render(TEMPLATES, "digest.txt.j2", digest=self)

    def as_notice(self) -> Notice:
        return Notice(text=self.text, buttons=self.buttons, seq_ids=self.seq_ids)

    def as_letter(self) -> Letter:
        html = render(TEMPLATES, "digest.html.j2", digest=self)
        return Letter(subject=self.subject or self.title, text=self.text, html=html)


def marks_of(thoughts: Iterable[Thought]) -> dict[str, str]:
    """A mark differs once a notice of the thought would. A repeat's dates are left out, as they move by themselves."""

    def mark(it: Thought) -> str:
        timing = it.details.get("times_done") if it.repeat else (it.stated_date, it.target_time)
        shown = (
            it.content[:_MASKED_LENGTH],
            heading(it),
            it.domain,
            it.is_cleared_for_work,
            it.status,
            it.type,
            it.is_important,
            timing,
        )
        return hashlib.blake2b(ascii(shown).encode(), digest_size=8).hexdigest()

    return {str(thought.seq_id): mark(thought) for thought in thoughts}


def words_of(thought: Thought, length: int = _LINE_LENGTH) -> str:
    """A title that is only how the content begins goes on, as far as there is room. Progress is never cut off."""
    ending = progress(thought)
    words = heading(thought).removesuffix(ending)
    is_opening = words == thought.title and not thought.has_own_title
    return mask_secrets(excerpt(thought.content if is_opening else words, length) + ending)


def line_for(thought: Thought, today: date, usual_domain: str = HOME) -> Line:
    notes = [
        _when(thought, today),
        domain_text(thought) if thought.domain != usual_domain else "",
        "in Review" if thought.status == Status.REVIEW else "",
    ]
    return Line(thought.seq_id, words_of(thought), ", ".join(filter(None, notes)))


def group_of(title: str, thoughts: Iterable[Thought], total: int, today: date) -> Group:
    lines = [line_for(thought, today) for thought in thoughts]
    return Group(title, lines, total - len(lines))


def _when(thought: Thought, today: date) -> str:
    due = thought.stated_date
    if due is None or not thought.is_open:
        return ""
    # Important things are listed apart from their day, so theirs is always named.
    day = calendar_day(due, today) if due != today else "today" if thought.is_important else ""
    clock = f"{thought.target_time:%H:%M}" if thought.target_time else ""
    return " ".join(filter(None, ("was due" if thought.is_overdue(today) else "", day, clock)))
