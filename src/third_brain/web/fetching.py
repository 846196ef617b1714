"""The one way to the web: only public addresses, within limits of size and time."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import httpx

from third_brain.errors import InvalidInput

LARGEST_PAGE = 10 * 2**20
MOST_REDIRECTS = 8
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; ThirdBrain)"}
_FOR_ONE_SITE = ("cookie", "authorization")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ipaddress.ip_network("2000::/3")


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None


@dataclass(frozen=True)
class Answer:
    url: str  # after any redirects
    status: int
    headers: httpx.Headers
    body: bytes = b""

    @property
    def kind(self) -> str:
        return str(self.headers.get("Content-Type", "")).partition(";")[0].strip().lower()

    def check(self) -> None:
        if not httpx.codes.is_success(self.status):
            raise InvalidInput(f"its site answered {self.status} {httpx.codes.get_reason_phrase(self.status)}")


def is_public(address: str) -> bool:
    """False for loopback, private, link-local and reserved addresses, also when IPv6 wraps an IPv4 one."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        wrapped = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(wrapped)) if wrapped else ip in _GLOBAL_IPV6 and ip.is_global
    return ip.is_global and not ip.is_multicast


def fetch(
    request: Request, seconds: float, wants_body: Callable[[Answer], bool], largest: int = LARGEST_PAGE
) -> Answer:
    """Raises InvalidInput, with the reason as a clause."""
    try:
        return asyncio.run(asyncio.wait_for(_follow(request, wants_body, largest), seconds))
    except TimeoutError:
        raise InvalidInput(f"it took more than {seconds:g} seconds") from None
    except (httpx.InvalidURL, UnicodeError):
        raise InvalidInput("its address is not valid") from None
    except (httpx.HTTPError, OSError):
        raise InvalidInput("its site could not be reached") from None


async def _follow(request: Request, wants_body: Callable[[Answer], bool], largest: int) -> Answer:
    for _ in range(MOST_REDIRECTS + 1):
        url, headers = httpx.URL(request.url), httpx.Headers(_HEADERS)
        # Connecting to the very address that was checked leaves a name no chance to change its answer.
        pinned = url.copy_with(host=await _public_address(url))
        headers.update(request.headers)
        headers.update({"Host": url.netloc.decode(), "Accept-Encoding": "gzip"})
        named = {"sni_hostname": url.raw_host.decode()}
        async with (
            httpx.AsyncClient(trust_env=False, timeout=None) as client,
            client.stream(request.method, pinned, headers=headers, content=request.body, extensions=named) as response,
        ):
            if not response.has_redirect_location:
                answer = Answer(str(url), response.status_code, response.headers)
                return replace(answer, body=await _body(response, largest)) if wants_body(answer) else answer
            request = _redirected(request, response)
    raise InvalidInput(f"it redirects more than {MOST_REDIRECTS} times")


def _redirected(request: Request, response: httpx.Response) -> Request:
    old = httpx.URL(request.url)
    new = old.join(response.headers["Location"])
    is_same_site = (new.scheme, new.netloc) == (old.scheme, old.netloc)
    headers = {name: it for name, it in request.headers.items() if is_same_site or name.lower() not in _FOR_ONE_SITE}
    if request.method == "POST" and response.status_code not in (307, 308):
        return Request(str(new), headers=headers)
    return replace(request, url=str(new), headers=headers)


async def _public_address(url: httpx.URL) -> str:
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise InvalidInput("it is not a web address")
    found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = [str(place[0]) for *_, place in found]
    if not all(map(is_public, addresses)):
        raise InvalidInput("it leads to a private address, and I only fetch public pages")
    return addresses[0]


async def _body(response: httpx.Response, largest: int) -> bytes:
    # Other encodings, or several at once, can swell a thousandfold more before their size is seen.
    if response.headers.get("Content-Encoding", "gzip").lower() not in ("gzip", "identity"):
        raise InvalidInput("it is packed in a way that I don't read")
    too_large = InvalidInput(f"it is larger than {largest >> 20} MB")
    if (stated := response.headers.get("Content-Length", "")).isdecimal() and int(stated) > largest:
        raise too_large
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > largest:
            raise too_large
    return bytes(data)
