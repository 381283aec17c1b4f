"""A verb's options. One that can't apply to what the verb was given is refused, never ignored."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from pandas.api.types import is_list_like

from explain.errors import InputError


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def refuse(options: dict[str, Any], subject: str) -> None:
    if options:
        raise InputError(f"There is no option {min(options)!r} for {subject}.")


def refuse_unknown(options: dict[str, Any], taker: Callable[..., Any], subject: str) -> None:
    refuse({name: value for name, value in options.items() if name not in signature(taker).parameters}, subject)


def several(choice: Any) -> list[Any]:
    return list(choice) if is_list_like(choice) else [choice]
