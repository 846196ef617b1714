"""Undo, travel, the briefing and help."""

from third_brain.conversation import buttons, confirmations
from third_brain.conversation.handlers import facts, listing
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button
from third_brain.delivery.telegram import CHAT_PREFIX
from third_brain.display import friendly_day
from third_brain.editing import travel as trips
from third_brain.editing.undo import stage_undo
from third_brain.store import thoughts
from third_brain.text import excerpt
from third_brain.understanding import acts

MENU = {
    "today": "What is important, due today, and overdue",
    "list": "The shopping list to tick off, or another by its name",
    "review": "Thoughts that wait for your word",
    "brief": "The morning briefing, now",
    "clip": "Save the article at an address",
    "help": "What I can do",
}
_HELP = """\
Tell me anything, typed or spoken, and I file it. Ask, and I find it again.

Save: “Buy tofu by Friday”, “remind me at 6 to call Sam”. Photos, documents, links and forwards too.
Ask: “what groceries do I need?”, “list my open work tasks”.
Change: “#3 done”, “I bought the tofu”, “undo”.{in_telegram}
Files: “send me #7”.
"""
_IN_TELEGRAM = " Or edit your message, or reply to mine with “make it Friday”."


def undo(turn: Turn, act: acts.Undo) -> Reply:
    last = turn.memory[-1].reply if turn.memory and not act.change_set else None
    for verb, _, fact in (it["action"].partition(":") for row in (last["buttons"] if last else ()) for it in row):
        if verb == "unforget":  # facts have no history of changes
            return facts.bring_back(turn, acts.Unforget(fact_id=int(fact)))
        if verb == "home":  # nor have trips
            return travel(turn, acts.Travel())
    undone = stage_undo(turn.core.database, turn.core.editor, turn.batch, act.change_set)
    if undone is None:
        return Reply(Kind.UNCLEAR, "That was undone already." if act.change_set else "There is nothing to undo.")
    lines = [f"Undone: {confirmations.changes_reply(turn.batch).text}"] if undone.restored else []
    lines += [f"#{thought.seq_id} has changed since, so I left it as it is." for thought in undone.overtaken]
    return Reply(Kind.UPDATED, "\n".join(lines) or "That was undone already.", undone.restored)


def travel(turn: Turn, act: acts.Travel) -> Reply:
    zone, home = trips.zone_of(act.place) if act.place else None, turn.core.settings.zone
    if act.place and zone is None:
        text = f"I don't know the time zone of “{excerpt(act.place, 60)}”. Name a large city near it."
        return Reply(Kind.UNCLEAR, text, buttons=buttons.for_answer(turn.entry.id))
    period = listing.period_of(turn, act.until, looks_back=False)
    trips.stage_trip(turn.batch, zone, period.last if period else None)
    until = f"until {friendly_day(period.last, turn.now.date())}" if period else "until you say that you are home"
    clock = f"{zone or home} time (it is {turn.now.astimezone(zone or home):%H:%M} there)"
    text = f"Reminders and the briefing follow {clock} {until}." if zone else f"Back on {clock}."
    return Reply(Kind.UPDATED, text, buttons=((Button("Back to home time", "home:"),),) if zone else ())


def brief(turn: Turn, act: acts.Brief) -> Reply:
    """The reply is the digest of all domains."""
    briefing = turn.routines.briefing
    if act.sends_emails:
        turn.batch.add(*briefing.queue_emails(turn.now, f"message-{turn.entry.id}"))
    digest = briefing.digest(turn.now)
    return Reply(Kind.ANSWERED, digest.text, thoughts.get(turn.core.database, digest.seq_ids), digest.buttons)


def explain(turn: Turn, act: acts.Help) -> Reply:
    ways = _HELP.format(in_telegram=_IN_TELEGRAM if turn.entry.chat.startswith(CHAT_PREFIX) else "")
    text = "\n".join([ways, *(f"/{name}: {purpose}" for name, purpose in MENU.items())])
    return Reply(Kind.ANSWERED, text, buttons=buttons.for_answer(turn.entry.id) if act.words else ())
