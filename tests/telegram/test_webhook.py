import httpx
import pytest

from tests.support.bots import sql
from tests.support.ports import free_port


@pytest.fixture
def hook(start_bot, telegram):
    port = free_port()
    brain = start_bot(TELEGRAM_WEBHOOK_URL="https://bot.example.org/hook", TELEGRAM_WEBHOOK_PORT=port)
    registered = telegram.wait_for(lambda: telegram.webhook)
    headers = {"X-Telegram-Bot-Api-Secret-Token": registered["secret_token"]}
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=60) as client:
        yield brain, client


def test_the_secret_is_required(hook, telegram):
    brain, client = hook
    update = {"update_id": 1, "message": telegram.message("Buy tofu")}
    assert client.post("/hook", content=b"{").status_code == 400
    assert client.post("/hook", json=update, headers={"X-Telegram-Bot-Api-Secret-Token": "guess"}).status_code == 403
    client.headers.clear()
    assert client.post("/hook", json=update).status_code == 403
    assert sql(brain, "select count(*) from third_brain.inbox") == [(0,)]


def test_the_answer_follows_the_commit(hook, telegram):
    brain, client = hook
    update = {"update_id": 1, "message": telegram.message("Buy tofu")}
    sql(brain, "alter table third_brain.inbox add constraint full_disk check (false)")
    assert client.post("/hook", json=update).status_code == 503
    sql(brain, "alter table third_brain.inbox drop constraint full_disk")
    for _ in range(2):
        assert client.post("/hook", json=update).status_code == 200
        assert sql(brain, "select count(*) from third_brain.inbox") == [(1,)]
    assert "Saved #1" in telegram.reply_to(update["message"])["text"]
    assert not telegram.called("getUpdates")
