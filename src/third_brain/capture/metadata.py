"""The rules that apply to every reader's labels."""

import re

from third_brain.capture.draft import Draft
from third_brain.config import Config
from third_brain.thought import HOME


def settle_domain(draft: Draft, config: Config) -> str:
    for domain, keywords in config.domains.items():
        if any(re.search(rf"\b{re.escape(keyword)}\b", draft.text, re.I) for keyword in keywords):
            return domain
    return draft.domain if draft.domain in config.domains else HOME
