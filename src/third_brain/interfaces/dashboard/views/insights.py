"""What was captured and completed, what the models cost, and whether the machinery runs."""

from datetime import date, datetime, timedelta

import streamlit as st
from dateutil.relativedelta import relativedelta

from third_brain.interfaces.dashboard import charts, parts
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.interfaces.dashboard.wording import moment_text
from third_brain.store import tallies, usage
from third_brain.text import excerpt
from third_brain.thought import Origin

_DAYS, _WEEKS, _MONTHS = _SPANS = ("30 days", "12 weeks", "12 months")
_OWN = (Origin.SAID, Origin.FORWARDED)
_LONGEST_SILENCE = timedelta(minutes=15)


def show(visit: Visit) -> None:
    parts.heading("Insights", "What came in, what got done, and how the machinery is doing.")
    with st.container(horizontal=True, vertical_alignment="center"):
        span = st.segmented_control("Span", _SPANS, default=_DAYS, required=True, label_visibility="collapsed")
        origins = tuple(Origin) if st.toggle("With imports and the coding journal") else _OWN
    first_days = _first_days(span, visit.today)
    activity = tallies.activity(visit.database, first_days, visit.core.settings.zone, origins)
    used = usage.since(visit.database, first_days[0])
    totals: dict[str, int | str] = {
        "Captured": sum(work.captured for work in activity.periods.values()),
        "Completed": sum(work.completed for work in activity.periods.values()),
        "Requests": sum(it.requests for it in used),
        "Tokens": sum(it.input_tokens + it.output_tokens for it in used),
    }
    parts.figures("insights", totals)
    _activity(activity, span)
    with st.grid(2, min_column_width=380):
        with st.card("Queue and routines", icon=":material/monitor_heart:"):
            _health(visit)
        with st.card("Hosted models", icon=":material/cloud:"):
            _usage(used)


def _first_days(span: str, today: date) -> list[date]:
    if span == _DAYS:
        return [today - timedelta(back) for back in reversed(range(30))]
    if span == _WEEKS:
        return [today - timedelta(today.weekday(), weeks=back) for back in reversed(range(12))]
    return [today - relativedelta(months=back, day=1) for back in reversed(range(12))]


def _activity(activity: tallies.Activity, span: str) -> None:
    if not activity.domains:
        parts.nothing_here(
            "Nothing in this time",
            "Charts appear as you capture and complete things. Imports count only with the switch above.",
        )
        return
    periods = {f"{day:%b}" if span == _MONTHS else f"{day.day} {day:%b}": it for day, it in activity.periods.items()}
    with st.card("Over time", height="content"):
        st.echarts_chart(charts.bars(periods), height=230, alt="Thoughts captured and completed over time")
    with st.grid(2, min_column_width=380):
        for title, work in (("By domain", activity.domains), ("By topic", activity.topics)):
            with st.card(title):
                st.echarts_chart(charts.bars(work, sideways=True), height=260, alt=f"Captured and completed, {title}")


def _usage(used: list[usage.Usage]) -> None:
    if not used:
        st.caption("No requests in this time: everything ran on this machine.")
        return
    rows = []
    for model in sorted({it.model for it in used}):
        requests, failures, sent, received = (
            sum(getattr(it, name) for it in used if it.model == model)
            for name in ("requests", "failures", "input_tokens", "output_tokens")
        )
        rows.append((model, f"{requests:,} requests ({failures:,} failed), {sent:,} tokens in, {received:,} out"))
    st.html(render("pairs.html", rows=rows))


def _health(visit: Visit) -> None:
    health = visit.brain.routines.health()

    def when(moment: datetime | None) -> str:
        return moment_text(visit, moment) if moment else "never"

    is_silent = health.last_tick is None or visit.core.now() - health.last_tick > _LONGEST_SILENCE
    rows = [
        ("Schedule", "Not running. Start third-brain up." if is_silent else "Running", is_silent),
        ("Inbox", f"{health.inbox_waiting:,} waiting, {health.inbox_set_aside:,} failed", bool(health.inbox_set_aside)),
    ]
    for it in health.outbox:
        backlog = f"{it.waiting:,} waiting, {it.failed:,} failed for {it.recipient}. {excerpt(it.error or '')}"
        rows.append((it.channel.capitalize(), backlog, bool(it.failed or it.error)))
    for job in health.jobs:
        runs = f"Last: {when(job.last_run)}. Next: {when(job.next_run)}. {excerpt(job.error or '')}"
        rows.append((job.name.replace("_", " ").capitalize(), runs, bool(job.error)))
    st.html(render("health.html", rows=rows))
