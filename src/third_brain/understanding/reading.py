"""What either reader finds in one part of a message, and the act that this comes to."""

from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, Protocol

from third_brain.capture.draft import Draft
from third_brain.understanding import acts
from third_brain.understanding.acts import Act, Plan, Selection
from third_brain.understanding.situation import Situation


class Reader(Protocol):
    """It writes nothing, and never fails for want of a model."""

    def read(self, situation: Situation) -> Plan: ...

    def label(self, text: str, now: datetime) -> Draft:
        """The text as one thought, whatever it says."""


@dataclass(frozen=True, kw_only=True)
class Reading:
    name: str  # "save", or a key of the tables below
    extent: tuple[int, int]  # in the message
    draft: Draft  # its words as a thought
    confidence: float = 1
    may_be_new: bool = True  # False for an order, whose words are not worth keeping when it matches nothing
    targets: tuple[int, ...] = ()
    is_choice: bool = False
    is_for_all: bool = False  # of `selection`
    selection: Selection = field(default_factory=Selection)  # also the labels that "label" gives
    when: str = ""
    old: str = ""
    new: str = ""
    items: tuple[str, ...] = ()
    is_important: bool | None = None


CHANGES: dict[str, type[acts.Change]] = {
    "done": acts.Complete,
    "cancel": acts.Cancel,
    "reopen": acts.Reopen,
    "move": acts.Move,
    "later": acts.Shift,
    "earlier": acts.Shift,
    "undate": acts.Undate,
    "skip": acts.Skip,
    "remind": acts.Remind,
    "snooze": acts.Snooze,
    "mute": acts.StopReminding,
    "fix": acts.Amend,
    "detail": acts.Amend,
    "replace": acts.Supersede,
    "label": acts.Relabel,
    "add": acts.AddItems,
    "tick": acts.TickItems,
    "drop": acts.RemoveItems,
}
OTHERS: dict[str, type[Act]] = {
    "save": acts.Save,
    "fact": acts.Remember,
    "ask": acts.Lookup,
    "agenda": acts.Agenda,
    "list": acts.List,
    "count": acts.Tally,
    "sum": acts.Tally,
    "last": acts.Tally,
    "summary": acts.Summary,
    "facts": acts.ShowFacts,
    "brief": acts.Brief,
    "help": acts.Help,
    "article": acts.Article,
    "file": acts.SendFile,
    "history": acts.History,
    "forget": acts.Forget,
    "travel": acts.Travel,
    "undo": acts.Undo,
    "keep": acts.Keep,
    "yes": acts.Accept,
    "no": acts.Decline,
    "chat": acts.Chatter,
}


def act_of(reading: Reading, situation: Situation) -> Act:
    """Each kind of act takes those of the reading's values that it has a field for."""
    kind: type[Act] = CHANGES.get(reading.name) or OTHERS[reading.name]
    focus, selection = situation.focus, reading.selection
    if (kind is acts.Keep and not focus.last) or (kind in (acts.Accept, acts.Decline) and not focus.offered):
        kind = acts.Chatter
    words = situation.text[slice(*reading.extent)]
    draft = replace(reading.draft, text=words)
    values: dict[str, Any] = {
        **vars(reading),
        **vars(selection),
        "words": words,
        "draft": draft,
        "otherwise": draft if reading.may_be_new or kind is acts.Supersede else None,
        "among": selection if reading.is_for_all else None,
        "same_as": next(iter(reading.targets), None),
        "choice": reading.targets if set(reading.targets) <= set(focus.offered) else (),
        "message_id": focus.last and focus.last.id,
        "is_report": not (kind is acts.Cancel and reading.is_for_all),  # clearing a list says nothing of each
        "is_earlier": reading.name == "earlier",
        "how": reading.name,
        "new": reading.new or words,
        "old": reading.old if reading.name == "fix" and reading.new else "",
        "topic": reading.new or None,
        "fact": selection.subject or words,
        "place": reading.new,
        "until": reading.when,
    }
    return kind(**{it.name: values[it.name] for it in fields(kind) if it.name in values})
