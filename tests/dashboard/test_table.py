from datetime import date

from tests.support.seeding import by_number, seed
from third_brain.store import changes


def test_an_edit_reaches_its_thought_when_a_row_arrives_on_top(brain, open_page):
    seed(brain, "Oil the gate", "Post the form")
    page = open_page("thoughts")
    seed(brain, "Call the vet")
    page.edit({0: {"status": "Done"}})
    assert by_number(brain, "status") == {1: "New", 2: "Done", 3: "New"}
    page.run()
    assert page.numbers == [3, 2, 1]
    assert by_number(brain, "status") == {1: "New", 2: "Done", 3: "New"}


def test_an_edit_leaves_a_change_made_elsewhere(brain, open_page):
    seed(brain, "Oil the gate")
    page = open_page("thoughts")
    page.edit({0: {"domain": "Work"}})
    brain.update(1, domain="Home", content="Oil the side gate")
    page.edit({0: {"domain": "Work", "status": "Done"}})
    [thought] = brain.thoughts()
    assert (thought.content, thought.domain, thought.status) == ("Oil the side gate", "Home", "Done")
    assert len(changes.history(brain.core.database, 1)) == 4


def test_an_undated_idea_takes_a_date_and_loses_it(brain, open_page):
    seed(brain, "A herb shelf", type="Idea")
    page = open_page("thoughts")
    page.edit({0: {"target_date": "2027-04-02"}})
    assert by_number(brain, "target_date") == {1: date(2027, 4, 2)}
    page.edit({0: {"target_date": None}})
    assert by_number(brain, "target_date") == {1: None}


def test_a_cell_can_be_set_again_after_undo(brain, open_page):
    seed(brain, "Oil the gate")
    page = open_page("thoughts")
    page.edit({0: {"status": "Done"}})
    page.click("Undo")
    assert by_number(brain, "status") == {1: "New"}
    page.edit({0: {"status": "Done"}})
    assert by_number(brain, "status") == {1: "Done"}


def test_words_are_not_lost_to_a_blank_or_shortened_cell(brain, open_page):
    long_text = "A long note. " * 400 + "The end."
    seed(brain, "Oil the gate", long_text, type="Note")
    page = open_page("thoughts")
    page.edit({0: {"content": "A long note.…!"}})
    assert "too long to edit in the table" in page.text
    page.edit({1: {"content": " "}})
    assert "needs some words" in page.text
    assert by_number(brain, "content") == {1: "Oil the gate", 2: long_text}


def test_selected_rows_change_in_one_step_that_undo_takes_back(brain, open_page):
    seed(brain, "Oil the gate", "Post the form", "Call the vet")
    page = open_page("thoughts")
    page.edit({0: {"selected": True}, 2: {"selected": True}})
    page.click("Complete")
    assert by_number(brain, "status") == {1: "Done", 2: "New", 3: "Done"}
    brain.update(3, status="Cancelled")
    page.click("Undo")
    assert by_number(brain, "status") == {1: "New", 2: "New", 3: "Cancelled"}
    assert "but for #3" in page.text


def test_approving_reopens_nothing_and_rescheduling_dates_all(brain, open_page):
    seed(brain, "Oil the gate", "that thing", confidence=30)
    brain.update(1, status="Done")
    page = open_page("thoughts")
    page.click("Select all")
    page.click("Approve")
    assert by_number(brain, "status") == {1: "Done", 2: "New"}
    page.click("Select all")
    page.app.main.date_input[0].set_value(date(2027, 5, 1))
    page.click("Set date")
    assert set(by_number(brain, "target_date").values()) == {date(2027, 5, 1)}


def test_filters_search_and_figures(brain, open_page):
    seed(brain, "Oil the gate", topics=("house",))
    seed(brain, "Invoice the client", "Plan the migration", domain="Work")
    seed(brain, "that thing", type="Note", confidence=30)
    brain.update(3, target_date="2027-06-01")
    page = open_page("thoughts")
    assert page.figures == {"Shown": "4", "Work": "2", "Home": "2", "Review": "1"}
    for key, value, numbers in [
        ("domains", ["Work"], [3, 2]),
        ("statuses", ["Review"], [4]),
        ("types", ["Note"], [4]),
        ("topics", ["house"], [1]),
        ("due_from", date(2027, 5, 1), [3]),
        ("due_to", date(2027, 5, 1), [2, 1]),
    ]:
        page.app.session_state[key] = value
        page.run()
        assert (page.numbers, page.figures["Shown"]) == (numbers, str(len(numbers)))
        page.click("Clear filters")
    for query, best in [("invoice", [2]), ("#4", [4]), ("4", [4]), ("#99", [])]:
        page.app.text_input(key="search").set_value(query)
        page.run()
        assert page.numbers[:1] == best


def test_a_search_with_no_close_match_shows_the_nearest_as_such(brain, open_page):
    seed(brain, "Ring the solicitor about the will", "Buy compost")
    page = open_page("thoughts")
    page.app.text_input(key="search").set_value("trombone")
    page.run()
    assert [list(flags) for flags in page.app.data_editor[0].value["flags"]] == [["nearest"]] * 2


def test_the_overdue_filter_joins_the_others(brain, open_page):
    seed(brain, "Oil the gate", "Post the form", "Call the vet")
    brain.update(1, target_date="2027-03-01")
    brain.update(2, target_date="2027-03-01", status="Done")
    page = open_page("thoughts")
    page.app.toggle(key="overdue").set_value(True)
    page.run()
    assert page.numbers == [1]
    page.app.session_state["statuses"] = ["Done"]
    page.run()
    assert page.numbers == []


def test_ticks_last_across_pages_and_select_all_takes_every_match(brain, open_page):
    seed(brain, *(f"Chore {number}" for number in range(103)))
    page = open_page("thoughts")
    page.edit({0: {"selected": True}})
    page.app.session_state["page"] = 2
    page.run()
    page.edit({2: {"selected": True}})
    page.click("Cancel")
    assert [it.seq_id for it in brain.thoughts(status="Cancelled")] == [103, 1]
    page.click("Select all")
    page.click("Complete")
    assert len(brain.thoughts(status="Done")) == 103
