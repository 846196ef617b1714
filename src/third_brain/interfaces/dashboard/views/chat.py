"""The conversation that Telegram carries, in the browser."""

from datetime import timedelta
from itertools import groupby

import streamlit as st

from third_brain.conversation.media.speech import spoken_message
from third_brain.conversation.message import Message
from third_brain.delivery import email
from third_brain.delivery.notice import keyboard_from_json
from third_brain.display import calendar_day
from third_brain.editing import values
from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.settings import Settings
from third_brain.store import inbox, media
from third_brain.store.inbox import Entry

_SHOWN_EXCHANGES = 20
_SHOWN_SPAN = timedelta(days=30)
_LONGEST_SHOWN = 4000
_OWNER, _BRAIN = ":material/person:", ":material/neurology:"
_EXAMPLES = (
    "Renew the passport by Friday",
    "Idea: a herb shelf by the kitchen window",
    "Remind me tomorrow at 9 to call the dentist",
    "What is due this week?",
)


def show(visit: Visit) -> None:
    now = visit.core.now()
    exchanges = inbox.exchanges(visit.database, ACTOR, now - _SHOWN_SPAN, now, _SHOWN_EXCHANGES)
    column = st.container(key="column")
    st.chat_input(
        "Tell it something, or ask",
        key="message",
        accept_audio=True,
        accept_file="multiple",
        max_upload_size=media.LARGEST_FILE >> 20,
        submit_mode="disable",  # of two messages sent during a slow reply, Streamlit would drop the first
        on_submit=_submit,
        args=(visit,),
    )
    with column:
        if visit.is_brain_empty:
            parts.heading("Welcome to Third Brain", "Tell it a thought. It files it, finds it, and brings it back.")
        else:
            parts.heading("Chat", "The same conversation as in Telegram. Type it or record it.")
        if len(exchanges) < len(_EXAMPLES):
            _first_steps(visit)
        for day, of_day in groupby(exchanges, lambda entry: visit.core.now(entry.sent_at).date()):
            st.caption("Today" if day == visit.today else calendar_day(day, visit.today), text_alignment="center")
            for entry in of_day:
                _exchange(visit, entry)


def _first_steps(visit: Visit) -> None:
    st.caption("Try one of these, or write your own below.")
    with st.grid(2, min_column_width=260, gap="xsmall"):
        for example in _EXAMPLES:
            st.button(example, width="stretch", on_click=_send, args=(visit, Message(text=example)))
    if step := _next_step(visit.core.settings):
        st.info(f"**Next step:** run `third-brain setup` in a terminal to {step}.", icon=":material/rocket_launch:")


def _next_step(settings: Settings) -> str | None:
    if not settings.secret("TELEGRAM_BOT_TOKEN"):
        return "connect a Telegram bot, and capture from your phone"
    if not email.is_set_up(settings):
        return "have the morning briefing sent by email"
    return None


def _exchange(visit: Visit, entry: Entry) -> None:
    if entry.said:
        with st.chat_message("user", avatar=_OWNER):
            st.text(entry.said[:_LONGEST_SHOWN])
    if entry.reply is None:
        return
    with st.chat_message("assistant", avatar=_BRAIN):
        st.text(entry.reply["text"])
        for file_id in entry.reply["files"]:
            if file := media.get(visit.database, file_id):
                parts.file_button(visit, file, str(entry.id))
        for row_number, row in enumerate(keyboard_from_json(entry.reply["buttons"])):
            with st.container(horizontal=True, gap="xsmall"):
                for place, button in enumerate(row):
                    key, press = f"press-{entry.id}-{row_number}-{place}", Message(action=button.action)
                    st.button(plain(button.label), key=key, size="small", on_click=_send, args=(visit, press))


def _submit(visit: Visit) -> None:
    given = st.session_state["message"]
    with visit.trying():
        if given.audio:
            _send(visit, spoken_message(visit.database, given.audio.getvalue(), given.audio.name))
        files = tuple(media.put(visit.database, file.getvalue(), file.name, file.type) for file in given.files)
        if given.text.strip():
            _send(visit, Message(text=values.content(given.text), files=files))
        elif files:
            _send(visit, Message(files=files))


def _send(visit: Visit, message: Message) -> None:
    with visit.trying():
        visit.brain.conversation.send(message, ACTOR)
