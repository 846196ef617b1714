"""One thought in full: its words, source, files, history and neighbours."""

from contextlib import suppress
from datetime import date, datetime, time
from functools import partial

import streamlit as st

from third_brain.dates import repeat_text
from third_brain.display import calendar_day, due_text
from third_brain.editing.deleting import WARNING
from third_brain.interfaces.dashboard import checklist, edits, parts, rewording, rows, scheduling
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import DETAIL, Visit
from third_brain.interfaces.dashboard.wording import moment_text
from third_brain.store import changes, inbox, media
from third_brain.store import thoughts as stored
from third_brain.store.changes import Change
from third_brain.text import excerpt
from third_brain.thought import Status, Thought, default_title

_LONGEST_SHOWN = 50_000
_LARGEST_PREVIEW = 25 * 2**20
_PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")
_MOST_CHANGES = 30
_MOST_REMINDERS = 5
_IMPLIED = (
    "date_is_default",
    "planned_reminders",
    "reminder_zone",
    "repeat_usual",
    "repeat_day",
    "repeat_snooze",
    "is_itemised",
    "as_written",
    "is_edited_out",
)
_FIELD_NAMES = {
    "content": "words",
    "target_date": "date",
    "target_time": "time",
    "remind_at": "reminder",
    "is_cleared_for_work": "cleared for work",
    "is_important": "important",
    "list_name": "list",
}


def show_with_outcome(visit: Visit) -> None:
    """The outcome goes inside an open detail, as nothing behind one can be clicked."""
    if seq_id := rewording.in_hand():
        # A stray click or Escape would take the draft with it.
        st.dialog(f"Edit #{seq_id}", width="medium", position="right", dismissible=False)(rewording.show)(visit, seq_id)
    elif visit.opened is None:
        parts.outcome_bar(visit)
    else:
        st.dialog("Thought", width="medium", position="right", on_dismiss=partial(visit.open, None))(_body)(visit)


def _body(visit: Visit) -> None:
    found = stored.get(visit.database, [visit.opened] if visit.opened else [])
    if not found:
        visit.open(None)
        st.rerun()
    [thought] = found
    _words(thought)
    if thought.items[1:]:
        with st.container(gap=None):
            checklist.show(visit, thought, "detail")
    with st.container(horizontal=True, gap="xsmall"):
        _status_buttons(visit, thought)
        _labels(visit, thought)
        scheduling.button(visit, thought)
        _importance(visit, thought)
        rewording.button(visit, thought)
        _delete(visit, thought)
    st.html(render("pairs.html", rows=_facts(visit, thought)))  # below the buttons, as they change its height
    for file in media.files_of(thought):
        _file(visit, file)
    st.subheader("History", anchor=False)
    history = changes.history(visit.database, thought.seq_id)[::-1][:_MOST_CHANGES]
    steps = [(moment_text(visit, change.made_at), _change_text(visit, change)) for change in history]
    st.html(render("pairs.html", rows=steps or [("", "Unchanged since it arrived.")]))
    if related := [hit.thought for hit in visit.core.finder.related(thought) if hit.is_relevant]:
        st.subheader("Related", anchor=False)
        rows.show(visit, related, "related")
    parts.outcome_bar(visit)


def _words(thought: Thought) -> None:
    labels = (thought.status, thought.domain, thought.type, "Event" * thought.is_event, "★" * thought.is_important)
    title = thought.title if thought.title != default_title(thought.content) else ""
    words = thought.content[:_LONGEST_SHOWN]
    st.html(render("detail.html", thought=thought, labels=filter(None, labels), title=title, words=words))


def _facts(visit: Visit, thought: Thought) -> list[tuple[str, str]]:
    message_id, details = thought.details.get("message_id"), thought.details
    message = inbox.get(visit.database, message_id) if isinstance(message_id, int) else None
    said = message.said if message and message.said and message.said.strip() != thought.content else ""
    place = (message and _channel(message.chat), thought.source, thought.source_id, details.get("url"))
    facts = {
        "Date": due_text(thought, visit.today),
        "Repeats": thought.repeat and repeat_text(thought.repeat),
        "Reminders": "; ".join(moment_text(visit, moment) for moment in thought.reminders[:_MOST_REMINDERS]),
        "List": thought.list_name,
        "Remarks": "; ".join(thought.remarks),
        "Topics": ", ".join(thought.topics),
        "Saved": moment_text(visit, thought.created_at),
        "Source": " · ".join(str(part) for part in (thought.origin.capitalize(), *place) if part),
        "Forwarded from": details.get("forwarded_from"),
        "Whole message": excerpt(said, 600),
        "In Review because": thought.status == Status.REVIEW and details.get("reason"),
    }
    return [(name, str(value)) for name, value in facts.items() if value]


def _file(visit: Visit, file: media.File) -> None:
    read = partial(media.read, visit.database, file)
    with visit.trying():
        if file.size <= _LARGEST_PREVIEW and file.mime_type.startswith("audio/"):
            st.audio(read(), format=file.mime_type)
        elif file.size <= _LARGEST_PREVIEW and file.mime_type in _PICTURES:
            parts.picture(read())
    parts.file_button(visit, file, "detail")


def _status_buttons(visit: Visit, thought: Thought) -> None:
    for label, verb, status in visit.hold(f"offers-{thought.seq_id}", partial(_offers, thought), DETAIL):
        change = partial(edits.change, visit, verb, [thought], status=status)
        parts.once_button(visit, DETAIL, label, verb, change, f"detail-{label}-{edits.occurrence(thought)}")


def _offers(thought: Thought) -> list[tuple[str, str, Status]]:
    if not thought.is_open:
        return [("Reopen", "Reopened", Status.NEW)]
    if thought.status == Status.REVIEW:
        return [("Approve", "Approved", Status.NEW), ("Discard", "Discarded", Status.CANCELLED)]
    return [("Complete", "Completed", Status.DONE), ("Cancel", "Cancelled", Status.CANCELLED)]


def _labels(visit: Visit, thought: Thought) -> None:
    def change(verb: str, **fields: object) -> None:
        edits.change(visit, verb, [thought], **fields)

    rows.confirm_work_button(visit, thought, "detail")
    parts.move_button(visit, "detail-move", change, size="small")
    parts.reschedule_button(visit, f"detail-date-{thought.seq_id}-{thought.target_date}", change, size="small")


def _importance(visit: Visit, thought: Thought) -> None:
    was_important = thought.is_important
    st.button(
        "Important",
        icon=":material/star:",
        size="small",
        type="primary" if was_important else "secondary",
        key=f"important-{was_important}",
        on_click=edits.rework,
        args=(
            visit,
            "Unstarred" if was_important else "Starred",
            thought,
            lambda _: {"is_important": not was_important},
        ),
    )


def _delete(visit: Visit, thought: Thought) -> None:
    with st.popover("Delete for good", icon=":material/delete:", size="small"):
        st.text(WARNING, width=320)
        if st.button(f"Yes, delete #{thought.seq_id}", key=f"delete-{thought.seq_id}", type="primary"):
            with st.spinner("Taking it out of the wiki and the vault…"):
                visit.do(f"Deleted #{thought.seq_id} for good.", partial(visit.brain.deleter.delete, [thought.seq_id]))
            st.rerun()


def _change_text(visit: Visit, change: Change) -> str:
    if (before := change.before) is None:
        return f"Saved as {change.after.get('status')} ({_channel(change.actor)})"
    steps = (
        f"{_FIELD_NAMES.get(name, name.replace('_', ' '))}: "
        f"{_value(visit, name, before.get(name))} → {_value(visit, name, value)}"
        for name, value in change.after.items()
        if name not in _IMPLIED or len(change.after) == 1
    )
    return f"{'; '.join(steps)} ({_channel(change.actor)})"


def _value(visit: Visit, name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name == "items" and isinstance(value, list):
        value = [f"{it.get('text')}{' ✓' if it.get('done') else ''}" for it in value if isinstance(it, dict)]
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value or "")
    with suppress(ValueError):  # An adopted table may have held anything.
        if name == "target_date":
            return calendar_day(date.fromisoformat(text), visit.today)
        if name == "target_time":
            return f"{time.fromisoformat(text):%H:%M}"
        if name == "remind_at":
            return moment_text(visit, datetime.fromisoformat(text))
        if name == "repeat" and text:
            return repeat_text(text)
    return excerpt(text, 200) or "none"


def _channel(chat: str) -> str:
    """ "telegram:42" reads as "telegram"."""
    return "terminal" if chat == "local" else chat.partition(":")[0]
