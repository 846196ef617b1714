"""How long everyday features take through each interface, in a small brain and in a large one."""

import asyncio
import json
import os
import time
from collections import defaultdict
from statistics import median

import psycopg
from mcp import Client, StdioServerParameters

from benchmarks.bench import timed
from tests.support.bots import running_bot
from tests.support.homes import command, run_command, write_home
from tests.support.telegram import Telegram
from third_brain import Brain

SMALL = 100
THINGS = ("gutter", "saddle", "canoe", "shutter", "trellis")
MESSAGES = {
    "capture": "Varnish the old {thing} by Friday",
    "question": "What did I say about the {thing}?",
    "list": "list my open tasks",
    "what is due": "what's due this week?",
    "/today": "/today",
    "shopping list": "what's on the shopping list?",
    "reminder": "remind me tomorrow at 4 to measure the {thing}",
    "change by words": "move the old {thing} to next Monday",
    "change by number": "move #{number} to work",
    "report of something done": "I varnished the old {thing}",
    "undo": "undo",
    "briefing": "brief me",
}
TOOLS = {
    "capture_thought": {"content": "Sand the new {thing}"},
    "search_thoughts": {"query": "sanding a {thing}"},
    "list_thoughts": {},
    "get_briefing": {},
    "export_context": {},
}


def run(bench):
    """Median milliseconds of five, with no keys. Export and backup are run once.

    One thought in five is a task, and half of those are dated within a month of today.
    Telegram is from sending to the reply's arrival at the stand-in. MCP is a call to a running server over stdio.
    The terminal and hooks are whole commands.
    """
    figures = defaultdict(dict)
    for size in (SMALL, bench.sizes[-1]):
        for name, measure in (("Python", _python), ("Telegram", _telegram), ("MCP", _mcp), ("terminal", _terminal)):
            with bench.scratch_home(size) as home:
                _give_it_tasks(home)
                for feature, ms in measure(home).items():
                    figures[f"{name}: {feature}"][f"{size:,} thoughts"] = ms
    return dict(figures)


def _give_it_tasks(home):
    with Brain.open(home) as brain, psycopg.connect(brain.settings.secret("DATABASE_URL"), autocommit=True) as session:
        session.execute(
            """
            update thoughts set metadata = metadata || jsonb_build_object(
                'type', 'Task', 'origin', 'said',
                'target_date', case when seq_id % 10 = 2 then current_date + (seq_id % 61 - 30)::int end
            ) where seq_id % 5 = 2
            """
        )
        session.execute("vacuum analyze")


def _conversation(say):
    say("Warm up the reader")
    times = defaultdict(list)
    for number, thing in enumerate(THINGS, 1):
        for feature, text in MESSAGES.items():
            times[feature].append(timed(say, text.format(thing=thing, number=number))[1])
    return {feature: median(own) for feature, own in times.items()}


def _python(home):
    with Brain.open(home) as brain:
        return _conversation(brain.say)


def _telegram(home):
    with Brain.open(home) as brain:
        url = brain.settings.secret("DATABASE_URL")
    with Telegram() as telegram:
        write_home(home, DATABASE_URL=url, **telegram.variables)
        with Brain.open(home) as brain, running_bot(brain):
            return _conversation(telegram.say)


def _mcp(home):
    program, *arguments = command("mcp")
    server = StdioServerParameters(command=program, args=arguments, env=os.environ | {"THIRD_BRAIN_HOME": str(home)})

    async def call_each():
        times = defaultdict(list)
        async with Client(server) as client:
            for thing in THINGS:
                for tool, given in TOOLS.items():
                    started = time.perf_counter()
                    result = await client.call_tool(
                        tool, {key: text.format(thing=thing) for key, text in given.items()}
                    )
                    times[tool].append((time.perf_counter() - started) * 1000)
                    assert not result.is_error, result
        return {tool: median(own) for tool, own in times.items()}

    return asyncio.run(call_each())


def _terminal(home):
    def ms(*arguments, **options):
        done, taken = timed(run_command, home, *arguments, **options)
        done.check_returncode()
        return taken

    def hook(event, **fields):
        return ms("hook", input=json.dumps({"hook_event_name": event, "session_id": "s", "cwd": str(home), **fields}))

    config = json.loads((home / "config.json").read_text()) | {"projects": {str(home): {"domain": "Home"}}}
    (home / "config.json").write_text(json.dumps(config))
    return {
        "update": median(ms("update", 1, "--topics", thing) for thing in THINGS),
        "brief --preview": median(ms("brief", "--preview") for _ in THINGS),
        "tick": median(ms("tick") for _ in THINGS),
        "hook SessionStart": median(hook("SessionStart", source="startup") for _ in THINGS),
        "hook UserPromptSubmit": median(hook("UserPromptSubmit", prompt=f"How do I mend a {it}?") for it in THINGS),
        "export": ms("export", "-o", home / "all.jsonl"),
        "backup": ms("backup", home / "backup.zip"),
    }
