"""One server, one brain and one tab serve all of these, and each test makes thoughts of its own."""

import csv
from contextlib import ExitStack
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import Grid, chromium, new_page, running_dashboard, settle
from tests.support.homes import write_home
from tests.support.ports import free_port
from tests.support.seeding import by_number, seed, set_fields
from third_brain import Brain
from third_brain.conversation.message import Message
from third_brain.store import facts, inbox

MARKUP = "see ![x](/p.png) <b>now **really** :red[hot] $1$"


@pytest.fixture(scope="module")
def home(tmp_path_factory, databases):
    return write_home(tmp_path_factory.mktemp("home"), DATABASE_URL=databases.create(), DASHBOARD_PASSWORD="sesame")


@pytest.fixture(scope="module")
def brain(home):
    with Brain.open(home) as brain:
        yield brain


@pytest.fixture(scope="module")
def start_server(home):
    """Each call stops the server before it, and starts another at the same address."""
    port = free_port()
    with ExitStack() as running:

        def start():
            running.close()
            return running.enter_context(running_dashboard(home, port))

        yield start


@pytest.fixture(scope="module")
def tab(start_server):
    address = start_server()
    with chromium() as browser:
        page = new_page(browser, base_url=address)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto("/")
        page.get_by_label("Password").fill("sesame")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Welcome to Third Brain")).to_be_visible()
        yield page
        assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []


@pytest.fixture(autouse=True)
def emptied(brain):
    """What one test leaves would change the rows that the next one counts on."""
    yield
    brain.deleter.delete([thought.seq_id for thought in brain.thoughts()])


@pytest.fixture
def go(tab):
    def go(name):
        """A page that is open already is left first, so that it starts afresh."""
        if tab.locator("h1").inner_text() == name:
            go("Today" if name == "Import" else "Import")
        tab.get_by_test_id("stTopNavLink").filter(has_text=name).click()
        expect(tab.locator("h1")).to_have_text(name)
        settle(tab)

    return go


def saved(tab, text):
    expect(tab.locator(".st-key-outcome")).to_contain_text(text)
    settle(tab)
    tab.get_by_role("button", name="Close").click()
    expect(tab.locator(".st-key-outcome")).to_have_count(0)
    settle(tab)


def close_detail(tab):
    settle(tab)  # A detail that is still being drawn would come back.
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    settle(tab)


def test_a_cell_edit_reaches_its_thought_when_rows_are_sorted_and_arrive(brain, tab, go):
    first, second = seed(brain, "Aardvark food", "Zebra paint")
    go("Thoughts")
    grid = Grid(tab)
    grid.click(-1, grid.WORDS_X)
    expect(grid.cell(0, "content")).to_have_text("Aardvark food")
    grid.open_editor(0, "status")
    [late] = seed(brain, "Late arrival")
    brain.update(first.seq_id, domain="Work")
    grid.option("Done").click()
    expect(tab.locator(".st-key-outcome")).to_contain_text(f"Saved #{first.seq_id} ")
    settle(tab)
    statuses = by_number(brain, "status")
    assert [statuses[it.seq_id] for it in (first, second, late)] == ["Done", "New", "New"]
    assert by_number(brain, "domain")[first.seq_id] == "Work"
    grid.click(0, grid.NUMBER_X)
    expect(tab.get_by_role("dialog").locator("blockquote")).to_have_text("Aardvark food")
    close_detail(tab)


def test_an_undated_idea_takes_a_date_and_loses_it(brain, tab, go):
    [idea] = seed(brain, "Herb shelf", type="Idea")
    go("Thoughts")
    grid = Grid(tab)
    grid.open_editor(0, "target_date")
    tab.locator("#portal input[type=date]").fill("0027-04-02")  # as typing 04 02 27 leaves it
    tab.keyboard.press("Enter")
    saved(tab, "Saved")
    assert by_number(brain, "target_date")[idea.seq_id] == date(2027, 4, 2)
    grid.go_to(0, "target_date")
    tab.keyboard.press("Delete")
    saved(tab, "Saved")
    assert by_number(brain, "target_date")[idea.seq_id] is None


def test_a_hundred_doubts_are_cleared_in_four_clicks(brain, tab, go):
    doubted = seed(brain, *(f"thing {number}" for number in range(100)), confidence=30, reason="it is vague")
    go("Review")
    Grid(tab).click(0, Grid.TICK_X)
    tab.get_by_role("button", name="Discard").click()
    saved(tab, f"Discarded #{doubted[-1].seq_id} ")
    tab.get_by_role("button", name="Select all").click()
    tab.get_by_role("button", name="Approve").click()
    saved(tab, "Approved 99 thoughts.")
    statuses = by_number(brain, "status")
    assert [statuses[it.seq_id] for it in doubted] == ["New"] * 99 + ["Cancelled"]


def test_captured_text_is_never_markup(brain, tab, go):
    main = tab.get_by_test_id("stMainBlockContainer")
    [thought] = seed(brain, MARKUP)
    go("Chat")
    tab.get_by_test_id("stChatInputTextArea").fill(f"Note: {MARKUP}")
    tab.get_by_test_id("stChatInputSubmitButton").click()
    bubbles = tab.get_by_test_id("stChatMessage")
    expect(bubbles).to_have_count(2)
    expect(bubbles.first).to_contain_text(MARKUP)
    settle(tab)
    brain.update(thought.seq_id, target_date="2020-01-01")
    go("Today")
    row = main.locator(f".st-key-row-overdue-{thought.seq_id}")
    expect(row.get_by_text(MARKUP, exact=True)).to_be_visible()
    row.locator(f".st-key-open-overdue-{thought.seq_id} button").click()
    expect(tab.get_by_role("dialog").locator("blockquote")).to_have_text(MARKUP)
    close_detail(tab)

    go("Import")
    name = "**a** _b_ :red[c] $1$ :smile: -> www.d.invalid.txt"
    tab.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": b"Gate code"})
    tab.get_by_role("button", name="Preview").click()
    expect(main.get_by_text("1 added")).to_be_visible()
    assert main.inner_text().replace("\u2060", "").count(name) >= 1
    assert main.locator("a, b, strong, em, .katex").count() == 0


def test_an_upload_is_imported_once_and_downloads_as_text(brain, tab, go):
    go("Import")
    upload = {"name": "list.csv", "mimeType": "text/csv", "buffer": b"content\n=SUM(A1:A9)\n"}
    tab.locator("input[type=file]").set_input_files(upload)
    for summary in ("1 added, 0 updated, 0 unchanged", "0 added, 0 updated, 1 unchanged"):
        tab.locator(".st-key-import button").click()
        expect(tab.get_by_text(summary)).to_be_visible()
        settle(tab)
    go("Thoughts")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        contents = [row["content"] for row in csv.DictReader(file)]
    assert len(contents) == len(brain.thoughts())
    assert contents.count("'=SUM(A1:A9)") == 1


def click_twice(tab, button):
    """A double click, and one more on the same spot when the page has answered, as from a slow hand."""
    button.hover()
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.mouse.dblclick(*spot)
    expect(tab.locator(".st-key-outcome")).to_be_visible()
    settle(tab)
    tab.mouse.click(*spot)
    settle(tab)


def test_a_double_click_on_done_completes_one_task(brain, tab, go):
    first, second = seed(brain, "Oil the gate", "Post the form")
    for thought in (first, second):
        brain.update(thought.seq_id, target_date="2020-01-01")
    go("Today")
    click_twice(tab, tab.get_by_role("button", name="Done").first)
    assert by_number(brain, "status") == {first.seq_id: "Done", second.seq_id: "New"}
    expect(tab.locator(".st-key-outcome")).to_contain_text("Oil the gate")
    tab.get_by_role("button", name="Undo").click()
    saved(tab, "Undone")
    assert set(by_number(brain, "status").values()) == {"New"}


def test_a_double_click_completes_one_occurrence(brain, tab, go):
    [bill], today = seed(brain, "Pay the rent"), brain.core.now().date()
    set_fields(brain, bill, target_date=today, date_is_default=False, repeat="FREQ=WEEKLY")
    go("Today")
    tab.get_by_role("button", name=str(bill.seq_id)).click()
    click_twice(tab, tab.get_by_role("dialog").get_by_role("button", name="Complete"))
    assert by_number(brain, "target_date") == {bill.seq_id: today + timedelta(7)}
    expect(tab.locator(".st-key-outcome")).to_contain_text("Next:")
    close_detail(tab)


def test_a_tap_ticks_an_item_and_a_second_unticks_it(brain, tab, go):
    seed(brain, "Buy milk, eggs and tea", items=("milk", "eggs", "tea"), list_name="shopping")
    go("Lists")
    tab.get_by_text("milk", exact=True).dblclick()
    tab.get_by_text("tea", exact=True).click()
    saved(tab, "Ticked “tea”")
    assert [item.done for item in brain.thoughts()[0].items] == [False, False, True]


def open_facts(tab):
    tab.goto("/facts")
    expect(tab.locator("h1")).to_have_text("Facts")
    settle(tab)


def test_a_double_click_removes_one_fact(brain, tab):
    now = brain.core.now()
    brain.core.database.commit([facts.put(facts.Fact(text=it, stated_at=now)) for it in ("I row", "I sing")])
    open_facts(tab)
    click_twice(tab, tab.get_by_role("button", name="Remove").first)
    assert [fact.text for fact in brain.facts.learnt()] == ["I sing"]


def test_a_draft_outlives_a_click_outside_and_a_change_elsewhere(brain, tab, go):
    [thought] = seed(brain, "Oil the gate")
    go("Today")
    tab.get_by_role("button", name=str(thought.seq_id)).click()
    tab.get_by_role("button", name="Edit").click()
    words = tab.get_by_role("textbox", name="Words", exact=True)
    words.fill("Oil the gate and the shed door")
    tab.mouse.click(20, 500)
    settle(tab)
    brain.update(thought.seq_id, content="Oil the side gate")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator(".st-key-outcome-failure")).to_contain_text("changed elsewhere")
    expect(words).to_have_value("Oil the gate and the shed door")
    assert by_number(brain, "content") == {thought.seq_id: "Oil the side gate"}
    settle(tab)
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator(".st-key-outcome")).to_contain_text("Saved")
    assert by_number(brain, "content") == {thought.seq_id: "Oil the gate and the shed door"}
    close_detail(tab)


def test_chat_takes_keys_and_messages_while_a_reply_is_pending(brain, tab, go):
    database, texts = brain.core.database, ["Buy tofu", "Oil the gate", "Post the form"]
    seed(brain, "Call the vet")
    go("Chat")
    slow = inbox.receive(key="slow", chat="dashboard", payload=Message(text="hello"), sent_at=brain.core.now())
    _, held = database.commit([slow, inbox.lease("dashboard", 600)])  # All that follows waits behind this one.
    box = tab.get_by_test_id("stChatInputTextArea")
    box.click()
    for text in texts:
        tab.keyboard.type(f"{text}\n")
        expect(tab.get_by_test_id("stChatMessage").get_by_text(text, exact=True)).to_be_visible()
    tab.keyboard.type("half a sent")
    database.commit([inbox.release(inbox.from_row(held), pause=0, error=None, is_attempt=False)])
    expect(tab.get_by_test_id("stChatMessage").filter(has_text="Saved #").filter(has_text=texts[-1])).to_be_visible()
    settle(tab)
    expect(box).to_have_value("half a sent")
    now = brain.core.now()
    assert [it.said for it in inbox.exchanges(database, "dashboard", now - timedelta(1), now, 3)] == texts


def test_the_first_action_after_a_restart_is_done_and_no_earlier_one_again(brain, tab, go, start_server):
    """A long sleep ends a tab's session just as a restart does."""
    older, newer = seed(brain, "Oil the gate", "Post the form")
    brain.facts.set_base_text("- I live in Ghent")
    other = tab.context.new_page()
    other.goto(tab.url.rpartition("/")[0] + "/facts")
    base = other.get_by_role("textbox", name="Base facts", exact=True)
    base.fill("- I live in Ghent\n- I row")
    tab.bring_to_front()
    go("Thoughts")
    grid = Grid(tab)
    grid.open_editor(0, "status")
    grid.option("Done").click()
    expect(tab.locator(".st-key-outcome")).to_be_visible()
    settle(tab)
    brain.update(newer.seq_id, status="Cancelled")
    brain.facts.set_base_text("- I live in Ghent\n- Mia is my daughter")

    start_server()
    expect(tab.locator(".st-key-outcome")).to_have_count(0)  # The new session has drawn the page.
    settle(tab)
    grid.open_editor(1, "status")
    grid.option("Done").click()
    saved(tab, "Oil the gate")
    assert by_number(brain, "status") == {older.seq_id: "Done", newer.seq_id: "Cancelled"}

    other.bring_to_front()
    expect(base).to_be_enabled()
    settle(other)
    other.get_by_role("button", name="Save").click()
    saved(other, "Saved")
    assert brain.facts.known().base.splitlines() == ["- I live in Ghent", "- I row", "- Mia is my daughter"]
    other.close()
