"""The dashboard in a real browser."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from playwright.sync_api import expect, sync_playwright

from tests.support.needs import require
from tests.support.ports import free_port
from third_brain.interfaces.dashboard import launch
from third_brain.settings import Settings

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 120_000  # The first message loads the models.
_STILL = """() => new Promise(done => {
    let stillFrames = 0;
    const look = () => {
        const isStill = document.querySelector('[data-test-script-state="notRunning"]')
            && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]');
        stillFrames = isStill ? stillFrames + 1 : 0;
        stillFrames < 6 ? requestAnimationFrame(look) : done(true);
    };
    look();
})"""


@contextmanager
def running_dashboard(home, port=None):
    """Serve a home on a free loopback port, and give the link that opens it."""
    where = {"DASHBOARD_PORT": str(port or free_port()), "DASHBOARD_HOST": "127.0.0.1"}
    settings = Settings.load(home)
    settings = replace(settings, variables={**settings.variables, **where})
    with patch.dict("os.environ", where):
        process = launch.start(settings)
    with process:
        try:
            yield launch.link(settings)
        finally:
            process.terminate()


@contextmanager
def chromium():
    executable = require("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=executable, args=QUIET) as browser:
        yield browser


def new_page(browser, **options):
    context = browser.new_context(**{"viewport": {"width": 1440, "height": 900}, **options})
    context.set_default_timeout(PATIENCE_MS)
    return context.new_page()


def settle(page):
    """Wait until the page's script has run to its end, and no further run has followed at once."""
    page.wait_for_function(_STILL)


class Grid:
    """The table of thoughts. It is a canvas, with a hidden copy of its cells for screen readers."""

    HEADER, ROW = 35, 36
    TICK_X, NUMBER_X, WORDS_X = 18, 62, 420
    COLUMNS = ("selected", "number", "title", "content", "status", "domain", "type", "target_date")

    def __init__(self, page):
        self.page = page

    def cell(self, row, column):
        return self.page.locator(f'td[aria-colindex="{self.COLUMNS.index(column) + 1}"]').nth(row)

    def click(self, row, x):
        canvas = self.page.get_by_test_id("data-grid-canvas")
        self.cell(0, "content").wait_for(state="attached")
        # Forced, as a scroller lies over the canvas. The trial waits until the page has stopped moving.
        self.page.locator(".dvn-scroller").hover(trial=True)
        position = {"x": x, "y": self.HEADER + self.ROW * (row + 0.5)}
        canvas.hover(position=position, force=True)
        self.page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        canvas.click(position=position, force=True)

    def go_to(self, row, column):
        self.click(row, self.WORDS_X)
        expect(self.cell(row, "content")).to_have_attribute("aria-selected", "true")
        for name in self.COLUMNS[self.COLUMNS.index("content") + 1 : self.COLUMNS.index(column) + 1]:
            self.page.keyboard.press("ArrowRight")
            expect(self.cell(row, name)).to_have_attribute("aria-selected", "true")

    def open_editor(self, row, column):
        self.go_to(row, column)
        self.page.keyboard.press("Enter")

    def option(self, name):
        return self.page.get_by_role("option", name=name)
