import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.documents import pdf
from tests.support.site import serving
from tests.support.telegram import labels_of
from third_brain.conversation.media.links import addresses_in
from third_brain.errors import InvalidInput
from third_brain.web import clipping, fetching

ARTICLE = (
    "<html><head><title>Pruning figs</title></head><body><nav>Shop Login</nav><article><p>"
    + "Cut fig trees back in late winter, before the sap rises, and keep the middle open. " * 8
    + "</p></article></body></html>"
).encode()
PAGES = {
    "/article": (200, {"Content-Type": "text/html; charset=utf-8"}, ARTICLE),
    "/paper": (200, {"Content-Type": "application/pdf"}, pdf("Figs like walls")),
    "/moved": (302, {"Location": "/article"}, b""),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/to-file": (302, {"Location": "file:///nothing"}, b""),
    "/swollen": (200, {"Content-Type": "text/html", "Content-Encoding": "gzip"}, gzip.compress(bytes(11 * 2**20))),
    "/font": (200, {"Content-Type": "font/woff"}, b"la"),
    "/gone": (404, {}, b""),
}


@pytest.fixture
def site():
    with serving(PAGES) as server:
        yield server


@pytest.fixture
def public_site(site, monkeypatch):
    monkeypatch.setattr(fetching, "is_public", lambda address: address == "127.0.0.1")
    return site


def test_only_public_addresses_pass_the_check():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 ::1 :: fe80::1
        fd00::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:c0a8:101::1"""
    assert [address for address in private.split() if fetching.is_public(address)] == []
    assert all(map(fetching.is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_loopback_is_refused_before_any_request_and_the_address_is_kept(brain, site, host):
    address = f"http://{host}:{site.server_port}/article"
    reply = brain.say(f"/clip {address}")
    assert "private address" in reply.text and reply.thoughts[0].content == address
    assert site.asked == []


def test_every_redirect_is_checked(site, monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setattr(fetching, "is_public", lambda address: next(verdicts))
    with pytest.raises(InvalidInput, match="private address"):
        clipping.clip(f"{site.url}/moved")
    assert site.asked == ["/moved"]


@pytest.mark.parametrize(
    ("path", "reason"),
    [("loop", "redirects"), ("to-file", "not a web"), ("swollen", "larger"), ("font", "neither"), ("gone", "404")],
)
def test_what_is_no_article_is_refused(public_site, path, reason):
    with pytest.raises(InvalidInput, match=reason):
        clipping.clip(f"{public_site.url}/{path}")


def test_a_page_that_never_comes_is_given_up(public_site, monkeypatch):
    monkeypatch.setattr(clipping, "LONGEST_SECONDS", 0.2)
    with pytest.raises(InvalidInput, match="took more than"):
        clipping.clip(f"{public_site.url}/slow")


def test_clip_saves_the_article_as_other_peoples_words(brain, public_site):
    [page] = brain.say(f"/clip {public_site.url}/moved").thoughts
    assert page.content.startswith(f"Pruning figs\n{public_site.url}/moved\n\nCut fig trees")
    assert "Login" not in page.content and (page.type, page.origin) == ("Note", "forwarded")
    assert "Figs like walls" in brain.say(f"/clip {public_site.url}/paper").thoughts[0].content


def test_a_link_is_fetched_only_when_save_page_is_pressed(served, telegram, public_site):
    bare = telegram.say(f"{public_site.url}/article")
    remark = telegram.say(f"Read {public_site.url}/paper before Friday")
    assert public_site.asked == []
    for confirmation in (bare, remark):
        assert "Save page" not in labels_of(telegram.answer_to(telegram.press, confirmation, "Save page"))
    paper, task, article = served.thoughts()
    assert "late winter" in article.content and "Figs like walls" in paper.content and "Figs" not in task.content


def test_addresses_are_found_without_the_punctuation_around_them():
    text = "See https://example.org/a_(b), this (https://example.org/c?d=1) and www.example.org."
    assert addresses_in(text) == ["https://example.org/a_(b)", "https://example.org/c?d=1", "www.example.org"]


@given(st.text("htp:/w.() a,", max_size=60))
def test_found_addresses_are_part_of_the_text(text):
    assert all(address in f"http://{text}" and " " not in address for address in addresses_in(f"http://{text}"))


def test_editing_a_clip_request_fetches_again_and_overwrites_no_article(served, telegram, public_site):
    request = telegram.send(f"/clip {public_site.url}/article")
    telegram.reply_to(request)
    telegram.answer_to(telegram.edit, request, text=f"/clip {public_site.url}/paper")
    paper, article = served.thoughts()
    assert "Figs like walls" in paper.content and "late winter" in article.content
