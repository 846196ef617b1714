"""The outbox: messages queued once and delivered at least once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from third_brain.store import leases
from third_brain.store.database import Call, Database

RECENT_SENDS = 10


@dataclass(frozen=True)
class Grounds:
    """What a notice's recipient and words were worked out from."""

    audience: str | None  # a domain for email, a speaker or nobody special for Telegram
    marks: Mapping[str, str]  # a checksum of each thought that it shows, by number


@dataclass(frozen=True)
class Outgoing:
    id: int
    key: str
    channel: str
    recipient: str
    body: Mapping[str, Any]
    seq_ids: Sequence[int]
    grounds: Grounds | None
    attempts: int
    lease: str
    recent_sends: Sequence[float]  # how many seconds ago its recipient's last messages left, the latest first


def queue(*, key: str, channel: str, recipient: str, body: Mapping[str, Any], seq_ids: Sequence[int] = ()) -> Call:
    """A key that was queued before adds nothing. `seq_ids` are the thoughts the message shows."""
    return Call("queue_outgoing", key=key, channel=channel, recipient=recipient, body=body, seq_ids=seq_ids)


def with_grounds(calls: Sequence[Call], grounds: Grounds) -> list[Call]:
    """The same `queue` calls, for a notice that is to be checked when it is sent."""
    return [Call(it.function, **it.arguments | {"body": {**it.arguments["body"], "grounds": grounds}}) for it in calls]


def withdraw(outgoing: Outgoing) -> Call:
    """Its key can then be queued again."""
    return Call("withdraw_outgoing", id=outgoing.id, lease=outgoing.lease)


def or_when_late(on_time: Sequence[Call], late: Sequence[Call], after_seconds: float) -> list[Call]:
    """Join two wordings of the same `queue` calls. The second is sent if they wait this long, as in an outage."""
    calls = []
    for usual, other in zip(on_time, late, strict=True):
        body = {**usual.arguments["body"], "when_late": {"after": after_seconds, "body": other.arguments["body"]}}
        calls.append(Call(usual.function, **usual.arguments | {"body": body}))
    return calls


def lease(database: Database, channels: Sequence[str], seconds: float) -> Outgoing | None:
    row = database.write(
        "lease_outgoing", channels=channels, holder=leases.holder(), seconds=seconds, most_recent=RECENT_SENDS
    )
    if row is None:
        return None
    if (late := row["body"].pop("when_late", None)) and row["waited"] > late["after"]:
        row["body"] = late["body"]
    row["grounds"] = (grounds := row["body"].pop("grounds", None)) and Grounds(**grounds)
    return Outgoing(**{name: row[name] for name in Outgoing.__dataclass_fields__})


def seconds_until_next(database: Database, channel: str) -> float | None:
    """0 when a message can be leased now, and None when none waits."""
    seconds = database.read("seconds_until_outgoing", channel=channel)
    return None if seconds is None else max(float(seconds), 0)


def renew(database: Database, outgoing: Outgoing, seconds: float) -> None:
    database.read("renew_outgoing", id=outgoing.id, lease=outgoing.lease, seconds=seconds)


def settle(
    database: Database,
    outgoing: Outgoing,
    state: Literal["waiting", "sent", "failed"],
    *,
    sent_ref: str | None = None,
    error: str | None = None,
    pause: float = 0,
) -> None:
    database.write(
        "settle_outgoing",
        id=outgoing.id,
        lease=outgoing.lease,
        state=state,
        sent_ref=sent_ref,
        error=error,
        seconds=pause,
    )


def thoughts_in(database: Database, recipient: str, sent_ref: str) -> list[int]:
    """The thoughts that a sent message showed."""
    return list(database.read("thoughts_in_sent_message", recipient=recipient, sent_ref=sent_ref))
