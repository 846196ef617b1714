"""Talking to the brain in the browser."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import streamlit as st

from third_brain.conversation.message import Message
from third_brain.delivery import email
from third_brain.delivery.notice import keyboard_from_json
from third_brain.display import calendar_day
from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.sending import Sender
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.settings import Settings
from third_brain.store import inbox, media
from third_brain.store.inbox import Entry

_FIRST_SHOWN = 20
_POLL_SECONDS = 0.1
_LONGEST_SHOWN = 4000
_OWNER, _BRAIN = ":material/person:", ":material/neurology:"
_EXAMPLES = (
    "Renew the passport by Friday",
    "Idea: a herb shelf by the kitchen window",
    "Remind me tomorrow at 9 to call the dentist",
    "What is due this week?",
)


def show(visit: Visit) -> None:
    length = visit.length("chat", _FIRST_SHOWN)
    entries = inbox.latest(visit.database, ACTOR, length + 1)
    has_earlier, entries = len(entries) > length, entries[-length:]
    st.session_state["awaited"] = next((entry.id for entry in entries if entry.state == "waiting"), None)
    column = st.container(key="column")
    st.chat_input(
        "Tell it something, or ask",
        key="message",
        accept_audio=True,
        accept_file="multiple",
        max_upload_size=media.LARGEST_FILE >> 20,
        on_submit=_submit,
        args=(visit,),
    )
    with column:
        if visit.is_brain_empty:
            parts.heading("Welcome to Third Brain", "Tell it a thought. It files it, finds it, and brings it back.")
        else:
            parts.heading("Chat", "Type, record or attach a file. This chat has a history of its own.")
        if len(entries) < len(_EXAMPLES):
            _first_steps(visit)
        if has_earlier:
            parts.more_button(visit, "chat", "Earlier messages")
        last_presses = {entry.payload.get("action"): entry.id for entry in entries}
        for day, of_day in groupby(_as_revised(entries), lambda entry: visit.core.now(entry.sent_at).date()):
            st.caption("Today" if day == visit.today else calendar_day(day, visit.today), text_alignment="center")
            for entry in of_day:
                _said(visit, entry)
                _reply(visit, entry, spent={action for action, id in last_presses.items() if id > entry.id})


def await_replies(visit: Visit) -> None:
    """Call it when all else is drawn. Reading the session's state lets a click or a new message cut in."""
    while awaited := st.session_state.get("awaited"):
        entry = inbox.get(visit.database, awaited)
        if entry is None or entry.state != "waiting":
            st.rerun()
        Sender.of(visit).keep_working()
        time.sleep(_POLL_SECONDS)


def _as_revised(entries: Sequence[Entry]) -> list[Entry]:
    """A reply that revises another takes its place. It keeps its id, so the presses before it spend no button."""
    shown: dict[int, Entry] = {}
    for entry in entries:
        place = (entry.reply or {}).get("revises") or entry.id
        shown[place] = replace(shown.get(place, entry), id=entry.id, reply=entry.reply)
    return list(shown.values())


def _first_steps(visit: Visit) -> None:
    st.caption("Try one of these, or write your own below.")
    with st.grid(2, min_column_width=260, gap="xsmall"):
        for example in _EXAMPLES:
            send = partial(Sender.of(visit).send, Message(text=example))
            parts.once_button(visit, example, example, example, send, example, width="stretch")
    if step := _next_step(visit.core.settings):
        st.info(f"**Next step:** run `third-brain setup` in a terminal to {step}.", icon=":material/rocket_launch:")


def _next_step(settings: Settings) -> str | None:
    if not settings.secret("TELEGRAM_BOT_TOKEN"):
        return "connect a Telegram bot, and capture from your phone"
    if not email.is_set_up(settings):
        return "have the morning briefing sent by email"
    return None


def _said(visit: Visit, entry: Entry) -> None:
    words, files = entry.said or entry.payload.get("text"), entry.payload.get("files", ())
    if words or files:
        with st.chat_message("user", avatar=_OWNER):
            for file in files:
                parts.file_button(visit, media.File(**file), f"said-{entry.id}")
            if words:
                st.text(words[:_LONGEST_SHOWN])


def _reply(visit: Visit, entry: Entry, spent: set[str | None]) -> None:
    """`spent` are the actions that were pressed since."""
    if entry.state == "waiting":
        with st.chat_message("assistant", avatar=_BRAIN), st.container(key=f"thinking-{entry.id}"):
            st.text("…")
    if not (entry.reply and entry.reply["text"]):
        return
    with st.chat_message("assistant", avatar=_BRAIN):
        st.text(entry.reply["text"])
        for file_id in entry.reply["files"]:
            if file := media.get(visit.database, file_id):
                parts.file_button(visit, file, str(entry.id))
        for row_number, row in enumerate(keyboard_from_json(entry.reply["buttons"])):
            with st.container(horizontal=True, gap="xsmall"):
                for place, button in enumerate(row):
                    key, label = f"press-{entry.id}-{row_number}-{place}", button.label
                    press = partial(Sender.of(visit).send, Message(action=button.action))
                    parts.once_button(visit, key, label, label, press, key, disabled=button.action in spent)


def _submit(visit: Visit) -> None:
    given = st.session_state["message"]
    visit.outcome = None
    with visit.trying():
        Sender.of(visit).submit(given.text, [*filter(None, [given.audio]), *given.files])
    if visit.outcome:  # It was not sent, so the words go back into the box.
        st.session_state["message"] = given.text
