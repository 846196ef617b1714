"""Telling the owner how dates in digits are read, and why."""

from third_brain.regions import date_order_in
from third_brain.settings import Settings


def describe(settings: Settings) -> str:
    order, usual = settings.config.date_order, date_order_in(str(settings.zone))
    reading = f"4/5 is read as {'4 May' if order == 'DMY' else 'April 5'} ({order})"
    if order == usual:
        return f"{reading}, as is usual for {settings.zone}. date_order in config.json changes that."
    return f"{reading}, because config.json sets date_order. Without that line it is {usual}, as in {settings.zone}."
