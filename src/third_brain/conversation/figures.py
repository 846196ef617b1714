"""The amounts in a text, each with its currency."""

import re
from dataclasses import dataclass
from decimal import Decimal

from third_brain.search.keywords import terms

_NAMES = {
    "£": "gbp pound pounds quid",
    "€": "eur euro euros",
    "$": "usd dollar dollars bucks",
    "¥": "jpy yen",
    "₹": "inr rupee rupees",
    "₦": "ngn naira",
    "CHF ": "chf franc francs",
    **{f"{code.upper()} ": code for code in ("aud", "cad", "nzd", "sek", "nok", "dkk", "pln", "czk", "cny", "zar")},
}
_CURRENCIES = {name: sign for sign, names in _NAMES.items() for name in (sign.strip().lower(), *names.split())}
_SIGN = "[$£€¥₹₦]"
_CODE = "|".join(names.split()[0] for names in _NAMES.values())
_NAME = "|".join(" ".join(_NAMES.values()).split())
_FIGURE = re.compile(
    rf"""(?:\#\d+|\d+:\d\d|\d+(?:\.\d\d)?\ ?[ap]m\b|\d+(?:st|nd|rd|th)\b)  # a thought, a time or a day is no amount
    |(?:(?P<before>{_SIGN}|\b(?:{_CODE}))\ ?)?
    (?:(?P<dotted>[1-9]\d{{0,2}}(?:(?:\.\d{{3}}){{2,}}|\.\d{{3}}(?=,\d)))|(?P<whole>\d{{1,3}}(?:,\d{{3}})+|\d+))
    (?:[.,](?P<part>\d+))?
    (?:\ ?(?P<after>{_SIGN}(?!\d)|(?:{_NAME})\b(?!(?<=\ (?:{_CODE}))\ ?\d)))?""",
    re.IGNORECASE | re.VERBOSE,
)
_NEXT_WORD = re.compile(r" ?([^\W\d]*)")


@dataclass(frozen=True)
class Figure:
    amount: Decimal
    currency: str  # as it is written before a total; empty when none was named
    is_quantity: bool  # it counts something else, as in "2 days"
    may_be_weight: bool  # "pounds"


def figures_in(text: str) -> list[Figure]:
    return [_figure(found) for found in _FIGURE.finditer(text) if found["whole"] or found["dotted"]]


def _figure(found: re.Match[str]) -> Figure:
    name = (found["after"] or found["before"] or "").casefold()
    currency = _CURRENCIES.get(name, "")
    whole, part = re.sub("[.,]", "", found["dotted"] or found["whole"]), found["part"] or ""
    if currency == "€" and len(part) == 3 and int(whole):  # €1.234, whereas 1.234 km is a fraction
        whole, part = whole + part, ""
    following = _NEXT_WORD.match(found.string, found.end())
    is_quantity = not currency and bool(following and terms(following[1]))
    return Figure(Decimal(f"{whole}.{part}"), currency, is_quantity, name.startswith("pound"))
