import asyncio
from datetime import date, timedelta

import pytest
from mcp import Client

from tests.support.seeding import seed
from third_brain.interfaces.mcp.access import Access
from third_brain.interfaces.mcp.server import build_server

SECRET = "sk-live-4f9a8b7c6d5e4f3a2b1c0d9e"


@pytest.fixture
def call(brain):
    """call(name, **arguments): the structured result, or the text of an error."""

    async def ask(name, access, arguments):
        async with Client(build_server(brain, access)) as client:
            result = await client.call_tool(name, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    return lambda name, access=Access.WRITE, **arguments: asyncio.run(ask(name, access, arguments))


def numbers(result):
    return [thought["seq_id"] for thought in result["thoughts"]]


def test_lists_filter_page_and_say_how_many_there_are(brain, call):
    for text in ("Oil the gate by Friday", "Buy paint", "Buy nails"):
        brain.capture(text)
    brain.update(2, status="Done")
    first = call("list_thoughts", status="open", type="todo", order="due", limit=1)
    assert (numbers(first), first["total"], first["has_more"]) == ([1], 2, True)
    assert numbers(call("list_thoughts", status="open", order="due", offset=1)) == [3]
    assert numbers(call("list_thoughts", due_to="2027-03-31")) == [1]
    assert numbers(call("list_thoughts", saved_to="2027-03-10")) == [3, 2, 1]
    assert numbers(call("list_thoughts", saved_from="2027-03-11")) == []


def test_dates_are_set_cleared_and_left_alone(brain, call):
    brain.capture("Oil the gate")
    for arguments, expected in [
        ({"target_date": "next Monday"}, date(2027, 3, 15)),
        ({"target_date": None, "domain": "work"}, date(2027, 3, 15)),
        ({"target_date": None}, None),
        ({"target_date": "2027-01-05"}, date(2027, 1, 5)),
        ({"target_date": "none"}, None),
    ]:
        call("update_thought", seq_id=1, **arguments)
        assert brain.thoughts()[0].target_date == expected


def test_the_owner_can_undo_an_assistants_change(brain, call):
    brain.capture("Oil the gate")
    assert call("update_thought", seq_id=1, status="Done")["result"] == "#1 Oil the gate → Done"
    assert brain.say("undo").thoughts[0].status == "New"


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("update_thought", {"seq_id": 10**30, "status": "Done"}, "There is no thought"),
        ("update_thought", {"seq_id": 1, "status": "Soon"}, "not a status"),
        ("update_thought", {"seq_id": 1, "target_date": "2027-02-30"}, "not a date"),
        ("update_thought", {"seq_id": 1}, "at least one"),
        ("search_thoughts", {"query": "gate", "limit": 0}, "limit"),
        ("capture_thought", {"content": " "}, "needs some words"),
        ("read_wiki", {"title": "Nobody"}, "no article"),
    ],
)
def test_mistakes_are_explained(brain, call, name, arguments, message):
    brain.capture("Oil the gate")
    assert message in call(name, **arguments)


def test_a_long_thought_is_read_whole_in_pages(brain, call):
    content = brain.capture("The minutes of the meeting. " * 800).content
    first = call("get_thought", seq_id=1)
    rest = call("get_thought", seq_id=1, offset=first["next_offset"])
    assert first["thoughts"][0]["content"] + rest["thoughts"][0]["content"] == content and "next_offset" not in rest


def test_secrets_are_neither_handed_out_nor_overwritten(brain, call):
    brain.capture(f"Rotate the deploy key {SECRET} today")
    for result in (call("search_thoughts", query="deploy"), call("export_context"), call("get_briefing")):
        assert "deploy key" in str(result) and SECRET not in str(result)
    assert "overwrite" in call("update_thought", Access.REWORD, seq_id=1, content="Rotate the key [masked]")


def test_words_are_replaced_only_when_allowed(brain, call):
    brain.capture("Oil the gate")
    assert "--allow-rewording" in call("update_thought", seq_id=1, content="Sell the house", status="Done")
    assert [(it.content, it.status) for it in brain.thoughts()] == [("Oil the gate", "New")]
    call("update_thought", seq_id=1, content=None, status="Done")
    call("update_thought", Access.REWORD, seq_id=1, content="Oil both gates")
    assert [(it.content, it.status) for it in brain.thoughts()] == [("Oil both gates", "Done")]


def test_stale_items_and_health(brain, call, clock):
    brain.capture("Buy paint")
    assert numbers(call("list_stale_thoughts")) == []
    clock.now += timedelta(90)
    assert numbers(call("list_stale_thoughts")) == [1]
    health = call("get_health")
    assert health["inbox_waiting"] == 0 and "briefing" in [job["name"] for job in health["jobs"]]


def test_lists_are_read_and_ticked_and_importance_is_set(brain, call):
    seed(brain, "Buy milk and eggs", items=("milk", "eggs"), list_name="shopping")
    assert call("tick_items", seq_id=1, items=["Milk"])["result"].endswith("ticked milk · left: eggs")
    assert "no tool" in call("tick_items", Access.READ, seq_id=1, items=["eggs"])
    [thought] = call("get_lists", Access.READ)["lists"]["shopping"]
    assert [item["done"] for item in thought["items"]] == [True, False]
    assert numbers(call("list_thoughts", is_important=True)) == []
    assert call("update_thought", seq_id=1, is_important=True)["result"].endswith("→ important")
    assert numbers(call("list_thoughts", is_important=True)) == [1]
