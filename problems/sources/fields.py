"""A record from someone else's file, whose keys come in any letter case and whose values may be anything."""

import datetime
import re
import unicodedata
from typing import Any, Literal

from hardeval.text import from_json

_DIFFICULTIES: dict[str, Literal["easy", "medium", "hard"]] = {
    "easy": "easy",
    "medium": "medium",
    "hard": "hard",
}


class Fields:
    """A value of the wrong type raises ValueError, with a sentence for the user."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.values = {key.strip().lower(): value for key, value in record.items() if value is not None}

    def __contains__(self, key: str) -> bool:
        return key.lower() in self.values

    def get(self, key: str) -> Any:
        return self.values.get(key.lower())

    def text(self, *keys: str) -> str:
        """The first that is not empty. A whole number counts as text."""
        for key in keys:
            value = self.get(key)
            if isinstance(value, float) and value.is_integer():  # pandas writes 7.0 in a column with gaps
                value = int(value)
            if value is not None and type(value) not in (str, int):
                raise ValueError(f"{key} must be text")
            if value not in (None, ""):
                return str(value)
        return ""

    def raw_object(self, key: str) -> dict[str, Any]:
        value = self._unpacked(key) or {}
        if not isinstance(value, dict):
            raise ValueError(f"{key} must be an object")
        return value

    def object(self, key: str) -> "Fields":
        return Fields(self.raw_object(key))

    def array(self, key: str) -> list[Any]:
        value = self._unpacked(key) or []
        if not isinstance(value, list):
            raise ValueError(f"{key} must be an array")
        return value

    def objects(self, key: str) -> list["Fields"]:
        return objects(key, self._unpacked(key) or [])

    def date(self, key: str) -> datetime.date | None:
        value = self.get(key)
        try:
            if type(value) in (int, float) and not 19e6 < value < 1e8:  # as in 20250131
                # pandas writes milliseconds.
                seconds = value / 1000 if value > 1e11 else value
                return datetime.datetime.fromtimestamp(seconds, datetime.UTC).date()
            date = datetime.date.fromisoformat(self.text(key)[:10].replace("/", "-")) if value else None
        except (ValueError, OverflowError, OSError):
            raise ValueError(f"{key} must be a date like 2025-01-31") from None
        return date if date and date.year > 1 else None  # Go writes the year 1 for no date

    def difficulty(self) -> Literal["easy", "medium", "hard"] | None:
        return _DIFFICULTIES.get(unicodedata.normalize("NFKC", self.text("difficulty")).strip(" .").lower())

    def _unpacked(self, key: str) -> Any:
        """Sources often hold JSON inside a string."""
        value = self.get(key)
        try:
            return from_json(value) if isinstance(value, str) and value else value
        except ValueError:
            raise ValueError(f"{key} does not hold valid JSON") from None


def objects(name: str, value: Any) -> list[Fields]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise ValueError(f"{name} must be an array of objects")
    return [Fields(entry) for entry in value]


def slug_of(title: str) -> str:
    return re.sub(r"[\s-]+", "-", re.sub(r"[^\w\s-]", "", title.lower())).strip("-")
