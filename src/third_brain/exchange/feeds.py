"""The calendars that an app may subscribe to. Each has a secret address, and there is none until one is asked for."""

import hmac
import io
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace

from third_brain.core import Core
from third_brain.editing import values
from third_brain.files import locked, write_atomically
from third_brain.masking import mask_secrets
from third_brain.store import reminders, thoughts
from third_brain.thought import OPEN, WORK, Filter, Thought

_TOKEN_BYTES = 24


@dataclass(frozen=True)
class Feed:
    domain: str | None  # None: all of them
    token: str = field(default_factory=lambda: secrets.token_hex(_TOKEN_BYTES), repr=False)


class Feeds:
    """They are kept in the home and out of backups, so that a restore brings back no address that was revoked."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._path = core.settings.path_for_environment("calendar-feeds.json")

    def every(self) -> list[Feed]:
        with suppress(FileNotFoundError, ValueError, TypeError):  # a damaged file serves nothing
            return [Feed(**feed) for feed in json.loads(self._path.read_bytes())]
        return []

    def find(self, token: str) -> Feed | None:
        given = token.encode(errors="replace")
        return next((it for it in self.every() if hmac.compare_digest(it.token.encode(), given)), None)

    def open(self, domain: str | None = None, *, is_new: bool = False) -> Feed:
        """The feed of one domain or of all, made if need be. `is_new` revokes its old address."""
        domain = values.choice("domain", domain, self._core.config.domains) if domain is not None else None
        with self._changing() as feeds:
            if is_new or domain not in feeds:
                feeds[domain] = Feed(domain)
            return feeds[domain]

    def close(self, domain: str | None = None) -> list[Feed]:
        """Revoke one domain's feed, or every feed. Returns those that there were."""
        with self._changing() as feeds:
            named = [it for it in feeds if domain is None or (it or "").casefold() == domain.strip().casefold()]
            return [feeds.pop(it) for it in named]

    def contents(self, feed: Feed) -> bytes:
        """A Work feed holds only what is cleared for work. Keys are masked, as a calendar service will keep a copy."""
        from third_brain.exchange.calendar import write_calendar

        where = Filter(
            statuses=OPEN,
            domains=(feed.domain,) if feed.domain else (),
            is_held_back=False if feed.domain == WORK else None,
        )
        out, name = io.BytesIO(), f"Third Brain: {feed.domain}" if feed.domain else "Third Brain"
        write_calendar(map(_masked, self._dated(where)), self._core.zones(), out, name)
        return out.getvalue()

    def _dated(self, where: Filter) -> Iterator[Thought]:
        database = self._core.database
        yield from thoughts.stream(database, replace(where, has_stated_date=True))
        if only_reminding := tuple(it.seq_id for it in reminders.that_remind(database) if not it.stated_date):
            yield from thoughts.stream(database, replace(where, seq_ids=only_reminding))

    @contextmanager
    def _changing(self) -> Iterator[dict[str | None, Feed]]:
        with locked(self._path.with_name(".calendar-feeds.lock")):
            feeds = {feed.domain: feed for feed in self.every()}
            yield feeds
            write_atomically(self._path, json.dumps([asdict(feed) for feed in feeds.values()]))


def _masked(thought: Thought) -> Thought:
    title = mask_secrets(thought.title) if thought.has_own_title else ""
    return replace(thought, content=mask_secrets(thought.content), title=title)
