from typing import Any

from narrate.formats import metric_title
from narrate.records import Record


def editor_state(record: Record, text: str, checked: dict[str, Any]) -> dict[str, Any]:
    """What the page's editor starts from: the names that it completes, and the checker's word on the text."""
    case = record.case
    if case.kind == "metrics":
        names = [metric_title(metric) for metric in case.metrics]
    else:
        names = [feature.shown_name for feature in case.ranked()]
    return {"names": [*names, *case.classes], "text": text, "checked": checked}
