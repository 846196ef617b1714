"""Prompts are Jinja2 templates beside the code that sends them."""

import json
from functools import cache
from typing import TYPE_CHECKING

from third_brain.models.language import masked

if TYPE_CHECKING:
    from jinja2 import Environment


def render(package: str, template: str, /, **values: object) -> str:
    """Fill a template in the package's folder. Its `data` filter writes JSON, which no stored text can break out of."""
    return _environment(package).get_template(template).render(values).strip()


@cache
def _environment(package: str) -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader(package, ".")
    environment = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["data"] = lambda value: json.dumps(masked(value), ensure_ascii=False)
    return environment
