"""All that a message or a tap can ask for. conversation/handlers has one handler for each act."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from third_brain.capture.draft import Draft

SURE = 0.9  # below this confidence a change is offered, and not made

Only = Literal["overdue", "important", "reminders", "repeats", "finished", "review"]


@dataclass(frozen=True, kw_only=True)
class Act:
    words: str = ""  # the part of the message that it rests on
    confidence: float = 1


@dataclass(frozen=True, kw_only=True)
class Plan:
    acts: tuple[Act, ...]
    caveat: str | None = None  # for the owner, as when a hosted model was down


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Thoughts picked out by what they are. They are open ones unless `only` says otherwise."""

    subject: str = ""
    period: str = ""
    domain: str | None = None
    type: str | None = None
    list_name: str | None = None
    only: Only | None = None


@dataclass(frozen=True, kw_only=True)
class Save(Act):
    draft: Draft
    same_as: int | None = None  # an open thought that says the same


@dataclass(frozen=True, kw_only=True)
class Remember(Act):
    draft: Draft


@dataclass(frozen=True, kw_only=True)
class Change(Act):
    targets: tuple[int, ...] = ()
    is_choice: bool = False  # one of the targets is meant
    among: Selection | None = None  # instead of targets: all of these
    otherwise: Draft | None = None  # the words as a thought, to keep if the change is not made
    occurrence: str | None = None  # of a repeat, so that an old button changes no newer one


@dataclass(frozen=True, kw_only=True)
class Complete(Change):
    is_report: bool = False  # its words may say more than "done"


@dataclass(frozen=True, kw_only=True)
class Cancel(Change):
    is_report: bool = False  # its words may give a reason


class Reopen(Change):
    """Also approves a thought that is in Review."""


class KeepOpen(Change):
    """The owner's answer to "keep or drop?"."""


@dataclass(frozen=True, kw_only=True)
class Timed(Change):
    when: str = ""  # a phrase for the grammar in dates/


class Move(Timed):
    pass


@dataclass(frozen=True, kw_only=True)
class Shift(Timed):
    is_earlier: bool = False


class Undate(Change):
    pass


class Skip(Timed):
    pass


class Remind(Timed):
    pass


@dataclass(frozen=True, kw_only=True)
class Snooze(Timed):
    length: str = ""  # instead of a phrase: one of a button's


class StopReminding(Change):
    pass


@dataclass(frozen=True, kw_only=True)
class Amend(Change):
    new: str
    old: str = ""  # the words that `new` replaces; without any, it is added


class Supersede(Change):
    """`otherwise` takes the target's place."""


@dataclass(frozen=True, kw_only=True)
class Relabel(Change):
    type: str | None = None
    domain: str | None = None
    topic: str | None = None
    is_important: bool | None = None


@dataclass(frozen=True, kw_only=True)
class OfItems(Change):
    items: tuple[str, ...]


class AddItems(OfItems):
    pass


class TickItems(OfItems):
    pass


class RemoveItems(OfItems):
    pass


@dataclass(frozen=True, kw_only=True)
class Tick(Act):
    """A tap on one item, under the reply to a message."""

    seq_id: int
    mark: str
    done: bool
    message_id: int
    occurrence: str | None = None


@dataclass(frozen=True, kw_only=True)
class CloseEvents(Act):
    before: date


@dataclass(frozen=True, kw_only=True)
class Ask(Act):
    subject: str = ""
    targets: tuple[int, ...] = ()  # the thoughts that the reader saw it was about


class Lookup(Ask):
    pass


class Show(Ask):
    pass


class SendFile(Ask):
    pass


class Article(Ask):
    pass


@dataclass(frozen=True, kw_only=True)
class History(Ask):
    period: str = ""


class ShowFacts(Ask):
    pass


class Help(Ask):
    pass


@dataclass(frozen=True, kw_only=True)
class List(Ask):
    selection: Selection


class Agenda(List):
    pass


@dataclass(frozen=True, kw_only=True)
class Page(Ask):
    """Of /today or /review. It starts at a thought, so that finishing earlier ones makes it skip none."""

    name: str
    first: int = 0
    place: int = 0


@dataclass(frozen=True, kw_only=True)
class Tally(Ask):
    how: Literal["count", "sum", "last"]
    period: str = ""


@dataclass(frozen=True, kw_only=True)
class Summary(Ask):
    period: str = ""


@dataclass(frozen=True, kw_only=True)
class Brief(Ask):
    sends_emails: bool = False


@dataclass(frozen=True, kw_only=True)
class Forget(Act):
    fact: str


@dataclass(frozen=True, kw_only=True)
class Unforget(Act):
    fact_id: int


@dataclass(frozen=True, kw_only=True)
class Travel(Act):
    place: str = ""  # none: back home
    until: str = ""


@dataclass(frozen=True, kw_only=True)
class Undo(Act):
    change_set: str | None = None  # by default the speaker's latest


@dataclass(frozen=True, kw_only=True)
class Accept(Act):
    """What the reply to a message offered."""

    message_id: int
    choice: tuple[int, ...] = ()  # by default all of it
    offer: str | None = None  # one of the reply's offers; by default all of them


class Decline(Act):
    pass


@dataclass(frozen=True, kw_only=True)
class Keep(Act):
    """Save a message after all."""

    message_id: int


@dataclass(frozen=True, kw_only=True)
class Chatter(Act):
    answer: str = ""  # to a courtesy


@dataclass(frozen=True, kw_only=True)
class Clip(Act):
    """Save the page behind one of a thought's addresses."""

    seq_id: int
    place: int


@dataclass(frozen=True, kw_only=True)
class AddOffered(Act):
    """Make a task of one of the dates that were found in a thought."""

    seq_id: int
    place: int


@dataclass(frozen=True, kw_only=True)
class AddToCalendar(Act):
    seq_id: int


@dataclass(frozen=True, kw_only=True)
class Decide(Act):
    """On one of the dream's proposals or areas."""

    about: str
    id: int
    is_approved: bool
