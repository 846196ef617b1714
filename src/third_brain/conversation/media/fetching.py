"""Fetching the article at a public address, within limits of size and time."""

import asyncio
import ipaddress
import socket

import httpx

from third_brain.documents import Article, read_document, read_page
from third_brain.errors import InvalidInput

LARGEST_PAGE = 10 * 2**20
LONGEST_SECONDS = 20
MOST_REDIRECTS = 8
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; ThirdBrain)", "Accept-Encoding": "gzip"}
_DOCUMENT_NAMES = {"application/pdf": "page.pdf", "text/plain": "page.txt", "text/markdown": "page.md"}
_PAGE_TYPES = ("text/html", "application/xhtml+xml", "")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ipaddress.ip_network("2000::/3")


def is_public(address: str) -> bool:
    """False for loopback, private, link-local and reserved addresses, also when IPv6 wraps an IPv4 one."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        wrapped = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(wrapped)) if wrapped else ip in _GLOBAL_IPV6 and ip.is_global
    return ip.is_global and not ip.is_multicast


def fetch_article(address: str) -> Article:
    """Raises InvalidInput, with the reason as a clause."""
    try:
        data, kind = asyncio.run(asyncio.wait_for(_download(httpx.URL(address)), LONGEST_SECONDS))
    except TimeoutError:
        raise InvalidInput(f"it took more than {LONGEST_SECONDS} seconds") from None
    except (httpx.InvalidURL, UnicodeError):
        raise InvalidInput("its address is not valid") from None
    except (httpx.HTTPError, OSError):
        raise InvalidInput("its site could not be reached") from None
    name = _DOCUMENT_NAMES.get(kind)
    article = Article(read_document(data, name)) if name else read_page(data, "it")
    if not article.text:
        raise InvalidInput("it holds no article text")
    return article


async def _download(url: httpx.URL) -> tuple[bytes, str]:
    for _ in range(MOST_REDIRECTS + 1):
        # Connecting to the very address that was checked leaves a name no chance to change its answer.
        pinned = url.copy_with(host=await _public_address(url))
        headers = _HEADERS | {"Host": url.netloc.decode()}
        async with (
            httpx.AsyncClient(trust_env=False, timeout=None) as client,
            client.stream("GET", pinned, headers=headers, extensions={"sni_hostname": url.raw_host.decode()}) as answer,
        ):
            if not answer.has_redirect_location:
                return await _body(answer)
            url = url.join(answer.headers["Location"])
    raise InvalidInput(f"it redirects more than {MOST_REDIRECTS} times")


async def _public_address(url: httpx.URL) -> str:
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise InvalidInput("it is not a web address")
    found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = [str(place[0]) for *_, place in found]
    if not all(map(is_public, addresses)):
        raise InvalidInput("it leads to a private address, and I only fetch public pages")
    return addresses[0]


async def _body(answer: httpx.Response) -> tuple[bytes, str]:
    kind = answer.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if not answer.is_success:
        raise InvalidInput(
            f"its site answered {answer.status_code} {httpx.codes.get_reason_phrase(answer.status_code)}"
        )
    # Other encodings, or several at once, can swell a thousandfold more before their size is seen.
    is_plainly_packed = answer.headers.get("Content-Encoding", "gzip").lower() in ("gzip", "identity")
    if not is_plainly_packed or kind not in (*_PAGE_TYPES, *_DOCUMENT_NAMES):
        raise InvalidInput("it is neither a web page nor a document")
    data = bytearray()
    async for chunk in answer.aiter_bytes():
        data += chunk
        if len(data) > LARGEST_PAGE:
            raise InvalidInput(f"it is larger than {LARGEST_PAGE >> 20} MB")
    return bytes(data), kind
