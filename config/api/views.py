"""What the API's views share: lists with their filters and pages, and how each is documented."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from config.accounts.models import User
from config.api.errors import ERRORS

F = TypeVar("F", bound=Callable[..., Any])


def operation(
    name: str, answer: Any, status: int | tuple[int, str] = 200, **details: Any
) -> Callable[[F], F]:
    """Document a view's method, which may also answer with an error."""
    return extend_schema(operation_id=name, responses={status: answer, **ERRORS}, **details)


def actor_of(request: Request) -> User:
    return cast(User, request.user)


class Pages(PageNumberPagination):
    page_size = 25
    max_page_size = 100
    page_size_query_param = "page_size"

    def get_paginated_response_schema(self, schema: Any) -> Any:
        required = ["count", "next", "previous", "results"]
        return super().get_paginated_response_schema(schema) | {"required": required}


class ListQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(required=False, min_value=1, help_text="The first is 1.")
    page_size = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=Pages.max_page_size,
        help_text=f"{Pages.page_size} if left out.",
    )


class ListSchema(AutoSchema):
    view: Any

    def get_operation_id(self) -> str:
        return str(self.view.operation_id)

    def get_override_parameters(self) -> list[Any]:
        return [self.view.query, *self.view.parameters] if self.method == "GET" else []

    def get_response_serializers(self) -> Any:
        return {200: self.view.get_serializer(many=True), **ERRORS}

    def get_paginated_name(self, serializer_name: str) -> str:
        return f"{serializer_name}Page"


class ListView(ListAPIView[Any]):
    """A subclass's docstring describes its list."""

    schema = ListSchema()
    pagination_class = Pages
    operation_id: str
    query: type[ListQuery] = ListQuery
    lookups: Mapping[str, str] = {}
    """What the ORM calls each plain filter of the query."""
    parameters: Sequence[Any] = ()

    @cached_property
    def wanted(self) -> dict[str, Any]:
        given = self.request.query_params
        query = self.query(data=given.dict())
        unknown = given.keys() - query.fields.keys() - {"link"}
        if unknown:
            raise serializers.ValidationError({min(unknown)[:80]: "There is no such filter."})
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)

    def filter_queryset(self, queryset: Any) -> Any:
        for name, value in self.wanted.items():
            if name in self.lookups:
                queryset = queryset.filter(**{self.lookups[name]: value})
        return queryset

    def paginate_queryset(self, queryset: Any) -> Any:
        return self.answers(super().paginate_queryset(queryset))

    def answers(self, page: Any) -> Any:
        """Turn a page of rows into what the serializer takes."""
        return page
