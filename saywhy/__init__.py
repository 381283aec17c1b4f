"""Saywhy says in words what a classifier's numbers mean, and proves each sentence against them.

The verbs load on first use, so `import saywhy` is instant.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "explain.errors",
    "TextTableMasker": "explain.text.masker",
    "ask": "saywhy.api.words",
    "check": "saywhy.api.words",
    "narrate": "saywhy.api.words",
    "evaluate": "saywhy.api.numbers",
    "explain": "saywhy.api.numbers",
    "report": "saywhy.api.reports",
    "compare": "saywhy.api.text",
    "fit_text": "saywhy.api.text",
    "load_text": "saywhy.api.text",
    "dataset": "saywhy.api.datasets",
    "score": "saywhy.api.narrators",
    "train": "saywhy.api.narrators",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'saywhy' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
