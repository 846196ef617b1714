"""How a region writes a date in digits, going by its time zone."""

from importlib.resources import files
from typing import Literal

_MONTH_FIRST = "US AS GU MP PR UM VI CA BZ PH FM MH PW"
_YEAR_FIRST = "CN TW JP KR KP MN HU LT"  # without its year, such a date starts with the month


def date_order_in(zone: str) -> Literal["MDY", "DMY"]:
    """A zone that lies in no country, such as UTC, reads the month first."""
    countries = {name: country for country, _, name, *_ in _table("zone.tab")}
    country = countries.get(zone) or countries.get(_present_name(zone))
    return "MDY" if country in (None, *_MONTH_FIRST.split(), *_YEAR_FIRST.split()) else "DMY"


def _present_name(zone: str) -> str:
    """Machines still say Asia/Calcutta or US/Eastern."""
    return next((row[1] for row in _table("tzdata.zi", "L ") if row[2] == zone), zone)


def _table(name: str, opening: str = "") -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if line.startswith(opening) and not line.startswith("#")]
