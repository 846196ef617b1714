import os
import re
import subprocess

from playwright.sync_api import expect

from tests.support.browser import chromium, new_page, settle
from tests.support.commands import output_of
from tests.support.homes import command
from tests.support.ports import free_port


def test_the_first_address_that_up_prints_opens_it_until_logging_out(make_home):
    home = make_home(DASHBOARD_PORT=free_port())
    environment = os.environ | {"THIRD_BRAIN_HOME": str(home)}
    with chromium() as browser, subprocess.Popen(command("up"), env=environment, stdout=subprocess.PIPE) as up:
        try:
            link = next(found[0].decode() for line in up.stdout if (found := re.search(rb"http\S+", line)))
            assert link == output_of(home, "dashboard", "--link").strip()
            stranger, tab = new_page(browser), browser.new_context().new_page()
            stranger.goto(link.partition("?")[0], timeout=0)
            expect(stranger.get_by_label("Token")).to_be_visible()
            second = tab.context.new_page()
            for page in (tab, second):
                page.goto(link)
                expect(page.get_by_text("Welcome to Third Brain")).to_be_visible()
                settle(page)
                assert "token" not in page.url
            second.get_by_role("button", name="Log out").click()
            expect(second.get_by_label("Token")).to_be_visible()
            tab.get_by_test_id("stTopNavLink").filter(has_text="Today").click()
            expect(tab.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        finally:
            up.terminate()
    assert link.partition("=")[2] not in "".join(log.read_text() for log in (home / "log").iterdir())
