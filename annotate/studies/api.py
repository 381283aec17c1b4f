"""Reader studies in the REST API."""

import csv
from collections.abc import Callable, Iterator
from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.base import Endpoint
from annotate.models import ReaderStudy, Reading, Role
from annotate.studies import preparing, reading, shapes
from annotate.studies.access import get_study, visible_studies
from annotate.studies.results import rating_rows, result_rows
from narrate.rows import as_text_cell


class _StudyEndpoint(Endpoint):
    def managed(self) -> ReaderStudy:
        return get_study(self.user, self.kwargs["pk"], Role.MANAGER)[0]


class Studies(Endpoint):
    @extend_schema(responses=shapes.Study(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The project's reader studies, newest first. Only managers see those in preparation."""
        return self.paged(shapes.Study, visible_studies(self.member()))

    @extend_schema(request=shapes.NewStudy, responses={201: shapes.Study})
    def post(self, request: Request, slug: str) -> Response:
        """Start preparing a reader study. For managers."""
        project = self.member(Role.MANAGER).project
        return Response(shapes.Study(project.reader_studies.create(**self.valid(shapes.NewStudy))).data, 201)


class Study(_StudyEndpoint):
    @extend_schema(responses=shapes.StudyResults)
    def get(self, request: Request, pk: int) -> Response:
        """A study with its exhibits and its results so far. For managers."""
        return Response(shapes.StudyResults(self.managed()).data)

    @extend_schema(request=shapes.StudyChange, responses=shapes.Study)
    def patch(self, request: Request, pk: int) -> Response:
        """Open or close a study, or reword one that is in preparation. For managers."""
        study = self.managed()
        preparing.change_study(study=study, **self.valid(shapes.StudyChange))
        return Response(shapes.Study(study).data)


class Exhibits(_StudyEndpoint):
    @extend_schema(request=shapes.NewExhibit, responses={201: shapes.Exhibit})
    def post(self, request: Request, pk: int) -> Response:
        """Add something to compare, while the study is in preparation. For managers."""
        study = self.managed()
        return Response(shapes.Exhibit(preparing.add_exhibit(study=study, **self.valid(shapes.NewExhibit))).data, 201)


class Exhibit(_StudyEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, exhibit: int) -> Response:
        """Take an exhibit out of a study that is in preparation. For managers."""
        preparing.remove_exhibit(study=self.managed(), exhibit=exhibit)
        return Response(status=204)


class ResultsFile(_StudyEndpoint):
    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Each count and share, with its 95% interval. For managers."""
        return _spreadsheet(self.managed(), "results", result_rows)


class RatingsFile(_StudyEndpoint):
    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Every rating, under its reader's pseudonym. For managers."""
        return _spreadsheet(self.managed(), "ratings", rating_rows)


class OwnReading(Endpoint):
    @extend_schema(request=None, responses=shapes.Shown(many=True))
    def post(self, request: Request, pk: int) -> Response:
        """Agree to the introduction, and get the exhibits, unlabelled and in your own random order."""
        study, member = get_study(self.user, pk)
        return Response(shapes.Shown(_shown(reading.begin(study=study, member=member)), many=True).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Withdraw from the study, which erases your ratings."""
        study, member = get_study(self.user, pk)
        reading.withdraw(study=study, member=member)
        return Response(status=204)


class Rating(Endpoint):
    @extend_schema(request=shapes.Answers, responses=shapes.Answers)
    def put(self, request: Request, pk: int, position: int) -> Response:
        """Rate the exhibit at this place in your order, or change your rating."""
        if not (begun := reading.reading_of(*get_study(self.user, pk))):
            raise Http404("Begin the study first, with a POST to its reading.")
        return Response(
            shapes.Answers(reading.rate(reading=begun, position=position, **self.valid(shapes.Answers))).data
        )


def _shown(begun: Reading) -> list[dict[str, Any]]:
    exhibits, ratings = begun.study.exhibits.in_bulk(), {rating.position: rating for rating in begun.ratings.all()}
    return [
        {"position": position, "exhibit": exhibits[pk], "rating": ratings.get(position)}
        for position, pk in enumerate(begun.order, start=1)
    ]


def _spreadsheet(study: ReaderStudy, name: str, rows: Callable[[ReaderStudy], Iterator[list[Any]]]) -> HttpResponse:
    disposition = f'attachment; filename="study-{study.pk}-{name}.csv"'
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
    csv.writer(response).writerows(map(as_text_cell, row) for row in rows(study))
    return response
