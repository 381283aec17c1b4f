"""Which of two classes is the feared outcome and which the welcome one, as far as their names tell."""

from collections.abc import Callable

from narrate.check.language.names import NEGATIONS, parts, stem, synonyms

_ABSENCES = NEGATIONS | {"0", "n", "false", "negative", "normal", "ok", "none"}


def event_class(classes: list[str], in_task: set[str]) -> str | None:
    """The class that a bare "risk" is the risk of: fraud, yes, X beside not X, or the one that the task names."""
    welcome = _the_one(classes, _is_welcome)
    return (
        _the_one(classes, _is_feared)
        or _the_one(classes, lambda name: welcome not in (None, name))
        or _the_one(classes, lambda name: name.startswith("un") and name[2:] in classes)
        or _the_one(classes, _is_affirmed)
        or _the_one(classes, in_task.__contains__)
    )


def welcome_class(classes: list[str]) -> str | None:
    feared = _the_one(classes, _is_feared)
    return _the_one(classes, _is_welcome) or _the_one(classes, lambda name: feared not in (None, name))


def _the_one(classes: list[str], test: Callable[[str], bool]) -> str | None:
    fitting = [name for name in classes if test(name)] if len(classes) == 2 else []
    return fitting[0] if len(fitting) == 1 else None


def _is_feared(name: str) -> bool:
    return _is_listed(name, "adverse") or name.casefold() in ("high risk", "high_risk", "at risk")


def _is_welcome(name: str) -> bool:
    return _is_listed(name, "benign")


def _is_listed(name: str, group: str) -> bool:
    stems = [stem(word) for word in parts(name)]
    return _is_affirmed(name) and any(word in synonyms(group) for word in (*stems, "".join(stems)))


def _is_affirmed(name: str) -> bool:
    return _ABSENCES.isdisjoint(parts(name)[:1])
