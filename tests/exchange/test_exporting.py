import csv
import io
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exchange.helpers import KEY, counts, in_order, lines
from tests.support.commands import output_of
from tests.support.homes import WEDNESDAY
from tests.support.seeding import seed, set_fields
from third_brain import Brain
from third_brain.errors import InvalidInput
from third_brain.exchange.exporting import rows
from third_brain.store import thoughts
from third_brain.thought import Item, Thought


def exported(brain, format):
    out = io.BytesIO()
    brain.exchange.export(format, out)
    return out.getvalue().decode()


def bulk(brain, how_many, **fields):
    numbers = thoughts.reserve_numbers(brain.core.database, how_many)
    made = [
        Thought(seq_id=n, content=f"item {n}", created_at=WEDNESDAY, updated_at=WEDNESDAY, **fields) for n in numbers
    ]
    brain.core.database.commit([thoughts.insert(made)])


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_an_export_imports_again_to_the_same_thoughts(make_brain, put, tmp_path, format):
    brain, other, path = make_brain(), make_brain(), tmp_path / "export"
    seed(brain, "Put the bins out", reminder_phrase="every Tuesday at 7pm")
    seed(brain, "Oil the hinge", "No date", topics=("a, b", "c"))
    seed(brain, '=1+1, "quoted"\r\nnext\u2028line 🧺', "'-already guarded", "null", type="Idea", confidence=30)
    brain.update(3, status="Done", target_date=None, topics=["none"])
    brain.exchange.import_paths(
        [put(f"{n}.jsonl", lines({"content": n, "source_id": "-", "thread": "@t"})) for n in "ab"]
    )
    brain.exchange.import_paths([put(f"{n}.jsonl", lines({"content": n, "source_id": "1"})) for n in "cd"])
    brain.exchange.export_to(format, path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert counts(other.exchange.import_paths([path])) == (10, 0, 0, 0)
    assert in_order(other) == in_order(brain)
    assert counts(brain.exchange.import_paths([path])) == (0, 0, 10, 0)


def test_json_lines_keep_details_but_for_numbers_of_the_other_brain(make_brain, tmp_path):
    brain, other, path = make_brain(), make_brain(), tmp_path / "export.jsonl"
    kept = {"url": "https://example.org", "repeat_skips": [["2027-03-16", "2027-03-23"]], "times_done": 4}
    bulk(brain, 1, details=kept | {"message_id": 1, "successor": 2, "replaces": 3})
    bulk(brain, 1, details={"repeat_skips": "soon"})
    brain.exchange.export_to("jsonl", path)
    [fault] = other.exchange.import_paths([path]).faults
    assert "line 2: Its `details`" in fault
    assert [thought.details for thought in other.thoughts()] == [kept]


def with_every_field(brain):
    fields = {"title": "=Picnic things", "list_name": "shopping", "is_event": True, "is_important": True}
    items = [Item("eggs, large", done=True), Item("<b>crème</b>")]
    bulk(brain, 1, **fields, items=items, target_date=WEDNESDAY.date(), details={"remarks": ["it was the hinge"]})


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_titles_items_and_remarks_follow_an_export_and_its_later_changes(make_brain, tmp_path, format):
    brain, other, path = make_brain(), make_brain(), tmp_path / "export"
    with_every_field(brain)
    for change in ({}, {"content": "item one"}, {"title": "", "items": [], "is_event": False, "is_important": False}):
        set_fields(brain, in_order(brain)[0], **change)
        brain.exchange.export_to(format, path)
        other.exchange.import_paths([path])
        assert in_order(other) == in_order(brain)


def test_titles_items_and_remarks_survive_a_backup(make_brain, tmp_path):
    brain, other = make_brain(), make_brain()
    with_every_field(brain)
    brain.exchange.back_up(tmp_path / "brain.zip")
    other.exchange.restore(tmp_path / "brain.zip")
    assert in_order(other) == in_order(brain)


def test_markdown_and_the_vault_show_titles_items_and_remarks(brain):
    with_every_field(brain)
    brain.knowledge.dream()
    [page] = (it.read_text() for it in brain.settings.home.glob("vault/Thoughts/*/*.md"))
    for text in (exported(brain, "markdown"), page):
        for part in (
            "=Picnic things",
            "- [x] eggs, large\n- [ ] ",
            "it was the hinge",
            "event",
            "important",
            "shopping",
        ):
            assert part in text
        assert " <b>" not in text


def test_other_peoples_columns_named_like_our_fields_are_ignored(brain, put):
    brain.exchange.import_paths([put("people.csv", "title,content,items,is_event\nDr,Met Ana,3,true\n")])
    assert [(it.content, it.title, it.items, it.is_event) for it in brain.thoughts()] == [
        ("Met Ana", "Met Ana", [], False)
    ]


@given(st.text(st.sampled_from("=+-@' \t\r\n\",;a1"), min_size=1))
def test_no_cell_is_a_formula(text):
    out = io.StringIO(newline="")
    rows.write_csv([Thought(seq_id=1, content=text, created_at=WEDNESDAY, updated_at=WEDNESDAY)], out)
    cell = list(csv.reader(io.StringIO(out.getvalue(), newline="")))[1][1]
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert rows.without_guard(cell) == text


def test_exports_are_whole_past_a_page(brain):
    bulk(brain, thoughts.PAGE_SIZE + 5)
    assert len(exported(brain, "jsonl").splitlines()) == exported(brain, "markdown").count("\n## #") == 2005


def test_long_thoughts_make_short_pages(any_brain, monkeypatch):
    monkeypatch.setattr(thoughts, "PAGE_BYTES", 10)
    bulk(any_brain, 5)
    database = any_brain.core.database
    assert len(database.read("list_thoughts", filter={}, order="number", limit=9, bytes=10)) == 2
    assert [thought.seq_id for thought in thoughts.stream(database)] == [1, 2, 3, 4, 5]


def test_the_context_file_keeps_to_its_budget_and_domain(brain):
    bulk(brain, 300, type="Task")
    bulk(brain, 1, origin="journal")
    seed(brain, f"The client key is {KEY}", type="Note", is_cleared_for_work=True)
    for budget in (500, 2000, 6000):
        text = brain.exchange.context(budget=budget, facts="I cycle.")
        assert budget - 150 < len(text) <= budget
        assert all(part in text for part in ("I cycle.", " of 300)", "key is [masked]"))
        assert "#301" not in text
    at_work = brain.exchange.context(domain="work", facts="I cycle.")
    assert ("#302" in at_work, "item" in at_work, "cycle" in at_work) == (True, False, False)
    with pytest.raises(InvalidInput, match="at least 500"):
        brain.exchange.context(budget=10)


def test_the_calendar_and_the_graph(brain, tmp_path):
    seed(brain, "Pay the rent on Friday", title="Pay the rent", date_phrase="on Friday")
    assert "SUMMARY:Pay the rent\r\n" in exported(brain, "ics")
    assert "<graphml" in exported(brain, "graphml")
    brain.exchange.export_to("neo4j", tmp_path / "graph")
    assert (tmp_path / "graph" / "nodes.csv").exists()


def test_the_command(make_home, tmp_path):
    home = make_home()
    with Brain.open(home) as brain:
        seed(brain, "Oil the hinge", "Call the client")
    assert output_of(home, "export", "--domain", "work").count("\n") == 1
    output_of(home, "export", "-o", tmp_path / "all.csv")
    assert (tmp_path / "all.csv").read_text("utf-8-sig").startswith('"seq_id","content"')
    with pytest.raises(InvalidInput, match="No format is saved as"):
        output_of(home, "export", "-o", tmp_path / "all.xlsx")


@pytest.mark.parametrize("format", ["csv", "neo4j"])
def test_an_export_replaces_only_its_own_untouched_output(make_brain, tmp_path, format):
    brain, target = make_brain(), tmp_path / "out"
    file = target / "relationships.csv" if format == "neo4j" else target
    for _ in range(2):
        brain.exchange.export_to(format, target)
    with pytest.raises(InvalidInput, match="--force"):
        make_brain().exchange.export_to(format, target)
    file.write_text(edited := file.read_text() + "my own remarks")
    with pytest.raises(InvalidInput, match="--force"):
        brain.exchange.export_to(format, target)
    assert file.read_text() == edited
    brain.exchange.export_to(format, target, force=True)
    assert "remarks" not in file.read_text()
