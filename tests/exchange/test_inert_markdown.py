import io
from datetime import UTC

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.homes import WEDNESDAY
from tests.support.seeding import seed
from third_brain.exchange.exporting.markdown import write_markdown
from third_brain.knowledge.vault import escaping
from third_brain.thought import Thought

IMAGE = "<img src=x onerror=alert(1)>"
LOADING = [
    IMAGE,
    "![chart](https://example.org/p.png)",
    "![chart][1]\n\n[1]: https://example.org/p.png",
    f"\\\\{IMAGE}",
    f"`a\n` {IMAGE} `",
    f"```\n```\n{IMAGE}\n````",
    f"| a | b |\n|---|---|\n| `x | {IMAGE}` |",
    "<script>\nalert(1)",
]
PIECES = st.sampled_from([*LOADING, "`", "```", "\\", "\n", "\r", "\u2028", "    ", "> ", "!", "[", "a"])


def active(markdown):
    """What a viewer that filters nothing would load or run."""
    viewer = MarkdownIt().enable("table")
    viewer.validateLink = lambda _: True
    tokens = [it for block in viewer.parse(markdown) for it in (block, *(block.children or ()))]
    scripts = [it for it in tokens if "javascript" in it.attrs.get("href", "") or "dataview" in it.info]
    return scripts + [it for it in tokens if it.type in ("html_block", "html_inline", "image")]


def exported(content, **fields):
    out = io.StringIO()
    write_markdown([Thought(seq_id=1, content=content, created_at=WEDNESDAY, updated_at=WEDNESDAY, **fields)], UTC, out)
    return out.getvalue()


@pytest.mark.parametrize("text", [*LOADING, "[x](javascript:alert(1))", "```dataviewjs\nalert(1)\n```"])
def test_an_export_loads_nothing_and_keeps_every_character(text):
    markdown = exported(text, topics=[text], domain=text)
    assert active(text) and not active(markdown)
    assert [it.content for it in MarkdownIt().parse(markdown) if it.type == "fence"] == [text + "\n"]


@given(st.lists(PIECES, min_size=1, max_size=8).map("".join))
def test_no_mixture_gets_through_an_export_or_the_vault(text):
    written = exported(text, topics=[text]), escaping.as_text(text), escaping.as_document(text, lambda _: None)
    assert not any(map(active, written))


def test_harmless_formatting_stays():
    text = "**Bold**, 1 < 2 and [a page](https://example.org)"
    assert f"\n> {text}\n" in exported(text)


def test_the_context_file_loads_nothing(brain):
    seed(brain, *LOADING)
    context = brain.exchange.context(facts=IMAGE)
    assert "onerror" in context and not active(context)
