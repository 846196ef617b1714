"""How long pages and edits take in a real browser: python -m benchmarks.dashboard HOME"""

import json
import statistics
import sys
import time
from pathlib import Path

import typer
from playwright.sync_api import expect

from tests.support.browser import Grid, chromium, new_page, running_dashboard, settle
from third_brain import Brain
from third_brain.store import thoughts

ROUNDS = 7
PAGES = ("Today", "Review", "Chat", "Insights", "Thoughts")


def run(home):
    """Median seconds from a click to the finished page. Each edit is undone again."""
    with Brain.open(home) as brain, running_dashboard(home) as address, chromium() as browser:
        tab = new_page(browser)
        results = {"thoughts": thoughts.count(brain.core.database)}
        _open(tab, address)  # waits for the server to start
        results["open_in_new_tab"] = statistics.median(_timed(_open, tab, address) for _ in range(3))
        times = [{name: _timed(_turn_to, tab, name) for name in PAGES} for _ in range(ROUNDS)]
        results |= {f"page_{name.lower()}": statistics.median(it[name] for it in times) for name in PAGES}
        results["next_page"] = statistics.median(_timed(_next_page, tab) for _ in range(ROUNDS))
        _open(tab, address)
        saved, confirmed = zip(*(_edit(tab, brain) for _ in range(ROUNDS)), strict=True)
        results |= {"edit_saved": statistics.median(saved), "edit_confirmed": statistics.median(confirmed)}
    return {name: round(value, 3) for name, value in results.items()}


def _timed(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def _until(tab, condition, argument=None):
    """Checked every frame: Playwright's own waits look only every few tenths of a second."""
    idle = "document.querySelector('[data-test-script-state=notRunning]')"
    tab.wait_for_function(f"it => {idle} && ({condition})", arg=argument, polling="raf")


_FIRST_WORDS = """document.querySelector('td[aria-colindex="4"]')?.textContent"""


def _open(tab, address):
    tab.goto(address)
    _until(tab, _FIRST_WORDS)


def _turn_to(tab, name):
    tab.get_by_test_id("stTopNavLink").filter(has_text=name).dispatch_event("click")
    _until(tab, "document.querySelector('h1')?.textContent == it", name)
    if name == "Thoughts":
        _until(tab, _FIRST_WORDS)


def _next_page(tab):
    before = tab.evaluate(_FIRST_WORDS)
    tab.get_by_role("button", name="Next page").dispatch_event("click")
    _until(tab, f"![undefined, it].includes({_FIRST_WORDS})", before)


def _edit(tab, brain):
    """Seconds until the database holds the edit, and until the page says so."""
    database, grid = brain.core.database, Grid(tab)
    [thought] = thoughts.page(database, limit=1)
    status = "Done" if thought.status == "Cancelled" else "Cancelled"
    grid.open_editor(0, "status")
    grid.option(status).hover()
    started = time.perf_counter()
    tab.mouse.down()
    tab.mouse.up()
    while thoughts.one(database, thought.seq_id).status != status:
        if time.perf_counter() - started > 30:
            raise TimeoutError("The edit was not saved.")
        time.sleep(0.005)
    saved = time.perf_counter() - started
    _until(tab, "document.querySelector('.st-key-undo')")
    confirmed = time.perf_counter() - started
    tab.get_by_role("button", name="Undo").click()
    expect(tab.get_by_text("Undone.")).to_be_visible()
    settle(tab)
    return saved, confirmed


if __name__ == "__main__":
    typer.confirm(f"This edits the newest thought in {sys.argv[1]}, and undoes that. Go on?", abort=True, err=True)
    print(json.dumps(run(Path(sys.argv[1])), indent=2))
