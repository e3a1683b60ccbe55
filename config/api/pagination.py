"""Lists in the API: their filters and pages."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response


class Pages(PageNumberPagination):
    page_size = 25
    max_page_size = 100
    page_size_query_param = "page_size"


class ListQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(required=False, min_value=1, help_text="The first is 1.")
    page_size = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=Pages.max_page_size,
        help_text=f"{Pages.page_size} if left out.",
    )

    @classmethod
    def of(cls, request: Request) -> dict[str, Any]:
        query = cls(data=request.query_params.dict())
        if unknown := request.query_params.keys() - query.fields.keys() - {"link"}:
            raise serializers.ValidationError({min(unknown)[:80]: "There is no such filter."})
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)


@cache
def page_of(item: type[serializers.Serializer[Any]]) -> Any:
    fields: dict[str, Any] = {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True, help_text="The next page's address."),
        "previous": serializers.CharField(allow_null=True),
        "results": item(many=True),
    }
    return inline_serializer(f"{item.__name__.removesuffix('Serializer')}Page", fields)


def paginated(
    request: Request,
    rows: QuerySet[Any] | Sequence[Any],
    item: type[serializers.Serializer[Any]],
    answers: Callable[[list[Any]], Any] = list,
) -> Response:
    """Answer with a page of rows. ``answers`` turns them into what ``item`` serializes."""
    pages = Pages()
    page: list[Any] = pages.paginate_queryset(rows, request) or []
    return pages.get_paginated_response(item(answers(page), many=True).data)
