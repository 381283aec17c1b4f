"""The paper's table: for each label and criterion, how many ratings were negative, neutral and positive."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet

from annotate.models import ReaderRating, ReaderStudy
from annotate.models.studies import CRITERIA, Satisfaction
from narrate.intervals import wilson


@dataclass(frozen=True)
class Share:
    """`low` and `high` bound the share with 95% confidence. All three are None until someone has rated."""

    rating: str
    count: int
    share: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Result:
    label: str
    readers: int
    criteria: dict[str, list[Share]]


def counted_ratings(study: ReaderStudy) -> QuerySet[ReaderRating]:
    return ReaderRating.objects.filter(reading__study=study, reading__reader__withdrew=False)


def results(study: ReaderStudy) -> list[Result]:
    tallies = {
        f"{criterion}_{rating}": Count("pk", filter=Q(**{criterion: rating}))
        for criterion in CRITERIA
        for rating in Satisfaction.values
    }
    rows = counted_ratings(study).values("exhibit__label")
    rows = rows.annotate(readers=Count("reading", distinct=True), total=Count("pk"), **tallies)
    by_label = {row["exhibit__label"]: row for row in rows}
    labels = dict.fromkeys(study.exhibits.values_list("label", flat=True))
    return [_result(label, by_label.get(label, {})) for label in labels]


def _result(label: str, row: Mapping[str, Any]) -> Result:
    def share(criterion: str, rating: str) -> Share:
        if not row:
            return Share(rating, 0, None, None, None)
        count = row[f"{criterion}_{rating}"]
        # One reader's ratings of several exhibits go together, so the interval counts readers, not ratings.
        return Share(rating, count, count / row["total"], *wilson(count / row["total"], row["readers"]))

    criteria = {criterion: [share(criterion, rating) for rating in Satisfaction.values] for criterion in CRITERIA}
    return Result(label, row.get("readers", 0), criteria)


def result_rows(study: ReaderStudy) -> Iterator[list[Any]]:
    yield ["label", "readers", "criterion", "rating", "count", "share", "low", "high"]
    for result in results(study):
        for criterion, shares in result.criteria.items():
            for each in shares:
                figures = [figure and round(figure, 4) for figure in (each.share, each.low, each.high)]
                yield [result.label, result.readers, criterion, each.rating, each.count, *figures]


def rating_rows(study: ReaderStudy) -> Iterator[list[Any]]:
    """Every rating, with its reader's pseudonym."""
    yield ["reader", "position", "exhibit", "label", *CRITERIA]
    ratings = counted_ratings(study).order_by("reading__reader__pseudonym", "position")
    columns = "reading__reader__pseudonym", "position", "exhibit", "exhibit__label", *CRITERIA
    yield from map(list, ratings.values_list(*columns).iterator())
