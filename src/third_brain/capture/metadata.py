"""The rules that apply to every reader's labels."""

import re
from collections.abc import Iterable
from dataclasses import replace

from third_brain.capture.draft import Draft
from third_brain.config import Config
from third_brain.text import fold
from third_brain.thought import HOME, WORK, Type


def as_named(draft: Draft, config: Config) -> Draft:
    """With the type and domain that the text names outright: "Idea: …", "Work: …", "… #work"."""
    plain = fold(draft.text[:1000])
    heading = plain.partition(":")[0].strip() if ":" in plain else ""
    named = {heading, *re.findall(r"(?<!\S)#(\w+)", plain)}
    kind = next((it.value for it in Type if it.lower() == heading), draft.type)
    domain = next((it for it in config.domains if fold(it) in named), None)
    draft = replace(draft, type=kind, is_event=draft.is_event and kind == draft.type)
    return replace(draft, domain=domain, domain_is_plain=True) if domain else draft


def settle_domain(draft: Draft, config: Config) -> str:
    """Keywords outweigh the reader, unless the message plainly belongs elsewhere. When unsure, Home."""
    read = draft.domain if draft.domain in config.domains else HOME
    if draft.domain_is_plain:
        return read
    counts = {domain: len(keywords_in(draft.text, keywords)) for domain, keywords in config.domains.items()}
    leading = [domain for domain, count in counts.items() if count == max(counts.values())]
    return read if read in leading else next((domain for domain in leading if domain != WORK), WORK)


def keywords_in(text: str, keywords: Iterable[str]) -> list[str]:
    """Those that stand in the text as whole words, singular or plural, in any letter case."""
    wanted = [keyword for keyword in keywords if keyword.strip()]
    plain = " ".join(fold(text).split()) if wanted else ""
    return [keyword for keyword in wanted if _stands_in(plain, fold(keyword).strip())]


def _stands_in(text: str, word: str) -> bool:
    return word in text and bool(re.search(rf"(?<!\w){re.escape(word)}s?(?!\w)", text))
