from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from annotate.access import get_member
from annotate.models import Membership, Role


class Endpoint(GenericAPIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def member(self, role: str = Role.ANNOTATOR) -> Membership:
        return get_member(self.user, self.kwargs["slug"], role)

    def valid(self, shape: type[Serializer], data: Any = None, **options: Any) -> dict[str, Any]:
        serializer = shape(data=self.request.data if data is None else data, **options)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def paged(self, shape: type[Serializer], rows: QuerySet, **context: Any) -> Response:
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True, context=context).data)
