"""Videos and podcasts on a loopback site, through the real yt-dlp."""

import pytest

from tests.routines.helpers import QUIET, press, stored, tick
from tests.support.recordings import encoded, spoken
from tests.support.site import serving
from third_brain.store import unread
from third_brain.web import clipping, fetching, recordings

ROLLING = b"""WEBVTT

NOTE made by a machine

1
00:00:00.000 --> 00:00:02.000 align:start
\x20
Feed<00:00:01.000><c> the starter</c>

00:00:02.000 --> 00:00:04.000
Feed the starter
with rye &amp; water.
"""
HTML = {"Content-Type": "text/html"}


def page(player):
    return 200, HTML, f"<html><head><title>Sourdough basics</title></head><body>{player}</body></html>".encode()


def video(track):
    tracks = f'<track kind="subtitles" srclang="de" src="/de.vtt"><track kind="subtitles" srclang="en" src="{track}">'
    return page(f'<video src="/film.mp4">{tracks}</video>')


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(fetching, "is_public", lambda address: address == "127.0.0.1")
    with serving({"/watch": video("/en.vtt"), "/en.vtt": (200, {"Content-Type": "text/vtt"}, ROLLING)}) as server:
        yield server


def test_save_page_keeps_a_videos_title_and_subtitles(brain, site):
    brain.say(f"{site.url}/watch")
    assert "with a transcript of 7 words" in press(brain, "clip:1.0").text
    [saved] = brain.thoughts()
    assert saved.title == "Sourdough basics" and saved.content.endswith("Feed the starter with rye & water.")
    assert "/film.mp4" not in site.asked and unread.numbers(brain.core.database) == []


def test_what_yt_dlp_asks_for_is_guarded_too(site, monkeypatch):
    verdicts = iter([True, True])  # the page for us, and for yt-dlp
    monkeypatch.setattr(fetching, "is_public", lambda address: next(verdicts, False))
    recording = clipping.clip(f"{site.url}/watch").recording
    assert recording.transcript == "" and site.asked == ["/watch", "/watch"]


def test_a_podcast_with_no_subtitles_is_transcribed_in_the_background(make_brain, site, clock):
    brain = make_brain(QUIET)
    site.pages["/one.ogg"] = (200, {"Content-Type": "audio/ogg"}, encoded(spoken("Today we talk about the garden.")))
    site.pages["/big.mp3"] = (200, {"Content-Type": "audio/mpeg", "Content-Length": str(2**30)}, b"")
    for name in ("one.ogg", "big.mp3"):
        assert "in the background" in brain.say(f"/clip {site.url}/{name}").text
    [refused] = tick(brain, clock.now)
    assert "garden" in stored(brain, 1).content.lower()
    assert "larger than 100 MB" in refused and stored(brain, 2).content.endswith("/big.mp3")


def test_a_recording_past_the_stated_length_keeps_its_title(brain, site, monkeypatch):
    long = recordings.Recording(title="Four hours of rye", seconds=14_400, sound=fetching.Request(site.url))
    monkeypatch.setattr(recordings, "find", lambda _: long)
    reply = brain.say(f"/clip {site.url}/watch")
    assert "at most 30 minutes" in reply.text and reply.thoughts[0].title == long.title
    assert unread.numbers(brain.core.database) == []


def test_yt_dlp_is_stopped_when_its_time_is_up(site, monkeypatch):
    monkeypatch.setattr(recordings, "LONGEST_SECONDS", 0.01)
    assert recordings.find(f"{site.url}/slow") is None
