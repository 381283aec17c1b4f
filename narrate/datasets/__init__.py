"""Datasets: narrations frozen into train, validation and test splits, with a card.

Names load on first use, so that whoever only needs `splits` doesn't load the checker and Arrow.
"""

import pkgutil
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from narrate.datasets.card import Card, Settings
    from narrate.datasets.folders import read_card, read_split
    from narrate.datasets.freezing import freeze
    from narrate.datasets.versions import changes

__all__ = ["Card", "Settings", "changes", "freeze", "read_card", "read_split"]
_MODULES = dict(zip(__all__, ("card", "card", "versions", "freezing", "folders", "folders"), strict=True))


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(name)
    return pkgutil.resolve_name(f"{__name__}.{_MODULES[name]}:{name}")
