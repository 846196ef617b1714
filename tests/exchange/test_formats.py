"""Notes, documents, archives and other programs' exports."""

import io
import json
from datetime import UTC, date, datetime, time

import docx
import pytest

from tests.exchange.helpers import KEY, Read, contents, counts, in_order, lines, zipped
from third_brain.exchange.importing import entries
from third_brain.thought import Item


def chatgpt(chat_id, *texts, **fields):
    """Nodes have no `children` and are stored last first."""
    nodes = {"0": {"parent": None, "message": None}}
    for number, text in enumerate(texts, 1):
        message = {
            "author": {"role": "user" if number % 2 else "assistant"},
            "create_time": 1_700_000_000 + number,
            "content": {"content_type": "text", "parts": [text]},
        }
        nodes = {str(number): {"parent": str(number - 1), "message": message}} | nodes
    usual = {"title": "Bread", "create_time": 1_700_000_000.5, "current_node": str(len(texts))}
    return {"id": chat_id, "mapping": nodes} | usual | fields


def test_odd_chatgpt_chats_are_all_imported_once(brain, put):
    undated = chatgpt("b", "Proof time?", "Two hours.")
    del undated["create_time"]
    path = put("conversations.json", [chatgpt("a", "Rye?", "Dense.", title=None), undated])
    assert counts(brain.exchange.import_paths([path])) == (2, 0, 0, 0)
    assert contents(brain) == ["Me: Rye?\n\nChatGPT: Dense.", "Bread\n\nMe: Proof time?\n\nChatGPT: Two hours."]
    assert {(it.type, it.status, it.created_at.year) for it in brain.thoughts()} == {("Note", "New", 2023)}
    assert counts(brain.exchange.import_paths([path])) == (0, 0, 2, 0)


def test_a_split_and_nested_chatgpt_export_is_read_in_order(put):
    parts = {f"conversations-00{n}.json": json.dumps([chatgpt(str(n), f"q{n}", "a", "b")]) for n in (1, 0)}
    found = Read(put("export.zip", zipped({"part.zip": zipped(parts), "chat.html": "<html>q0</html>"})))
    assert found.contents == [f"Bread\n\nMe: q{n}\n\nChatGPT: a\n\nMe: b" for n in (0, 1)]


def test_abandoned_branches_and_tool_traffic_are_left_out(put):
    chat = chatgpt("a", "ask", "search(x)", "page text", "answer")
    chat["mapping"]["2"]["message"]["recipient"] = "browser"
    chat["mapping"]["3"]["message"]["author"]["role"] = "tool"
    chat["mapping"]["old"] = chatgpt("", "first try")["mapping"]["1"]
    found = Read(put("a.json", [{"mapping": 7}, chat]))
    assert found.contents == ["Bread\n\nMe: ask\n\nChatGPT: answer"]
    assert found.skips[0].startswith("conversation 1: It is not laid out")


def test_a_later_export_elsewhere_continues_the_same_thought(brain, put):
    old, new = put("old/c.json", [chatgpt("a", "q", "a")]), put("new/c.json", [chatgpt("a", "q", "a", "more")])
    runs = [counts(brain.exchange.import_paths([path])) for path in (old, new, old)]
    assert runs == [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0)]
    assert contents(brain)[0].endswith("Me: more")


def test_a_chat_too_long_for_one_thought_goes_on_in_another(brain, put, monkeypatch):
    monkeypatch.setattr("third_brain.editing.values.LONGEST_CONTENT", 30)
    path = put("c.json", [chatgpt("a", "x" * 40, title=None)])
    brain.exchange.import_paths([path])
    assert "".join(contents(brain)) == "Me: " + "x" * 40
    assert counts(brain.exchange.import_paths([path])) == (0, 0, 2, 0)


def test_claude_chats_are_separate_and_an_empty_one_is_reported(brain, put):
    blocks = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": f"Use {KEY} for it"}]
    chats = [
        {"uuid": "a", "name": "Tiles", "chat_messages": [{"sender": "human", "text": "Which grout?"}]},
        {"uuid": "b", "name": "", "chat_messages": [{"sender": "assistant", "text": "", "content": blocks}]},
        {"uuid": "c", "name": "Empty", "chat_messages": []},
    ]
    summary = brain.exchange.import_paths([put("conversations.json", chats)])
    assert counts(summary) == (2, 0, 0, 1)
    assert summary.report() == ["Skipped conversations.json, conversation 3: The conversation has no text."]
    assert contents(brain) == ["Tiles\n\nMe: Which grout?", "Claude: Use [masked] for it"]


def test_a_claude_chat_follows_its_last_branch(put):
    said = [("1", "0", "human", "ask"), ("2", "1", "assistant", "dropped"), ("3", "1", "assistant", "kept")]
    messages = [dict(zip(("uuid", "parent_message_uuid", "sender", "text"), it, strict=True)) for it in said]
    messages[0]["content"] = [{"type": "tool_use", "input": {"sessionId": "1", "operation": "open"}}]
    assert Read(put("a.json", {"chat_messages": messages})).contents == ["Me: ask\n\nClaude: kept"]


def test_half_an_emoji_stops_nothing(put):
    long = "🧺" * 20_000 + r" \ud83e"
    found = Read(put("a.json", [chatgpt("a", "cut \udc00here\ud83e", title=None), chatgpt("b", long, title=None)]))
    assert found.contents == ["Me: cut here", f"Me: {long}"]


def test_a_cut_export_keeps_what_came_before_the_cut(put):
    found = Read(put("a.json", json.dumps([chatgpt("a", "whole"), chatgpt("b", "cut")])[:-30]))
    assert len(found.records) == 1
    assert "cut short" in found.skips[0]


def test_a_claude_code_transcript_keeps_only_what_was_said(put):
    def event(kind, content, **flags):
        return {"type": kind, "parentUuid": None, "cwd": "/code/kiln", "message": {"content": content}} | flags

    transcript = lines(
        {"type": "summary", "summary": "x"},
        event("user", "<command-name>/clear</command-name>"),
        event("user", "caveat", isMeta=True),
        event("user", f"Fix the login, key {KEY}", timestamp="2027-01-05T10:00:00Z"),
        event("user", [{"type": "tool_result", "content": "file text"}]),
        event("assistant", [{"type": "text", "text": "side"}], isSidechain=True),
        event("assistant", [{"type": "text", "text": "Fixed."}]),
    )
    found = Read(put("s.jsonl", transcript), projects={"/code": {"domain": "Work", "topics": ["kiln"]}})
    assert found.contents == ["Claude Code in kiln\n\nMe: Fix the login, key [masked]\n\nClaude: Fixed."]
    assert (found.records[0].fields["domain"], found.records[0].created_at.day) == ("Work", 5)


def test_claude_codes_folder_gives_its_conversations_alone(put):
    session = "0b1c2d3e-1111-4222-8333-444455556666"
    said = {"type": "user", "parentUuid": None, "sessionId": session, "message": {"content": "Export my chats"}}
    put(f"projects/p/{session}/tool-results/toolu_01.txt", f"OPENAI_API_KEY={KEY}")
    put("projects/p/queued.jsonl", lines({"operation": "enqueue", "sessionId": "q", "content": f"Use {KEY}"}))
    path = put(f"projects/p/{session}.jsonl", lines(said | {"toolUseResult": {"chat_messages": []}}))
    assert Read(path.parents[1]).contents == ["Me: Export my chats"]


def test_telegram_messages_keep_speakers_links_and_times(brain, put):
    def message(number, text, **fields):
        return {"id": number, "type": "message", "date": "", "date_unixtime": "1700000000", "text": text} | fields

    link = ["see ", {"type": "text_link", "text": "this", "href": "https://example.org"}]
    chats = [
        {"type": "saved_messages", "id": 1, "messages": [message(1, link, **{"from": "Me"}), message(2, "")]},
        {
            "name": "Bot",
            "type": "bot_chat",
            "id": 2,
            "messages": [message(1, "nails"), message(2, "ok", from_id="user2")],
        },
        {"name": "Choir", "type": "private_group", "id": 3, "messages": [message(1, "at 7", **{"from": "Alto"})]},
    ]
    export = {"about": "", "chats": {"list": chats}}
    assert counts(brain.exchange.import_paths([put("may/result.json", export)])) == (3, 0, 0, 2)
    assert contents(brain) == ["see this (https://example.org)", "nails", "Alto: at 7"]
    assert [(it.thread, it.created_at.timestamp()) for it in in_order(brain)] == [(n, 1_700_000_000) for n in "123"]
    assert counts(brain.exchange.import_paths([put("june/result.json", export)])) == (0, 0, 3, 2)


def test_keep_notes(put):
    note = {"title": "Trip", "createdTimestampUsec": 1_700_000_000_123_000, "labels": [{"name": "travel"}]}
    put("Keep/b.json", note | {"textContent": "gone", "isTrashed": True})
    path = put("Keep/a.json", note | {"listContent": [{"text": "map", "isChecked": True}, {"text": "tent"}]})
    [record] = Read(path.parent).records
    assert record.content == "Trip\n\n- [x] map\n- [ ] tent"
    assert record.fields == {"topics": ["travel"], "title": "Trip", "items": [Item("map", True), Item("tent")]}
    assert record.created_at.date() == date(2023, 11, 14)


TODOIST = """\ufeffTYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,DATE,DEADLINE
meta,view_style=list,,,,,
section,Outside,,,,,
,,,,,,
task,Put the bins out @chores,Green one,1,1,every Tuesday at 7pm,
note,Gate sticks,,,,,
task,Rinse them,,4.0,2.0,2027-01-05,2027-02-01
task,Sweep, then mop,,2,1,jeden Montag,
"""


def test_todoist_tasks_keep_dates_and_repeats(brain, put, clock):
    path = put("House [123].csv", TODOIST)
    summary = brain.exchange.import_paths([path])
    bins, rinse, sweep = in_order(brain)
    assert (bins.content, bins.type) == ("Put the bins out\n\nGreen one\n\nGate sticks", "Task")
    assert (bins.target_date, bins.target_time) == (date(2027, 3, 16), time(19))
    assert (bins.repeat, bins.topics) == ("FREQ=WEEKLY;BYDAY=TU", ["house", "outside", "chores"])
    assert rinse.content == "Rinse them\n\nPart of: Put the bins out\nDeadline: 2027-02-01"
    assert rinse.target_date == date(2027, 1, 5)
    assert (sweep.content, sweep.date_is_default) == ("Sweep, then mop\n\nDue: jeden Montag", True)
    assert "jeden Montag" in summary.remarks[0]
    clock.now = datetime(2027, 5, 1, tzinfo=UTC)
    assert counts(brain.exchange.import_paths([path])) == (0, 0, 3, 0)


def test_todoists_top_priority_is_important_and_a_day_just_past_is_overdue(put):
    days = ("Dec 28", "Mar 9 14:00", "Oct 1", "Friday", "in 11 months", "every Dec 28")
    rows = "".join(f"task,Task {at},{at + 1},1,{day}\n" for at, day in enumerate(days))
    found = [it.fields for it in Read(put("a.csv", f"TYPE,CONTENT,PRIORITY,INDENT,DATE\n{rows}")).records]
    assert [str(it["target_date"]) for it in found] == (
        "2026-12-28 2027-03-09 2027-10-01 2027-03-12 2028-02-10 2027-12-28".split()
    )
    assert [at for at, it in enumerate(found) if it.get("is_important")] == [0]


@pytest.mark.parametrize("title", ["2027-02-14", "Plan: phase two", "yes", "[draft", "#1 pick"])
def test_front_matter_that_is_odd_or_not_yaml(put, title):
    text = f"---\ntitle: {title}\ntags:\n  - shed\ncreated: 2026-05-01\n---\nBody"
    path = put("note.md", text)
    [record] = Read(path).records
    assert (record.content, record.fields["topics"]) == (f"{title}\n\nBody", ["shed"])
    assert record.created_at.date() == date(2026, 5, 1)
    assert path.read_text() == text


def test_a_vault(put):
    put("v/.obsidian/x.md", "hidden")
    put("v/Daily/2026-04-03.md", "# Friday\n---\nrain")
    put(
        "v/Films/Brazil.md",
        '---\nstatus: review\ncast: ["[[Pryce]]"]\n---\n[[Ducts|x]] #film #12 `a #no`\n```\n#no\n```',
    )
    put("v/Rule.md", "---\nJust prose here\n---\nmore")
    day, film, rule = Read(put("v/cover.png", b"\x89PNG\0").parent).records
    assert (day.content, day.created_at.date()) == ("# Friday\n---\nrain", date(2026, 4, 3))
    assert film.fields == {"topics": ["film", "films"], "title": "Brazil", "links": ["Ducts", "Pryce"]}
    assert film.content.startswith("Brazil\n\n[[Ducts|x]]")
    assert film.content.endswith("status: review\ncast: [[Pryce]]")
    assert film.source_id == "Films/Brazil.md"
    assert "Just prose here" in rule.content


PDF = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 33>>stream
BT /F 9 Tf (Boiler manual) Tj ET
endstream endobj
trailer<</Root 1 0 R>>
startxref
0
%%EOF"""


def test_documents_are_known_by_content(put):
    word, saved = docx.Document(), io.BytesIO()
    word.add_paragraph("Lease terms")
    word.save(saved)
    put("d/a.bin", PDF), put("d/b", saved.getvalue()), put("d/c.txt", "plain\r\nwords")
    found = Read(put("d/d.pdf", b"%PDF-1.4 torn").parent)
    assert found.contents == ["Boiler manual", "Lease terms", "plain\nwords"]
    assert "damaged" in found.skips[0]


def test_a_saved_page_loses_its_furniture(put):
    prose = "Prune apple trees in winter, when they are dormant and their shape is plain to see. " * 5
    page = (
        f"<html><head><title>Pruning</title></head><body><nav>Shop</nav><article><p>{prose}</p></article></body></html>"
    )
    assert Read(put("page.html", page)).contents == [f"Pruning\n\n{prose.strip()}"]


def test_names_in_an_archive_place_no_file(put, tmp_path):
    path = put("a.zip", zipped({"../../out.md": "up", f"{tmp_path}/root.md": "root", "__MACOSX/._x.md": "fork"}))
    assert len(Read(path).records) == 2
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_archives_past_the_limits_are_refused(put, monkeypatch):
    monkeypatch.setattr(entries, "LARGEST_WHOLE", 100_000)
    assert "200 times its size" in Read(put("a.zip", zipped({"a.txt": "0" * 1_000_000}))).skips[0]
    nest = zipped({"a.md": "deep"})
    for _ in range(3):
        nest = zipped({"n.zip": nest})
    assert "inside 3 other archives" in Read(put("b.zip", nest)).skips[0]
    assert "cannot be read" in Read(put("c.zip", nest[:40])).skips[0]
