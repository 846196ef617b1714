"""Buttons, slash commands and a few exact words, which need no reader."""

import re
from collections.abc import Callable
from datetime import date

from third_brain.errors import InvalidInput
from third_brain.routines.buttons import SNOOZES
from third_brain.understanding import acts
from third_brain.understanding.acts import Act, Selection
from third_brain.understanding.situation import Situation

EXPIRED = "That button has expired. Tell me in words instead."
PAGE_VERB = "page"
TICK_VERB = "tick"

# A button's action is "verb:argument:argument".
_BUTTONS: dict[str, Callable[..., Act]] = {
    "done": lambda number: acts.Complete(targets=(int(number),)),
    "did": lambda number, occurrence: acts.Complete(targets=(int(number),), occurrence=occurrence),
    "approve": lambda number: acts.Reopen(targets=(int(number),)),
    "discard": lambda number: acts.Cancel(targets=(int(number),)),
    "still": lambda number: acts.KeepOpen(targets=(int(number),)),
    "skip": lambda number, at=None: acts.Skip(targets=(int(number),), when="next", occurrence=at),
    "snooze": lambda number, length="tomorrow", at=None: acts.Snooze(
        targets=(int(number),), when=SNOOZES[length], length=length, occurrence=at
    ),
    "domain": lambda number, *name: acts.Relabel(targets=(int(number),), domain=":".join(name)),
    "date": lambda number, day, at=None: acts.Move(targets=(int(number),), when=day, occurrence=at),
    "passed": lambda day: acts.CloseEvents(before=date.fromordinal(int(day))),
    "undo": lambda change_set: acts.Undo(change_set=change_set),
    "keep": lambda message: acts.Keep(message_id=int(message)),
    "choose": lambda message, it, offer=None: acts.Accept(
        message_id=int(message), choice=() if it == "all" else (int(it),), offer=offer
    ),
    "dismiss": lambda _: acts.Decline(),
    "home": lambda _: acts.Travel(),
    "unforget": lambda fact: acts.Unforget(fact_id=int(fact)),
    "files": lambda number: acts.SendFile(targets=(int(number),)),
    "ics": lambda number: acts.AddToCalendar(seq_id=int(number)),
    "clip": lambda at: acts.Clip(seq_id=int(at.split(".")[0]), place=int(at.split(".")[1])),
    "task": lambda at: acts.AddOffered(seq_id=int(at.split(".")[0]), place=int(at.split(".")[1])),
    "proposal": lambda it, answer: acts.Decide(about="proposal", id=int(it), is_approved=answer == "yes"),
    "area": lambda it, answer: acts.Decide(about="area", id=int(it), is_approved=answer == "yes"),
    TICK_VERB: lambda number, mark, done, message, at=None: acts.Tick(
        seq_id=int(number), mark=mark, done=done == "1", message_id=int(message), occurrence=at
    ),
    PAGE_VERB: lambda name, first, place: acts.Page(name=name, first=int(first), place=int(place)),
}
_WORDS: dict[str, Act] = {
    "/today": acts.Page(name="today"),
    "/review": acts.Page(name="review"),
    "/list": acts.List(selection=Selection(list_name="shopping")),
    "/brief": acts.Brief(sends_emails=True),
    "/briefing": acts.Brief(sends_emails=True),
    "/facts": acts.ShowFacts(),
    "/start": acts.Help(),
    "/help": acts.Help(),
    "help": acts.Help(),
    "undo": acts.Undo(),
    **dict.fromkeys(("thanks", "thank you", "thx", "cheers"), acts.Chatter(answer="You're welcome.")),
    **dict.fromkeys(("hi", "hello", "hey", "good morning"), acts.Chatter(answer="Hello. Tell me a thought, or ask.")),
    **dict.fromkeys(("bye", "good night"), acts.Chatter(answer="Bye for now.")),
}
_AFTER_A_REMINDER: dict[str, type[acts.Change]] = {
    "done": acts.Complete,
    "snooze": acts.Snooze,
    "skip": acts.Skip,
    "stop": acts.StopReminding,
}
_VERBS: dict[str, type[acts.Change | acts.Ask]] = {
    **_AFTER_A_REMINDER,
    "": acts.Show,
    "show": acts.Show,
    "send me": acts.SendFile,
    "cancel": acts.Cancel,
    "delete": acts.Cancel,
    "reopen": acts.Reopen,
    "approve": acts.Reopen,
}
_NUMBERED = re.compile(r"([a-z ]*?) ?(#\d{1,18}(?:(?:,| and|, and)? #?\d{1,18})*) ?([a-z]*)")
_LONGEST = 200


def pressed(action: str) -> Act:
    verb, *arguments = action.split(":")
    try:
        return _BUTTONS[verb](*arguments)
    except (LookupError, TypeError, ValueError, OverflowError):
        raise InvalidInput(EXPIRED) from None


def said(situation: Situation) -> Act | None:
    if len(situation.text) > _LONGEST:
        return None
    words = " ".join(situation.text.lower().split()).rstrip(".! ")
    if not situation.text:
        return acts.Chatter()
    if known := _WORDS.get(words.split()[0] if words.startswith("/start ") else words):
        return known
    if words.startswith("/list "):
        return acts.List(selection=Selection(list_name=words.removeprefix("/list ")))
    if re.fullmatch(r"/[a-z]+", words):
        return acts.Help(words=situation.text)
    if answer := _answer(words, situation):
        return answer
    if words in _AFTER_A_REMINDER and situation.focus.is_reminder:
        reminded = situation.focus.handled
        return _AFTER_A_REMINDER[words](words=situation.text, targets=reminded, is_choice=len(reminded) > 1)
    found = _NUMBERED.fullmatch(words)
    if found and (kind := _VERBS.get(found[1] + found[3])):
        return kind(words=situation.text, targets=tuple(dict.fromkeys(map(int, re.findall(r"\d+", found[2])))))
    return None


def _answer(words: str, situation: Situation) -> Act | None:
    """To the last reply."""
    last = situation.memory[-1] if situation.memory else None
    if last and words in ("keep it", "save it"):
        return acts.Keep(message_id=last.id)
    if not (last and last.reply and (offer := last.reply["offer"])):
        return None
    if not situation.focus.offered and offer.get("seq_ids"):  # 0.1.0's offers name none, and are said to have expired
        return None
    chosen: dict[str, tuple[int, ...]] = {str(it): (it,) for it in situation.focus.offered} | {"yes": ()}
    chosen |= dict.fromkeys(("all", "both"), situation.focus.offered)
    if (word := words.removeprefix("#")) in chosen:
        return acts.Accept(message_id=last.id, choice=chosen[word])
    return acts.Decline() if words == "no" else None
