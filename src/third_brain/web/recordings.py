"""The title, subtitles and sound of a video or podcast, as yt-dlp finds them."""

import html
import json
import logging
import os
import re
import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path, PurePosixPath
from time import monotonic
from typing import IO, Any

import httpx

from third_brain.errors import InvalidInput
from third_brain.text import storable
from third_brain.web.fetching import Answer, Request, fetch

LONGEST_SECONDS = 60

_EXTRACTOR = Path(__file__).with_name("extractor.py")
# With no PATH it finds no program to run, such as FFmpeg, which would fetch unguarded.
_ENVIRONMENT = {"PATH": "/nonexistent", "YTDLP_NO_PLUGINS": "1"}
_ENDINGS = (".mp3", ".m4a", ".ogg", ".opus", ".wav", ".flac", ".aac", ".mp4", ".webm", ".mov")
_CUE = re.compile(r"-->.*\n((?:.+\n)*)")
_MARKUP = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Recording:
    title: str
    description: str = ""
    transcript: str = ""
    seconds: float | None = None
    sound: Request | None = None  # None when it comes only as a stream


def is_recording(answer: Answer) -> bool:
    if answer.kind in ("application/octet-stream", "binary/octet-stream", "application/ogg"):
        return PurePosixPath(httpx.URL(answer.url).path).suffix.lower() in _ENDINGS
    return answer.kind.startswith(("audio/", "video/")) and "mpegurl" not in answer.kind


def find(address: str) -> Recording | None:
    """In a process of its own, which can be stopped and which leaves nothing in this one's memory."""
    command, pipe = [sys.executable, "-P", str(_EXTRACTOR), str(LONGEST_SECONDS)], subprocess.PIPE
    variables = os.environ | _ENVIRONMENT
    with (
        suppress(BrokenPipeError),  # its time ran out
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=variables) as child,
    ):
        assert child.stdin and child.stdout
        deadline = monotonic() + LONGEST_SECONDS
        _tell(child.stdin, address)
        for said in (json.loads(line) for line in child.stdout if line.endswith(b"\n")):
            if "found" not in said:
                _tell(child.stdin, _answer(said, deadline - monotonic()))
            elif said["found"]:
                return _as_recording(said["found"])
            else:
                log.info("yt-dlp found no recording: %s", said.get("error"))
    return None


def spoken_words(subtitles: str) -> str:
    """Of WebVTT or SubRip. Automatic captions roll, so each line comes again in the next cue."""
    cues = _CUE.findall(re.sub(r"\r\n?", "\n", subtitles) + "\n")
    lines = (" ".join(html.unescape(_MARKUP.sub("", line)).split()) for cue in cues for line in cue.splitlines())
    return " ".join(line for line, _ in groupby(filter(None, lines)))


def _tell(pipe: IO[bytes], message: object) -> None:
    pipe.write(json.dumps(message).encode() + b"\n")
    pipe.flush()


def _answer(asked: Mapping[str, Any], seconds: float) -> dict[str, Any]:
    request = Request(asked["url"], asked["method"], asked["headers"], b64decode(asked["body"]) or None)
    try:
        answer = fetch(request, seconds, wants_body=lambda it: not is_recording(it))
    except InvalidInput as error:
        return {"error": str(error)}
    headers = [it for it in answer.headers.multi_items() if it[0] != "content-encoding"]
    return {"url": answer.url, "status": answer.status, "headers": headers, "body": b64encode(answer.body).decode()}


def _as_recording(found: Mapping[str, Any]) -> Recording:
    return Recording(
        title=storable(found["title"]),
        description=storable(found["description"]),
        transcript=storable(spoken_words(found["subtitles"])),
        seconds=found["seconds"],
        sound=found["sound"] and Request(**found["sound"]),
    )
