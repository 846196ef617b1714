"""Putting people's text where markup is read, so that it stays text."""

from pathlib import Path

import jinja2

TEMPLATES = Path(__file__).parent / "templates"
_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, undefined=jinja2.StrictUndefined
)
_WORD_JOINER = "\u2060"


def render(template: str, **values: object) -> str:
    """HTML in which every value is escaped."""
    return _ENVIRONMENT.get_template(template).render(values)


def plain(text: str) -> str:
    """For the labels that Streamlit reads as Markdown: buttons, captions, toasts and titles.

    Escapes stop Markdown. The invisible joiner stops what runs after it: bare links, emoji codes and arrows.
    """
    line = " ".join(text.split())
    return "".join(f"{_WORD_JOINER}\\{it}" if it.isascii() and not it.isalnum() and it != " " else it for it in line)
