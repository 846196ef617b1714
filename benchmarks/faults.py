"""The fault run: python -m benchmarks.faults

Two bot processes share one brain. While messages arrive, some of them twice, the bots and Postgres are killed with
SIGKILL, and the stand-ins for Telegram and the models misbehave. One message can never be saved.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.support import model_server
from tests.support.bots import start_process
from tests.support.gemini import Gemini
from tests.support.homes import write_home
from tests.support.openai_server import OpenAIServer
from tests.support.telegram import FAULTS, OWNER, Telegram
from third_brain import Brain
from third_brain.store.opening import embedded_server

CHATS = range(OWNER, OWNER + 5)
MOST_UNANSWERED = 20
SENT_TWICE = 0.1
PATIENCE_SECONDS = 180
_POISON = """
    create function public.refuse_poison() returns trigger language plpgsql as $$
    begin raise exception 'this row always fails'; end $$;
    create trigger poison before insert on public.thoughts
        for each row when (new.content like '%poison%') execute function public.refuse_poison()
"""


def run(messages=1000, bot_kills=50, postgres_kills=5, seed=1, fault_rate=0.05, hang_seconds=20):
    """What happened. `lost`, `doubled`, `out_of_order` and `unanswered` must be 0, and `set_aside` 1."""
    chance, started = random.Random(seed), time.monotonic()
    with ExitStack() as stack:
        telegram, gemini, openrouter = (stack.enter_context(it) for it in (Telegram(), Gemini(), OpenAIServer()))
        telegram.hang_seconds = hang_seconds
        variables = telegram.variables | gemini.variables | openrouter.variables
        variables["ALLOWED_TELEGRAM_USER_IDS"] = ",".join(map(str, CHATS))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home = write_home(folder / "home", {"model_timeout_seconds": 1}, **variables)
        brain = stack.enter_context(Brain.open(home))
        postgres = embedded_server(brain.settings)
        stack.callback(postgres.stop)
        with postgres.connect() as session:
            session.execute(_POISON)

        faults = _arrange_faults(telegram, gemini, openrouter, random.Random(seed), fault_rate)
        bots = _Bots(home)
        stack.callback(bots.stop)
        kills = [bots.kill_one] * bot_kills + [lambda: _kill(postgres)] * postgres_kills
        kill_after = dict(zip(chance.sample(range(1, messages), len(kills)), kills, strict=True))
        sent, twice = _play(telegram, messages, kill_after, chance)
        with suppress(AssertionError):  # whatever is still missing then is counted below
            telegram.wait_for(lambda: not _unanswered(telegram, sent), PATIENCE_SECONDS)
        return {
            "messages": len(sent),
            "delivered_twice": twice,
            "bot_kills": bot_kills,
            "postgres_kills": postgres_kills,
            "faults": dict(sorted(faults.items())),
            **_outcome(brain, telegram, sent),
            "seconds": round(time.monotonic() - started),
        }


def _arrange_faults(telegram, gemini, openrouter, chance, rate):
    counts = Counter()

    def choose(service, faults):
        if chance.random() >= rate:
            return None
        fault = chance.choice(faults)
        counts[f"{service}: {getattr(fault, 'name', fault)}"] += 1
        return fault

    telegram.choose_fault = lambda method: choose("Telegram", FAULTS)
    gemini.otherwise = openrouter.otherwise = lambda seen: choose("models", model_server.FAULTS)
    return counts


def _play(telegram, messages, kill_after, chance):
    sent, twice = [], 0
    for number in range(messages):
        telegram.wait_for(lambda: len(_unanswered(telegram, sent)) < MOST_UNANSWERED, PATIENCE_SECONDS)
        if number == messages // 4:
            sent.append(telegram.send("Buy poison for the slugs", chance.choice(CHATS)))
        sent.append(telegram.send(f"Order brass hinges for cabinet c{number}x", chance.choice(CHATS)))
        if chance.random() < SENT_TWICE:
            telegram.deliver(message=chance.choice(sent))
            twice += 1
        if number in kill_after:
            before = len(telegram.sent)  # kills land among work, never on a bot that is still starting
            telegram.wait_for(lambda: telegram.sent[before:] or not _unanswered(telegram, sent), PATIENCE_SECONDS)  # noqa: B023
            time.sleep(chance.uniform(0, 0.03))
            kill_after[number]()
    return sent, twice


def _replies(telegram):
    return Counter(reply["in_reply_to"] for reply in list(telegram.sent))


def _unanswered(telegram, sent):
    replies = _replies(telegram)
    return [message for message in sent if not replies[message["message_id"]]]


def _outcome(brain, telegram, sent):
    thoughts = brain.thoughts()
    saved, number_of = Counter(it.content for it in thoughts), {it.content: it.seq_id for it in thoughts}
    good = [message for message in sent if "poison" not in message["text"]]
    in_chats = [
        [number_of[it["text"]] for it in good if it["chat"]["id"] == chat and saved[it["text"]]] for chat in CHATS
    ]
    texts = {reply["in_reply_to"]: reply["text"] for reply in telegram.sent}
    replies = _replies(telegram)
    return {
        "lost": sum(not saved[message["text"]] for message in good),
        "doubled": len(thoughts) - len(saved),
        "out_of_order": sum(numbers != sorted(numbers) for numbers in in_chats),
        "unanswered": len(_unanswered(telegram, sent)),
        "wrongly_confirmed": sum(
            not re.match(rf"Saved #{number_of.get(it['text'])} ", texts[it["message_id"]])
            for it in good
            if it["message_id"] in texts
        ),
        "set_aside": sum("couldn't handle" in text for text in texts.values()),
        "repeated_sends": sum(max(replies[message["message_id"]] - 1, 0) for message in sent),
    }


class _Bots:
    def __init__(self, home):
        self._home = home
        self._running = [self._start(), self._start()]

    def kill_one(self):
        oldest = self._running.pop(0)
        if oldest.poll() is not None:
            raise RuntimeError(f"A bot stopped by itself, with status {oldest.returncode}.")
        oldest.kill()
        oldest.communicate()
        self._running.append(self._start())

    def stop(self):
        for process in self._running:
            process.kill()
            process.communicate()

    def _start(self):
        process = start_process(self._home, stdout=subprocess.PIPE)
        process.stdout.readline()
        return process


def _kill(postgres):
    while not (processes := postgres.processes()):  # a bot is still bringing it back from the last kill
        time.sleep(0.05)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


if __name__ == "__main__":
    result = run()
    print(json.dumps(result, indent=2))
    faults = ("lost", "doubled", "out_of_order", "unanswered", "wrongly_confirmed")
    sys.exit(any(result[name] for name in faults) or result["set_aside"] != 1)
