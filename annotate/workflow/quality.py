"""Signs that a narration was not honestly or carefully made. They go to the reviewer, and block nothing."""

from typing import Any

from annotate.models import Narration, Sketch
from narrate.agreement import is_far
from narrate.similarity import resemblance, shingles, sketch

NEAR_COPY = 0.7  # of the two texts' runs of three words are shared
MAX_CANDIDATES = 30
MAX_WORDS_A_MINUTE = 150
MIN_WORDS_TO_TIME = 15
PASTED_SHARE = 0.5

Flag = dict[str, Any]


class Copies:
    """Finds what a text nearly copies, through an index, so the time doesn't grow with the project."""

    def __init__(self, narration: Narration) -> None:
        self.narration = narration
        self.shingles = set() if narration.draft_text else shingles(narration.text)  # drafts resemble each other
        self.keys = [narration.project_id << 32 | key for key in sketch(self.shingles)]

    def flags(self) -> list[Flag]:
        alike = Sketch.objects.filter(key__in=self.keys).values_list("narration", "narration__text")
        for pk, text in dict(alike[:MAX_CANDIDATES]).items():
            if pk != self.narration.pk and (share := resemblance(self.shingles, shingles(text))) >= NEAR_COPY:
                message = f"Shares {share:.0%} of its wording with narration {pk}."
                return [{"kind": "near-copy", "message": message, "narration": pk}]
        return []

    def remember(self) -> None:
        Sketch.objects.bulk_create(Sketch(narration=self.narration, key=key) for key in self.keys)


def typing_flags(narration: Narration, pasted: int) -> list[Flag]:
    flags = []
    words = round(len(narration.text.split()) * (1 if narration.edit_share is None else narration.edit_share))
    if pasted >= PASTED_SHARE * len(narration.text):
        flags.append({"kind": "pasted", "message": f"{pasted:,} characters were pasted from outside the page."})
    seconds = narration.seconds
    if seconds is not None and words >= MIN_WORDS_TO_TIME and words * 60 > MAX_WORDS_A_MINUTE * seconds:
        flags.append({"kind": "fast", "message": f"{words:,} words were written in {seconds:,} s."})
    return flags


def rating_flags(narration: Narration) -> list[Flag]:
    """Against the case's other annotators; and against the project's guide where there are none."""
    if not narration.ratings or (case := narration.case.record.case).kind != "metrics":
        return []
    others = []
    if narration.case.taken > 1:
        others = list(narration.case.narrations.standing().exclude(pk=narration.pk).values_list("ratings", flat=True))
    flags = []
    for metric in case.metrics:
        theirs = [ratings[metric.name] for ratings in others if metric.name in ratings]
        usual = theirs or [narration.project.rating_guide.rate(metric.value)]
        if (rating := narration.ratings.get(metric.name)) and is_far(rating, usual):
            source = "other annotators say" if theirs else "the project's guide says"
            message = f"Rates {metric.name} {rating}, where {source} {', '.join(usual)}."
            flags.append({"kind": "rating", "message": message})
    return flags
