import asyncio
import os
import re
import subprocess

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.support.homes import command, run_command

TOKEN = "a-long-enough-token-0123"


def environment(home):
    return os.environ | {"THIRD_BRAIN_HOME": str(home)}


def over_stdio(home, *options):
    program, *arguments = command("mcp", *options)
    return Client(StdioServerParameters(command=program, args=arguments, env=environment(home)))


@pytest.fixture
def address(request, make_home):
    variables = environment(make_home(MCP_TOKEN=TOKEN))
    with subprocess.Popen(
        command("mcp", "--http", "--port", 0, *getattr(request, "param", ())),
        env=variables,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/mcp", server.stderr.readline())[0]
        finally:
            server.terminate()


def test_an_assistant_saves_finds_and_completes_over_stdio(brain):
    async def work():
        async with over_stdio(brain.settings.home) as client:
            await client.call_tool("capture_thought", {"content": "Buy almond milk and tofu"})
            found = await client.call_tool("search_thoughts", {"query": "tofu"})
            number = found.structured_content["thoughts"][0]["seq_id"]
            await client.call_tool("update_thought", {"seq_id": number, "status": "Done"})
            return (await client.list_tools()).tools

    tools = asyncio.run(work())
    assert [(it.content, it.status) for it in brain.thoughts()] == [("Buy almond milk and tofu", "Done")]
    assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == {
        "capture_thought",
        "tick_items",
        "update_thought",
    }


def test_read_only_neither_offers_nor_accepts_a_change(brain):
    async def work():
        async with over_stdio(brain.settings.home, "--read-only") as client:
            return (await client.list_tools()).tools, await client.call_tool("capture_thought", {"content": "Buy tofu"})

    tools, refused = asyncio.run(work())
    assert tools and all(tool.annotations.read_only_hint for tool in tools)
    assert refused.is_error and not brain.thoughts()


def test_http_serves_only_the_holder_of_the_token(address):
    bearer = {"Authorization": f"Bearer {TOKEN}"}

    async def work():
        async with (
            httpx2.AsyncClient(headers=bearer, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(address, http_client=http)) as client,
        ):
            return await client.call_tool("list_thoughts", {})

    def status(headers):
        return httpx2.post(address, json={}, headers=headers, timeout=60, trust_env=False).status_code

    assert asyncio.run(work()).structured_content["total"] == 0
    assert status({}) == status({"Authorization": "Bearer wrong"}) == 401
    assert status(bearer | {"Origin": "https://example.org"}) == 403


@pytest.mark.parametrize(
    ("address", "writes", "rewords"),
    [((), False, False), (("--read-write",), True, False), (("--allow-rewording",), True, True)],
    indirect=["address"],
)
def test_http_only_reads_unless_told(address, writes, rewords):
    async def work():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(address, http_client=http)) as client,
        ):
            return (await client.list_tools()).tools, await client.call_tool("capture_thought", {"content": "Buy tofu"})

    tools, saved = asyncio.run(work())
    updates = [tool.input_schema["properties"] for tool in tools if tool.name == "update_thought"]
    assert (not saved.is_error, bool(updates), any("content" in it for it in updates)) == (writes, writes, rewords)


def test_http_does_not_start_without_a_token(make_home):
    done = run_command(make_home(), "mcp", "--http", "--port", 0, timeout=120)
    assert done.returncode and "Set MCP_TOKEN" in done.stderr
