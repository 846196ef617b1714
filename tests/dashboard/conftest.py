import re

import pytest
from streamlit.testing.v1 import AppTest


def _script(brain, view):
    from importlib import import_module

    from third_brain.interfaces.dashboard import detail, pulse
    from third_brain.interfaces.dashboard.visit import Visit

    visit = Visit.current(brain)
    pulse.start(visit)
    module = import_module(f"third_brain.interfaces.dashboard.views.{view}")
    module.show(visit)
    pulse.show_reminders(visit)
    detail.show_with_outcome(visit)
    if view == "chat":
        module.await_replies(visit)


class Page:
    """One page, run without a browser."""

    def __init__(self, brain, view):
        self.app = AppTest.from_function(_script, args=(brain, view), default_timeout=120)
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception

    def click(self, name):
        """The first button with this key or label."""
        next(it for it in self.app.button if name in (it.key, re.sub(r"\u2060\\", "", it.label))).click()
        self.run()

    def choose(self, key, option):
        self.app.menu_button(key=key).click(option)
        self.run()

    @property
    def visit(self):
        return self.app.session_state["visit"]

    @property
    def table(self):
        return self.visit.keep("thoughts", lambda: None) or self.visit.keep("review", lambda: None)

    @property
    def numbers(self):
        return [thought.seq_id for thought in self.table.rows]

    def edit(self, edited_rows):
        """Report edits as the grid does: by position, and all of them each time."""
        self.app.session_state[self.table.key] = {"edited_rows": edited_rows, "added_rows": [], "deleted_rows": []}
        self.run()

    @property
    def figures(self):
        return {metric.label: metric.value for metric in self.app.metric}

    @property
    def text(self):
        return "\n".join([*(it.value for it in self.app.text), *(it.proto.body for it in self.app.get("html"))])


@pytest.fixture
def open_page(brain):
    return lambda view: Page(brain, view)
