import socket
import subprocess

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from tests.support.homes import write_home
from third_brain.errors import SettingsError
from third_brain.interfaces.dashboard import gate, launch
from third_brain.interfaces.dashboard.listening import Listening
from third_brain.settings import Settings

SOCKET = "ws://127.0.0.1:8502/stream"


async def stream(websocket):
    await websocket.accept()
    await websocket.send_text("thoughts")
    await websocket.close()


def client(password=None):
    """In-process: no request reaches a socket."""
    routes = [WebSocketRoute("/stream", stream), Route("/{any:path}", lambda _: PlainTextResponse("thoughts"))]
    guarded = gate.Gate(Starlette(routes=routes), Listening("127.0.0.1", 8502, password), b"key")
    return TestClient(guarded, base_url="http://127.0.0.1:8502", follow_redirects=False)


def can_stream(browser, **headers):
    try:
        with browser.websocket_connect(SOCKET, headers=headers) as opened:
            return opened.receive_text() == "thoughts"
    except WebSocketDisconnect:
        return False


def test_only_its_own_name_and_origin_get_in():
    browser = client()
    assert browser.get("/").text == browser.get("/", headers={"host": "localhost:8502"}).text == "thoughts"
    assert browser.get("/", headers={"host": "other.invalid"}).status_code == 403
    assert can_stream(browser, origin="http://127.0.0.1:8502")
    assert not can_stream(browser, origin="http://127.0.0.1:3000")
    assert not can_stream(browser, origin="http://other.invalid")


def test_the_password_covers_pages_files_and_the_socket(monkeypatch):
    monkeypatch.setattr(gate, "_PAUSE_AFTER_WRONG_PASSWORD", 0)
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


def test_a_login_expires(monkeypatch):
    monkeypatch.setattr(gate, "_LOGIN_SECONDS", -1)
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
