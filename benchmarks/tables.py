"""Figures as Markdown."""

from collections.abc import Mapping


def markdown(title, method, figures, level=2):
    """Plain values make a table of two columns, dicts of them a row each, and deeper dicts a section each."""
    plain = {name: value for name, value in figures.items() if _depth(value) == 0}
    rows = {name: value for name, value in figures.items() if _depth(value) == 1}
    blocks = [f"{'#' * level} {_words(title)}", method]
    if plain:
        blocks.append(_table(["", "value"], plain.items()))
    if rows:
        columns = list(dict.fromkeys(column for row in rows.values() for column in row))
        blocks.append(_table(["", *columns], [[name, *map(row.get, columns)] for name, row in rows.items()]))
    blocks += [markdown(name, "", value, level + 1).strip() for name, value in figures.items() if _depth(value) > 1]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _depth(value):
    return 1 + max(map(_depth, value.values()), default=0) if isinstance(value, Mapping) else 0


def _table(heading, rows):
    lines = [map(_words, heading), ["---"] * len(heading), *([_words(name), *map(_cell, rest)] for name, *rest in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _words(name):
    return str(name).replace("_", " ")


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return "" if value is None else " ".join(str(value).replace("|", r"\|").split())
