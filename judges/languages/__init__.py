"""The languages that the local judge runs, one module each."""

from functools import cache
from importlib import import_module

from hardeval.errors import InputError, did_you_mean
from hardeval.judges.languages.base import Language

SLUGS = ("python3", "cpp", "java", "javascript", "golang", "rust", "elixir", "racket")
_ALIASES = {"python": "python3", "py": "python3", "c++": "cpp", "js": "javascript", "go": "golang"}


def language_slug(name: str) -> str:
    """LeetCode's slug for a language as people write it."""
    name = name.strip().lower()
    return _ALIASES.get(name, name)


@cache
def get_language(name: str) -> Language:
    slug = language_slug(name)
    if slug not in SLUGS:
        raise InputError(f"The local judge has no language {name!r}. {did_you_mean(name, SLUGS)}")
    language: Language = import_module(f"{__name__}.{slug}").LANGUAGE
    return language
