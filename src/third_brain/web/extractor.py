"""A program that has yt-dlp find the video or podcast at an address.

It is run by its path, and opens no connection: it prints each request as a line of JSON and reads the answer, so that
all of them pass the fetcher's guards. Its last line is what it `found`.
"""

import json
import signal
import sys
import urllib.request
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.message import Message
from io import BytesIO
from itertools import islice
from typing import Any
from urllib.response import addinfourl

from yt_dlp import YoutubeDL
from yt_dlp.networking import Request, RequestHandler, Response
from yt_dlp.networking.exceptions import HTTPError, TransportError
from yt_dlp.utils import YoutubeDLError, dfxp2srt

Json = Mapping[str, Any]

_WHOLE_FILE = "[protocol~='^https?$']"
_OPTIONS = {
    "format": f"bestaudio{_WHOLE_FILE}/best{_WHOLE_FILE}",
    "format_sort": ["lang", "+size", "+br", "+res"],  # the smallest in its own language
    "check_formats": False,
    "ignore_no_formats_error": True,
    "writesubtitles": True,  # some extractors list them only then
    "writeautomaticsub": True,
    "noplaylist": True,
    "extract_flat": "in_playlist",
    "playlist_items": "1",
    "extractor_retries": 0,
    "cachedir": False,
    "js_runtimes": {},
    "proxy": "",
    "quiet": True,
}
_SUBTITLE_FORMATS = ("vtt", "srt", "ttml", "dfxp")
_MOST_TRACKS = 3


class ParentRH(RequestHandler):  # type: ignore[misc]
    _SUPPORTED_URL_SCHEMES = ("http", "https")

    def _check_extensions(self, extensions: dict[str, Any]) -> None:
        extensions.clear()

    def _send(self, request: Request) -> Response:
        jar, headers = self._get_cookiejar(request), self._get_headers(request)
        if cookie := jar.get_cookie_header(request.url):
            headers.setdefault("Cookie", cookie)
        body = b64encode(request.data or b"").decode()
        _say({"url": request.url, "method": request.method, "headers": headers, "body": body})
        answer = json.loads(sys.stdin.readline())
        if "error" in answer:
            raise TransportError(answer["error"])
        given, data = Message(), BytesIO(b64decode(answer["body"]))
        for name, value in answer["headers"]:
            given[name] = value
        jar.extract_cookies(addinfourl(BytesIO(), given, answer["url"]), urllib.request.Request(answer["url"]))
        response = Response(data, answer["url"], given, answer["status"])
        if not 200 <= response.status < 300:
            raise HTTPError(response)
        return response


class Extractor(YoutubeDL):  # type: ignore[misc]
    def build_request_director(self, handlers: object, preferences: object = None) -> Any:
        return super().build_request_director([ParentRH])


def find(address: str) -> Json | None:
    with Extractor(dict(_OPTIONS)) as extractor:
        info = extractor.extract_info(address, download=False)
        if info and "entries" in info:  # a page with several players. A channel's entries are only addresses
            info = next(iter(info["entries"]), None)
        if not info or info.get("_type", "video") != "video":
            return None
        has_file = info.get("protocol") in ("http", "https") and not info.get("is_live")
        return {
            "title": (info.get("title") or "").removesuffix(" (1)" if info.get("extractor") == "html5" else ""),
            "description": info.get("description") or "",
            "seconds": info.get("duration"),
            "subtitles": next(filter(None, (_text(extractor, it) for it in islice(_tracks(info), _MOST_TRACKS))), ""),
            "sound": {"url": info["url"], "headers": dict(info.get("http_headers") or {})} if has_file else None,
        }


def _tracks(info: Json) -> Iterator[Json]:
    """Written ones before automatic ones. Of each, the language spoken, then English."""
    spoken = (info.get("language") or "en").partition("-")[0]

    def rank(language: str) -> tuple[bool, ...]:
        return not language.endswith("-orig"), language.partition("-")[0] != spoken, not language.startswith("en")

    for offered in (info.get("subtitles") or {}, info.get("automatic_captions") or {}):
        for language in sorted(offered, key=rank):
            whole = [it for it in offered[language] if it.get("protocol", "http") in ("http", "https")]
            yield from [it for ending in _SUBTITLE_FORMATS for it in whole if it.get("ext") == ending][:1]


def _text(extractor: Extractor, track: Json) -> str:
    """As WebVTT or SubRip."""
    with suppress(YoutubeDLError, ValueError, SyntaxError):
        if "data" in track:
            data = track["data"].encode()
        else:
            data = extractor.urlopen(Request(track["url"], headers=track.get("http_headers"))).read()
        text: str = dfxp2srt(data) if track["ext"] in ("ttml", "dfxp") else data.decode("utf-8-sig", "replace")
        return text if "-->" in text else ""
    return ""


def _say(message: Json) -> None:
    print(json.dumps(message), file=sys.__stdout__, flush=True)


if __name__ == "__main__":
    signal.setitimer(signal.ITIMER_REAL, float(sys.argv[1]))  # this ends it even when its parent has been killed
    sys.stdout = sys.stderr
    try:
        _say({"found": find(json.loads(sys.stdin.readline()))})
    except Exception as error:  # extractors raise all sorts
        _say({"found": None, "error": str(error)})
