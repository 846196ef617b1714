from datetime import date, timedelta

from tests.support.seeding import by_number, seed, set_fields
from third_brain.interfaces.dashboard.visit import ACTOR


def tap(page, text):
    box = next(it for it in page.app.checkbox if it.label == text)
    box.set_value(not box.value)
    page.run()


def ticked(page):
    return [it.label for it in page.app.checkbox if it.value]


def test_the_last_tick_completes_a_thought_and_unticking_reopens_it(brain, open_page, clock):
    seed(brain, "Buy milk and eggs", items=("milk", "eggs"), list_name="shopping")
    seed(brain, "Middlemarch", items=(), list_name="reading")
    seed(brain, "Oil the gate", items=())
    page = open_page("lists")
    assert [it.label for it in page.app.checkbox] == ["milk", "eggs", "Middlemarch"]
    for text in ("milk", "eggs", "Middlemarch"):
        tap(page, text)
    assert by_number(brain, "status") == {1: "Done", 2: "Done", 3: "New"}
    tap(page, "milk")
    assert ticked(page) == ["eggs", "Middlemarch"]
    assert by_number(brain, "status")[1] == "New"
    clock.now += timedelta(days=1)
    assert [it.label for it in open_page("lists").app.checkbox] == ["milk", "eggs"]


def test_a_tick_leaves_one_made_elsewhere(brain, open_page):
    seed(brain, "Buy milk, eggs and tea", items=("milk", "eggs", "tea"), list_name="shopping")
    here, there = open_page("lists"), open_page("lists")
    tap(there, "milk")
    tap(here, "tea")
    assert ticked(here) == ["milk", "tea"]
    here.click("Undo")
    assert [item.done for item in brain.thoughts()[0].items] == [True, False, False]


def test_a_repeating_list_comes_round_once(brain, open_page, clock):
    [milk] = seed(brain, "Buy milk", items=("milk",), list_name="shopping")
    set_fields(brain, milk, target_date=clock.now.date(), date_is_default=False, repeat="FREQ=WEEKLY")
    page = open_page("lists")
    tap(page, "milk")
    assert by_number(brain, "target_date") == {1: date(2027, 3, 17)}
    assert [it.disabled for it in page.app.checkbox] == [True]


def test_rows_and_the_table_show_title_items_and_importance(brain, open_page):
    seed(brain, "Um, so, the shed: sand it, <paint> it", title="The shed", items=("sand", "<paint>"))
    page = open_page("today")
    page.click("open-anytime-1")
    tap(page, "sand")
    page.click("Important")
    page = open_page("today")
    assert "★</span> The shed" in page.text
    assert "<s>sand</s> · &lt;paint&gt;" in page.text
    assert list(open_page("thoughts").app.data_editor[0].value["title"]) == ["★ The shed · 1/2"]


def test_a_thought_from_before_lists_joins_its_list(brain, open_page, monkeypatch):
    seed(brain, "Buy milk and eggs")
    monkeypatch.setattr(brain.conversation.trained, "items_in", lambda text: (("milk", "eggs"), "shopping"))
    assert [it.label for it in open_page("lists").app.checkbox] == ["milk", "eggs"]


def test_a_list_in_the_chat_is_ticked_in_place(brain, open_page):
    seed(brain, "Buy milk and eggs", items=("milk", "eggs"), list_name="shopping")
    brain.say("/list", chat=ACTOR)
    page = open_page("chat")
    for label in ("⬜ milk", "✅ milk", "⬜ milk"):
        page.click(label)
    assert page.text.count("Shopping list:") == 1 and "☑ milk (#1)\n☐ eggs (#1)" in page.text
