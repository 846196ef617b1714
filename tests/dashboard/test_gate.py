import socket
import subprocess

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from tests.support.commands import output_of
from tests.support.homes import write_home
from third_brain.errors import SettingsError
from third_brain.interfaces.dashboard import gate, launch, logins
from third_brain.interfaces.dashboard.listening import Listening
from third_brain.settings import Settings

SOCKET = "ws://127.0.0.1:8502/stream"


async def stream(websocket):
    await websocket.accept()
    await websocket.send_text("thoughts")
    await websocket.close()


@pytest.fixture
def client(tmp_path, monkeypatch):
    """client(password): a browser at a newly started server. In-process: no request reaches a socket."""
    monkeypatch.setattr(gate, "_PAUSE_AFTER_WRONG_PASSWORD", 0)
    routes = [WebSocketRoute("/stream", stream), Route("/{any:path}", lambda _: PlainTextResponse("thoughts"))]

    def make(password=None, cookies=None):
        listening = Listening("127.0.0.1", 8502, password)
        guarded = gate.Gate(Starlette(routes=routes), listening, logins.Logins(tmp_path, password))
        return TestClient(guarded, base_url=listening.url, follow_redirects=False, cookies=cookies)

    return make


@pytest.fixture
def link(tmp_path):
    return output_of(write_home(tmp_path), "dashboard", "--link").strip()


def can_stream(browser, **headers):
    try:
        with browser.websocket_connect(SOCKET, headers=headers) as opened:
            return opened.receive_text() == "thoughts"
    except WebSocketDisconnect:
        return False


def test_with_no_password_only_the_link_gets_in_and_the_login_lasts(client, link):
    browser = client()
    assert {browser.get(path).status_code for path in ("/", "/media/1.wav", "/?token=", f"{link}0")} == {401}
    assert browser.post("/", data={"password": ""}).status_code == 401
    assert link.partition("=")[2] not in browser.get("/").text and not can_stream(browser)
    assert browser.get(f"{link}&article=x").headers["location"] == "/?article=x"
    after_restart = client(cookies=browser.cookies)
    assert after_restart.get("/").text == "thoughts" and can_stream(after_restart)
    assert client("secret").get(link).status_code == 401


def test_logging_out_ends_that_login_for_good_and_no_other(client, link):
    browser, other = client(), client()
    browser.get(link), other.get(link)
    kept = client(cookies=dict(browser.cookies))
    browser.post("/logout")
    assert [it.get("/").status_code for it in (browser, kept, other)] == [401, 401, 200]


def test_a_new_link_ends_the_old_one_and_every_login(client, link, tmp_path):
    browser = client()
    browser.get(link)
    new = output_of(tmp_path, "dashboard", "--new-link").strip()
    assert [browser.get(it).status_code for it in ("/", link, new)] == [401, 401, 303]


def test_an_emptied_token_file_lets_nobody_in(client, link, tmp_path):
    (tmp_path / ".dashboard" / "token").write_bytes(b"")
    assert client().get("/?token=").status_code == 401


def test_only_its_own_name_and_origin_get_in(client, link):
    browser = client()
    browser.get(link)
    assert browser.get("/").text == browser.get("/", headers={"host": "localhost:8502"}).text == "thoughts"
    assert browser.get("/", headers={"host": "other.invalid"}).status_code == 403
    assert can_stream(browser, origin="http://127.0.0.1:8502")
    assert not can_stream(browser, origin="http://127.0.0.1:3000")
    assert not can_stream(browser, origin="http://other.invalid")


def test_the_password_covers_pages_files_and_the_socket(client):
    browser = client("grüne wiese")
    assert "not the password" in browser.post("/", data={"password": "grune wiese"}).text
    assert {browser.get(path).status_code for path in ("/", "/review", "/media/1.wav")} == {401}
    assert not can_stream(browser)
    assert browser.post("/wiki?article=x", data={"password": "grüne wiese"}).headers["location"] == "/wiki?article=x"
    assert browser.get("/media/1.wav").text == "thoughts"
    assert can_stream(browser)

    after_new_password = client("another")
    after_new_password.cookies = browser.cookies
    assert after_new_password.get("/").status_code == 401


def test_a_login_expires(client, monkeypatch):
    monkeypatch.setattr(logins, "LOGIN_SECONDS", -1)
    browser = client("secret")
    cookie = browser.post("/", data={"password": "secret"}).headers["set-cookie"].partition(";")[0]
    assert browser.get("/", headers={"cookie": cookie}).status_code == 401


@pytest.mark.parametrize(
    ("variables", "cure"),
    [
        ({"DASHBOARD_HOST": "0.0.0.0"}, "DASHBOARD_PASSWORD"),
        ({"DASHBOARD_HOST": "::"}, "DASHBOARD_PASSWORD"),
        ({"DASHBOARD_HOST": "laptop.invalid"}, "DASHBOARD_PASSWORD"),
        ({"DASHBOARD_PORT": "eighty"}, "DASHBOARD_PORT"),
    ],
)
def test_it_refuses_to_start(tmp_path, monkeypatch, variables, cure):
    monkeypatch.delattr(socket, "create_server")  # the refusal must come before anything listens
    with pytest.raises(SettingsError, match=cure):
        launch.start(Settings.load(write_home(tmp_path, **variables)))


def test_a_port_in_use_is_named(tmp_path, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SettingsError, match="is in use"):
        launch.start(Settings.load(write_home(tmp_path, DASHBOARD_PORT=taken.getsockname()[1])))


def test_the_default_address_is_loopback(tmp_path):
    assert launch.address(Settings.load(write_home(tmp_path))) == "http://127.0.0.1:8502"
