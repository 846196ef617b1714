"""Briefings, reminders, facts and the schedule, as `brain.routines` offers them."""

from datetime import datetime

from third_brain.core import Core
from third_brain.exchange.services import Exchange
from third_brain.knowledge.services import Knowledge
from third_brain.routines.facts.book import Facts


class Routines:
    def __init__(self, core: Core, exchange: Exchange, knowledge: Knowledge) -> None:
        self._core = core
        self.facts = Facts(core)

    def tick(self, at: datetime | None = None) -> None:
        """Run whatever is due, and send what is waiting."""
        self._core.courier.deliver_waiting()
