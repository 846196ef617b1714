"""How soon the bot acknowledges a message, and how much memory it takes: python -m benchmarks.bot

A real `third-brain bot` with no keys, against the loopback stand-in. Three messages are in flight at a time, so
receipts compete with the handling of earlier ones.
"""

import itertools
import json
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.support.bots import start_process
from tests.support.homes import write_home
from tests.support.telegram import Telegram
from third_brain.settings import Settings
from third_brain.store.opening import embedded_server

IN_FLIGHT = 3
TEXTS = (
    "Order {n} brass hinges for the cabinet by Friday",
    "Idea: a rain barrel for bed {n} of the garden",
    "We decided to move client {n} to the new server",
    "Pay invoice {n} and call the accountant tomorrow",
    "what did we decide about client {n}?",
)


def run(messages=1000):
    with ExitStack() as stack:
        telegram = stack.enter_context(Telegram())
        home = write_home(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "home", **telegram.variables)
        stack.callback(embedded_server(Settings.load(home)).stop)
        process = stack.enter_context(start_process(home, stdout=subprocess.DEVNULL))
        stack.callback(process.terminate)
        telegram.say("Buy bread")  # waits for the bot to start

        sent, sent_at = [], {}
        for number, text in zip(range(messages), itertools.cycle(TEXTS)):
            if len(sent) >= IN_FLIGHT:
                telegram.reply_to(sent[-IN_FLIGHT])
            started = time.monotonic()
            sent.append(telegram.send(text.format(n=number + 1)))
            sent_at[sent[-1]["message_id"]] = started
        telegram.reply_to(sent[-1])

        reactions = (
            (int(given["message_id"]), at) for name, given, at in telegram.calls if name == "setMessageReaction"
        )
        receipts = [1000 * (at - sent_at[message_id]) for message_id, at in reactions if message_id in sent_at]
        return {
            "messages": messages,
            "receipts": len(receipts),
            "receipt_p50_ms": round(statistics.median(receipts), 1),
            "receipt_p95_ms": round(statistics.quantiles(receipts, n=20)[-1], 1),
            "messages_per_second": round(messages / (time.monotonic() - min(sent_at.values())), 1),
            "memory_mb": round(psutil.Process(process.pid).memory_info().rss / 1e6),
        }


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
