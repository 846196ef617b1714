"""Hiding API keys, tokens and private keys in text that leaves the machine or reaches a log."""

import re
from collections.abc import Iterator

MASK = "[masked]"
LONGEST_SECRET = 4000  # characters; a signed token can run to thousands
_TELLING_PART = 6

_KNOWN_SHAPES = re.compile(
    r"""
      -----BEGIN[A-Z ]{0,30}PRIVATE\ KEY[A-Z ]{0,10}-----.*?(?:-----END[A-Z ]{0,50}-----|\Z)
    | \b(?:sk|rk)[-_](?=[\w-]{0,80}\d)[\w-]{20,}
    | \b(?:AIza|AQ\.|sb_secret_|sbp_|github_pat_|gh[pousr]_|glpat-|xox[abeprs]-|pypi-AgE|ya29\.)[\w.-]{15,}[\w-]
    | \b(?:hf_|npm_|gsk_|whsec_|xai-|pplx-|dop_v1_|AGE-SECRET-KEY-)[A-Za-z0-9]{30,}
    | \bSG\.[\w-]{20,}\.[\w-]{20,}
    | \b(?:AKIA|ASIA)[A-Z0-9]{16}\b
    | (?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}
    | (?<!\d)\d{6,12}(?::|%3A)[\w-]{30,}
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,  # unspaced scripts run straight into a key
)
_LABELLED = re.compile(
    r"""
      (?P<label>(?:(?:api|access|private|secret)[ _-]?key|secret|token|password|passwd)
                ["']?\ {0,3}(?:[:=]|(?<=\ )is[:\ ])\ {0,3}["']?
               |bearer\ )
      (?=[^\s"']{0,200}\d)[^\s"']{12,}
    | (?P<user>://[^\s:/@]{1,100}:)[^\s/]{1,200}(?=@)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def mask_secrets(text: str) -> str:
    text = _KNOWN_SHAPES.sub(MASK, text)
    return _LABELLED.sub(lambda found: (found["label"] or found["user"]) + MASK, text)


def start_of(text: str, length: int) -> str:
    """At most `length` characters. A secret that the cut would halve is masked, as half a key is not recognised."""
    word_end = text.find(" ", length, length + LONGEST_SECRET)
    spans = _secrets_in(text[: word_end if word_end >= 0 else length + LONGEST_SECRET])
    halved = min((start for start, end in spans if start < length < end), default=None)
    return (text if halved is None else text[:halved] + MASK)[:length]


def gives_away(part: str, text: str) -> bool:
    """Whether words taken from a text hold some of its secrets in a shape that masking would miss."""
    shown = mask_secrets(part)
    return any(
        text[at : min(at + _TELLING_PART, end)] in shown
        for start, end in _secrets_in(text)
        for at in range(start, max(end - _TELLING_PART, start) + 1)
    )


def _secrets_in(text: str) -> Iterator[tuple[int, int]]:
    yield from (found.span() for found in _KNOWN_SHAPES.finditer(text))
    yield from ((found.end("label" if found["label"] else "user"), found.end()) for found in _LABELLED.finditer(text))
