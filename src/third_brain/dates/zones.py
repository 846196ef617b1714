"""The time zone of a city, a country or an abbreviation, from tzdata's own tables."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

# People say "EST" all year, so an abbreviation means its region's clock.
_ABBREVIATIONS = {
    "UTC": "utc, gmt, zulu",
    "America/New_York": "et, est, edt, eastern",
    "America/Chicago": "ct, cst, cdt, central",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific",
    "Europe/London": "bst",
    "Europe/Berlin": "cet, cest",
    "Europe/Athens": "eet, eest",
    "Europe/Moscow": "msk",
    "Africa/Lagos": "wat",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "ist",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nzst, nzdt, nzt",
    "Pacific/Honolulu": "hst",
}
# tzdata names one city a zone, and lists a wide country's zones from one coast to the other.
_OTHER_PLACES = {
    "America/New_York": "nyc, ny, new york city, east coast, boston, washington, washington dc, dc, miami, atlanta,"
    " philadelphia, orlando, florida, pittsburgh, charlotte, ohio, michigan, virginia, north carolina,"
    " new jersey, pennsylvania, massachusetts",
    "America/Chicago": "texas, houston, dallas, austin, new orleans, nashville, minneapolis, st louis,"
    " minnesota, illinois, wisconsin",
    "America/Denver": "colorado, utah, salt lake city",
    "America/Phoenix": "arizona",
    "America/Los_Angeles": "la, sf, west coast, california, san francisco, san diego, seattle, portland, las vegas,"
    " vegas, bay area, oregon",
    "America/Toronto": "ottawa, quebec, ontario",
    "America/Edmonton": "calgary",
    "America/Mexico_City": "mexico",
    "America/Sao_Paulo": "brazil, rio, rio de janeiro",
    "Europe/London": "uk, united kingdom, britain, england, scotland, wales, edinburgh, glasgow, manchester, cardiff",
    "Europe/Berlin": "germany, munich, frankfurt, hamburg, cologne",
    "Europe/Paris": "lyon, nice, marseille",
    "Europe/Madrid": "barcelona, valencia, seville, malaga, mallorca, majorca, ibiza",
    "Europe/Rome": "milan, venice, florence, naples, sicily",
    "Europe/Zurich": "geneva, basel",
    "Europe/Lisbon": "porto",
    "Europe/Amsterdam": "holland, rotterdam",
    "Europe/Warsaw": "krakow",
    "Europe/Athens": "crete",
    "Europe/Kyiv": "ukraine",
    "Europe/Moscow": "st petersburg",
    "Atlantic/Canary": "tenerife, lanzarote, gran canaria, canaries, canary islands",
    "Africa/Johannesburg": "cape town, durban, joburg",
    "Africa/Casablanca": "marrakech",
    "Africa/Lagos": "abuja",
    "Asia/Dubai": "uae, abu dhabi",
    "Asia/Qatar": "doha",
    "Asia/Karachi": "lahore, islamabad",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bangalore, bengaluru, chennai, hyderabad, pune, goa",
    "Asia/Bangkok": "phuket, chiang mai",
    "Asia/Ho_Chi_Minh": "hanoi, ho chi minh city",
    "Asia/Makassar": "bali",
    "Asia/Shanghai": "beijing, shenzhen, guangzhou",
    "Asia/Seoul": "korea, south korea, busan",
    "Asia/Tokyo": "osaka, kyoto",
    "Pacific/Auckland": "wellington, christchurch",
}
_TOO_WIDE = ("US", "CA", "AU", "RU")  # a guess could be hours out
_OFFSET = re.compile(r"(?:utc|gmt) ?([+-]) ?(\d\d?)(?::00)?")
_LONGEST_NAME = 4


def zone_of(place: str) -> ZoneInfo | None:
    """Of "Tokyo", "in Japan", "Portland, Oregon", "EST" or "UTC+2". None when unknown, or for all of the USA."""
    if (offset := _OFFSET.search(place.lower())) and int(offset[2]) <= (14 if offset[1] == "+" else 12):
        return ZoneInfo(f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}")  # POSIX has the sign reversed
    words = _plain(place).split()
    for size in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - size + 1):
            name = " ".join(words[start : start + size])
            is_too_short = len(name) < 3 and len(words) > 2  # "La Rochelle"
            if (
                name in _zones()
                and not is_too_short
                and not (name == "la" and words[start + 1 :] not in ([], ["time"]))
            ):
                return ZoneInfo(_zones()[name])
    return None


def split_zone(phrase: str) -> tuple[ZoneInfo | None, str]:
    """The zone in "3pm EST", "9am New York time" or "5pm in Tokyo", and the phrase without it."""
    short = "|".join(names.replace(", ", "|") for names in _ABBREVIATIONS.values())
    named = re.search(rf"(?i)\(?(?<![a-z])(?:{short})\b(?:[+-]\d\d?(?::00)?)?(?: (?:standard )?time)?\)?", phrase)
    if named:
        return zone_of(named[0]), phrase.replace(named[0], " ")
    for size in range(_LONGEST_NAME, 0, -1):
        named = re.search(rf"(?i)\b((?:[^\W\d]+ ){{{size}}})time\b", phrase)
        if named and (key := _zones().get(_plain(named[1]))):
            return ZoneInfo(key), phrase.replace(named[0], " ")
    named = re.search(r"(?i)(?:\d|[ap]m) ((?:in )?([^\W\d]{4,}(?: [^\W\d]+)?))$", phrase)
    key = _zones().get(_plain(named[2])) if named else None
    return (ZoneInfo(key), phrase[: named.start(1)]) if named and key else (None, phrase)


@cache
def _zones() -> dict[str, str]:
    keys = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    zones = {_plain(key.rpartition("/")[2]): key for key in keys if "/" in key and not key.startswith("Etc/")}
    for direction in ("north", "south", "east", "west", "center", "general", "easter", "christmas", "wake"):
        zones.pop(direction, None)
    rows = _table("zone.tab")
    zones |= {_plain(row[2].rpartition("/")[2]): row[2] for row in rows if not row[2].startswith(("Ind", "Pac"))}
    first = {row[0]: row[2] for row in reversed(rows) if row[0] not in _TOO_WIDE}
    zones |= {_plain(name.partition(" (")[0]): first[code] for code, name in _table("iso3166.tab") if code in first}
    for table in (_OTHER_PLACES, _ABBREVIATIONS):
        zones |= {name: key for key, names in table.items() for name in names.split(", ")}
    return zones


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def _plain(name: str) -> str:
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[a-z]+", unaccented.lower().replace(".", "")))
