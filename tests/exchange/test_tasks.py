"""Tasks and tick boxes in notes, and TickTick's backup."""

from datetime import UTC, date, datetime, time

import pytest

from tests.exchange.helpers import Read, counts, in_order
from tests.routines.helpers import march
from tests.support.meaning import mean
from third_brain.exchange.importing import checklists
from third_brain.exchange.importing.formats import obsidian_tasks, todoist
from third_brain.thought import Item
from third_brain.understanding import acts

GARDEN = """- [ ] Order seed potatoes ⏫ 📅 2027-03-12 #veg
- [x] Mend the gate 📅 2027-02-01 ✅ 2027-02-03
- [ ] Water the ferns 🔁 every week on Sunday ⏳ 2027-03-14
- [ ] twine
\t* [x] labels ✅ 2027-02-03
```
- [ ] An example 📅 2027-03-12
```
"""


@pytest.fixture
def again(brain, put):
    return lambda text, name="v/Garden.md": counts(brain.exchange.import_paths([put(name, text).parent]))


def tasks(brain):
    return [(it.title, it.status, str(it.target_date)) for it in in_order(brain) if it.type == "Task"]


def test_dated_lines_are_tasks_in_the_briefing_and_plain_ones_are_items(brain, again):
    assert [again(GARDEN), again(GARDEN)] == [(4, 0, 0, 0), (0, 0, 4, 0)]
    note, potatoes, gate, ferns = in_order(brain)
    assert note.items == [Item("twine"), Item("labels", True)] and note.type == "Note"
    assert (potatoes.target_date, potatoes.is_important, potatoes.topics) == (date(2027, 3, 12), True, ["veg"])
    assert (gate.status, ferns.repeat) == ("Done", "FREQ=WEEKLY;BYDAY=SU")
    assert "#2 Order seed potatoes" in brain.routines.preview(march(12, 6))


def test_ticks_moves_rewordings_and_removals_are_followed(brain, again):
    again(GARDEN)
    ferns = "- [x] Water the ferns 🔁 every week on Sunday ⏳ 2027-03-14 ✅ 2027-03-14\n"
    potatoes = "- [ ] Order the early seed potatoes 📅 2027-03-19\n"
    again(f"- [ ] Water the ferns 🔁 every week on Sunday ⏳ 2027-03-21\n{ferns}{potatoes}")
    assert tasks(brain) == [
        ("Order the early seed potatoes", "New", "2027-03-19"),
        ("Mend the gate", "Done", "2027-02-01"),
        ("Water the ferns", "New", "2027-03-21"),
    ]
    again(ferns)
    assert [status for _, status, _ in tasks(brain)] == ["Cancelled", "Done", "Done"]
    again(ferns + potatoes)
    assert [status for _, status, _ in tasks(brain)] == ["New", "Done", "Done"]


def test_what_the_owner_ticked_here_stands_and_a_renamed_note_keeps_its_tasks(brain, again, put):
    again(GARDEN + "- [ ] canes\n")
    brain.update(2, status="Done")
    mean(brain, acts.TickItems(targets=(1,), items=("twine",)))
    again(text := GARDEN + "- [ ] canes\n- [ ] netting\n")
    note, potatoes, *_ = in_order(brain)
    assert [item.done for item in note.items] == [True, True, False, False] and potatoes.status == "Done"
    put("v/Garden.md", text).unlink()
    assert again(text, "v/Allotment.md")[0] == 0


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("[ ] Pay 🛫 2027-03-01 📅 2027-03-31 🆔 a1 ^b2", {"target_date": date(2027, 3, 31), "title": "Pay"}),
        ("[-] #task Pay ❌ 2027-03-01", {"status": "Cancelled", "title": "Pay"}),
        ("[/] Pay [due:: 2027-03-31] [priority:: high]", {"status": "New", "is_important": True, "title": "Pay"}),
        ("[ ] Pay 🔁 every month when done 📅 2027-03-31", {"repeat": "FREQ=MONTHLY;X-FROM=DONE"}),
        ("[ ] Pay 🔁 every January on the 15th 📅 2028-01-15", {"repeat": "FREQ=YEARLY"}),
        ("[ ] Pay 🔁 every month on the 2nd last Friday 📅 2027-03-19", {"repeat": None}),
        ("[ ] Pay 🔼 📅 2027-02-30", {"target_date": None, "title": "Pay 📅 2027-02-30", "is_important": None}),
    ],
)
def test_the_plug_ins_fields(put, written, wanted):
    _, task = Read(put("a.md", f"> 1. {written}")).records
    assert {name: task.fields.get(name) for name in wanted} == wanted


def test_what_was_imported_before_items_and_importance_were_read_does_not_double(brain, put, monkeypatch):
    table = "TYPE,CONTENT,PRIORITY,INDENT\ntask,Renew passport,1,1\n"
    paths = [put("v/Garden.md", GARDEN).parent, put("v (1)/Tools.md", "- [ ] hoe").parent, put("Home.csv", table)]
    with monkeypatch.context() as earlier:
        earlier.setattr(checklists, "fields", lambda *_: {})
        earlier.setattr(obsidian_tasks, "records", lambda *_: ())
        earlier.setattr(todoist, "_TOP_PRIORITY", 0)
        brain.exchange.import_paths(paths)
    later_download = put("v (2)/Tools.md", "- [ ] hoe").parent
    assert counts(brain.exchange.import_paths([later_download])) == (0, 0, 1, 0)
    assert counts(brain.exchange.import_paths(paths)) == (3, 3, 0, 0)
    note, _, passport, *_ = in_order(brain)
    assert note.items and passport.is_important


def ticktick(*rows, day="2027-03-09"):
    names = "List Name|Title|Content|Is Check list|Start Date|Due Date|Reminder|Repeat|Priority|Status|Created Time"
    names = [*names.split("|"), "Completed Time", "Timezone", "Is All Day"]
    made = [{"Status": 0, "Timezone": "Europe/Berlin", "Created Time": f"2027-01-0{n}T10:00:00+0000"} for n in "123"]
    lines = [names, *([(usual | row).get(name, "") for name in names] for usual, row in zip(made, rows, strict=False))]
    table = "".join(",".join(f'"{cell}"' for cell in line) + "\n" for line in lines)
    return f'"Date: {day}+0000"\n"Version: 7.2"\n"Status: \n0 Normal\n-1 Abandoned \n2 Completed"\n{table}'


def test_ticktick_backups_import_and_follow_one_another(brain, put):
    tax = {"Title": "File tax", "Due Date": "2027-03-11T23:00:00+0000", "Is All Day": "true", "Priority": 5}
    yoga = {
        "Title": "Yoga",
        "Due Date": "2027-03-15T18:00:00+0000",
        "Repeat": "RRULE:FREQ=WEEKLY",
        "Reminder": "-PT30M",
    }
    food = {"Title": "Groceries", "List Name": "Home", "Content": "For Sunday\r▫Oregano\r▪Milk"}
    old = put("backup-1.csv", ticktick(tax, yoga, food))
    assert counts(brain.exchange.import_paths([old])) == (3, 0, 0, 0)
    first, second, third = in_order(brain)
    assert (first.target_date, first.target_time, first.is_important) == (date(2027, 3, 12), None, True)
    assert (second.target_time, second.repeat) == (time(18), "FREQ=WEEKLY")
    assert second.remind_at == datetime(2027, 3, 15, 17, 30, tzinfo=UTC)
    assert (third.items, third.list_name, third.topics) == ([Item("Oregano"), Item("Milk", True)], "shopping", ["home"])

    done = {"Title": "File the tax return", "Status": 2, "Completed Time": "2027-03-10T08:00:00+0000"}
    new = put("backup-2.csv", ticktick(tax | done, yoga, food, day="2027-03-10"))
    assert [counts(brain.exchange.import_paths([path])) for path in (new, old)] == [(0, 1, 2, 0), (0, 0, 3, 0)]
    assert tasks(brain)[0] == ("File the tax return", "Done", "2027-03-12")


def test_ticktick_is_told_by_its_numeric_status_and_bad_rows_are_named(put):
    bare = Read(put("a.csv", "Title,Content,Status\nCall Ana,,0\nPost it,Second class,2\n"))
    assert [(it.content, it.fields["status"]) for it in bare.records] == [
        ("Call Ana", "New"),
        ("Post it\n\nSecond class", "Done"),
    ]
    assert Read(put("b.csv", "Title,Content,Status\nA,Call Ana,open\n")).contents == ["Call Ana"]
    bad = Read(put("c.csv", ticktick({"Title": "A", "Status": 9}, {"Title": "B", "Due Date": "soon"}, {"Title": "C"})))
    assert bad.contents == ["C"] and "Status is '9'" in bad.skips[0] and "'soon'" in bad.skips[1]
