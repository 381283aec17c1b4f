"""The checker's word on a narration, and how much doubt it leaves."""

from typing import Any

from annotate.models import Narration
from annotate.models.cases import rated
from narrate.check import check
from narrate.records import Record

DOUBT_OF_FINDING = 100
DOUBT_OF_FLAG = 30
DOUBT_OF_SILENCE = 20  # the checker could prove nothing at all
DOUBT_OF_UNJUDGED = 5


def check_text(record: Record, text: str, ratings: dict[str, str] | None = None) -> dict[str, Any]:
    return check(rated(record, ratings or {}).case, text, record.questions or ()).as_json()


def set_checked(narration: Narration, checked: dict[str, Any]) -> None:
    narration.checked = checked
    narration.finding_kinds = " ".join(sorted({finding["kind"] for finding in checked["findings"]}))
    narration.doubt = (
        DOUBT_OF_FINDING * len(checked["findings"])
        + DOUBT_OF_FLAG * len(narration.flags)
        + DOUBT_OF_SILENCE * (not checked["verified"])
        + DOUBT_OF_UNJUDGED * len(checked["unjudged"])
        + len(checked["hints"])
    )


def with_disputes(text: str, findings: list[dict[str, Any]], disputes: list[dict[str, str]]) -> list[dict[str, Any]]:
    """Each finding with its words and its author's reason against it. A dispute quotes, so it survives other edits."""
    reasons = {(dispute["kind"], dispute["quote"]): dispute["reason"] for dispute in disputes}
    quoted = [finding | {"quote": text[finding["start"] : finding["end"]]} for finding in findings]
    return [finding | {"dispute": reasons.get((finding["kind"], finding["quote"]), "")} for finding in quoted]
