"""JSON Lines and CSV as people save them."""

from datetime import UTC, date, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.exchange.helpers import Read, contents, lines

CLEAN = 'content,type,topics,target_date\n"Oil the hinge, twice",Task,shed,2027-03-25\nCafé opens at 7,Note,,\n'
FIELDS = [{"type": "Task", "topics": ["shed"], "target_date": date(2027, 3, 25)}, {"type": "Note"}]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"```csv\n{CLEAN}```\n",
        "sep=;\nContent;Type;Topics;Target Date\nOil the hinge, twice;TASK;shed;25.03.2027\nCafé opens at 7;note;;\n",
        "CONTENT\ttype\ttags\tdue\nOil the hinge, twice\ttask.\tshed\tMarch 25, 2027\nCafé opens at 7\tNote\tN/A\t-\n",
        "My list,,,\n\n" + CLEAN.replace("\nCafé", "\n,,,\n\ncontent,type,topics,target_date\nCafé"),
        'content, type, topics, targetDate\n "Oil the hinge, twice", Task, shed, 46471\nCafé opens at 7, Note\n',
    ],
)
@pytest.mark.parametrize("name", ["list.csv", "list.txt"])
def test_a_table_reads_the_same_however_it_was_saved(put, name, saved):
    found = Read(put(name, saved))
    assert found.contents == ["Oil the hinge, twice", "Café opens at 7"]
    assert [record.fields for record in found.records] == FIELDS
    assert found.skips == found.remarks == []


@pytest.mark.parametrize(
    "saved",
    [
        '{"content": "one"}\n{"content": "two"}',
        '\ufeff{"Content": "one"},\r\n\r\n{"CONTENT": "two", "other": [1]}\r\n',
        '[{"content": "one"}, {"content": "two"}]',
        '{"content": "one", "type": "Note", "date": "2027-01-05", "messages": 3}\n{"content": "two"}',
        '[{"author": "me", "mapping": "a to b", "content": "one"}, {"content": "two"}]',
        '{\n "content": "one"\n}\n{\n "content": "two"\n}\n',
    ],
)
def test_json_is_known_by_its_content(put, saved):
    assert Read(put("notes.dat", saved)).contents == ["one", "two"]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Pay €40 at the café – it’s due", "cp1252"),
        ("Café opens – it’s fine", "mac_roman"),
        ("Купить молоко и хлеб завтра утром", "cp1251"),
        ("Café 🧺", "utf-16"),
    ],
)
def test_a_table_in_an_encoding_that_excel_saves(brain, put, words, encoding):
    summary = brain.exchange.import_paths([put("a.csv", f"content,type\r\n{words},Task\r\n".encode(encoding))])
    assert contents(brain) == [words]
    assert ["was read as" in line for line in summary.report()] == ([] if encoding == "utf-16" else [True])


def test_a_lone_column_keeps_its_commas(put):
    assert Read(put("a.csv", 'content\nnuts, bolts\n"pins, tacks"\n')).contents == ["nuts, bolts", "pins, tacks"]


def test_bad_lines_are_named_and_the_rest_go_on(put):
    bad = lines({"text": "x"}, {"content": "x", "status": "Maybe"}, {"content": "x", "created_at": "May 5"}, [1])
    found = Read(put("a.jsonl", "{oops\n" + bad + lines({"content": "kept"})))
    assert found.contents == ["kept"]
    causes = ["not valid JSON", "`content`", "'Maybe' is not a status", "'May 5' is not a whole date", "an object"]
    for number, (skip, cause) in enumerate(zip(found.skips, causes, strict=True), 1):
        assert skip.startswith(f"line {number}:")
        assert cause in skip


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("title,when\nx,y\n", "no column named `content`"),
        ("content,type\nnuts, bolts,Task\n", "line 2: It has 3 cells under 2 headings"),
        ('content,type\n"open,Task\nnext,Task\n', "lines 2 to 3: Its quotation marks"),
    ],
)
def test_an_unreadable_table_names_the_cause(put, saved, cause):
    found = Read(put("a.csv", saved))
    assert found.contents == []
    assert cause in found.skips[0]


@pytest.mark.parametrize(
    "written",
    [
        "2027-02-14T09:00:00Z",
        "2027-02-14 10:00+01:00",
        "14 Feb 2027 9:00",
        "2/14/27 9:00 AM",
        1802595600,
        1802595600000,
    ],
)
def test_times_in_any_spelling(put, written):
    [record] = Read(put("a.jsonl", lines({"content": "x", "created_at": written}))).records
    assert record.created_at == datetime(2027, 2, 14, 9, tzinfo=UTC)


@pytest.mark.parametrize("written", ["2027-03-12", "2027-03-12T00:00:00+09:00", "2027-03-11T19:00:00-05:00"])
def test_a_due_time_falls_on_the_owners_day(put, written):
    [record] = Read(put("a.jsonl", lines({"content": "x", "due": written}))).records
    assert record.fields["target_date"] == date(2027, 3, 12)


def test_a_later_row_shows_whether_the_day_comes_first(put):
    found = Read(put("a.csv", "content,due\na,01/02/2027\nb,25/02/2027\n"))
    assert (found.records[0].fields["target_date"], found.remarks) == (date(2027, 2, 1), [])


@pytest.mark.parametrize(("order", "day"), [("MDY", date(2027, 1, 2)), ("DMY", date(2027, 2, 1))])
def test_otherwise_the_setting_decides_and_the_owner_is_told(put, order, day):
    found = Read(put("a.csv", "content,due\na,01/02/2027\n"), date_order=order)
    assert found.records[0].fields["target_date"] == day
    assert "date_order" in found.remarks[0]


KEYS = st.sampled_from(
    "content created_at topics status target_date mapping author current_node chat_messages messages type date "
    "parentUuid message createdTimestampUsec listContent labels text sender parent id".split()
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just("user")
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=12)
PIECES = st.sampled_from(["content", "type,priority,indent", "task", "---", "tags:", "[[", "]]", *'\n\n,;"# :[{1/-\0'])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(KEYS, JSON), st.lists(PIECES, max_size=30).map("".join))
def test_no_file_stops_an_import(put, value, text):
    for name, content in (("a.json", value), ("b.jsonl", lines(value, value)), ("c.csv", text), ("d.md", text)):
        assert all(isinstance(content, str) for content in Read(put(name, content)).contents)
