"""`saywhy.report`: the global report on a user's own model."""

from collections.abc import Mapping, Sequence
from typing import Any

from explain.behaviour.sensitivity import DEFAULT_MAX_FEATURES, DEFAULT_SENSITIVITY
from explain.classifiers.adopting import adopt, as_frame
from narrate.report import Report, write_report
from saywhy.progress import progress_bar


def report(
    model: Any,
    frame: Any,
    *,
    features: Sequence[Any] | str = (),
    only: Any = (),
    classes: Sequence[Any] | None = None,
    sensitivity: float = DEFAULT_SENSITIVITY,
    max_features: int = DEFAULT_MAX_FEATURES,
    task: str | None = None,
    units: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Report:
    """Say how a fitted classifier behaves over the rows of `frame`, such as those that it was trained on.

    `features` are those to describe, and `only` the class or classes; by default it chooses both. `classes` names the
    model's outputs, in order. The result prints as text, shows with charts in a notebook, and has `.markdown`,
    `.html`, `.as_json()` and `.save(path)`.
    """
    classifier = adopt(model, frame, classes, seed=seed)
    with progress_bar() as progress:
        return write_report(
            classifier,
            as_frame(frame),
            task=task,
            features=_several(features),
            classes=_several(only),
            sensitivity=sensitivity,
            max_features=max_features,
            units=units,
            seed=seed,
            progress=progress,
        )


def _several(names: Any) -> list[Any]:
    return [names] if isinstance(names, str) or not hasattr(names, "__iter__") else list(names)
