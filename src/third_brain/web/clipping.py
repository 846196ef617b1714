"""What is worth keeping at an address: an article, a document, or a video or podcast."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import httpx

from third_brain.documents import Article, read_document, read_page
from third_brain.errors import InvalidInput
from third_brain.text import storable
from third_brain.web import recordings
from third_brain.web.fetching import Answer, Request, fetch
from third_brain.web.recordings import Recording

LONGEST_SECONDS = 20
LARGEST_SOUND = 100 * 2**20
SECONDS_FOR_SOUND = 600

_DOCUMENT_NAMES = {"application/pdf": "page.pdf", "text/plain": "page.txt", "text/markdown": "page.md"}
_PAGE_TYPES = ("text/html", "application/xhtml+xml", "")
_TURNED_AWAY = (401, 403, 429)  # yt-dlp knows other ways into such sites
_IS_A_RECORDING = re.compile(rb"""["'](?:og:video|og:audio|twitter:player|PodcastEpisode)["':]|<audio\b""", re.I)
_HAS_A_PLAYER = re.compile(rb"<video\b|VideoObject|youtube(?:-nocookie)?\.com/embed/|player\.vimeo\.com/", re.I)
_YOUTUBE = re.compile(r"(?:.*\.)?(?:youtube\.com|youtu\.be)")  # which may show a consent form in place of the player
_ARTICLE_WORDS = 400  # beside this many, a player is an illustration


@dataclass(frozen=True)
class Clipping:
    title: str
    text: str
    recording: Recording | None = None


def clip(address: str) -> Clipping:
    """Raises InvalidInput, with the reason as a clause."""
    answer = fetch(Request(address), LONGEST_SECONDS, lambda it: it.kind in (*_PAGE_TYPES, *_DOCUMENT_NAMES))
    if answer.status in _TURNED_AWAY and (recording := recordings.find(address)):
        return _of_recording(recording, Article(""))
    answer.check()
    if recordings.is_recording(answer):
        name = storable(PurePosixPath(httpx.URL(address).path).name)
        return Clipping(name, "", Recording(title=name, sound=Request(answer.url)))
    if answer.kind in _DOCUMENT_NAMES:
        article = Article(read_document(answer.body, _DOCUMENT_NAMES[answer.kind]).text)
    elif answer.kind in _PAGE_TYPES:
        article = read_page(answer.body, "it")
        is_youtube = _YOUTUBE.fullmatch(httpx.URL(address).host)
        if (is_youtube or _may_play(answer, article)) and (recording := recordings.find(address)):
            return _of_recording(recording, Article("") if is_youtube else article)
        if is_youtube:
            raise InvalidInput("YouTube gave no single video for it")
    else:
        raise InvalidInput("it is neither a web page, a document nor a recording")
    if not article.text:
        raise InvalidInput("it holds no article text")
    return Clipping(article.title, article.text)


def fetch_sound(address: str) -> Answer:
    """The page is looked at anew, as the addresses of sound files expire. Raises InvalidInput."""
    recording = clip(address).recording
    if not (recording and recording.sound):
        raise InvalidInput("its page no longer offers it")
    answer = fetch(recording.sound, SECONDS_FOR_SOUND, lambda _: True, LARGEST_SOUND)
    answer.check()
    return answer


def _may_play(answer: Answer, article: Article) -> bool:
    is_short = len(article.text.split()) < _ARTICLE_WORDS
    return bool(
        not article.text or _IS_A_RECORDING.search(answer.body) or (is_short and _HAS_A_PLAYER.search(answer.body))
    )


def _of_recording(recording: Recording, page: Article) -> Clipping:
    about = max(recording.description, page.text, key=len)
    return Clipping(recording.title or page.title, "\n\n".join(filter(None, (about, recording.transcript))), recording)
