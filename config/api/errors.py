"""The one shape of the API's errors."""

from collections.abc import Iterator
from typing import Any

from django.core import exceptions as django_exceptions
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponsePermanentRedirect,
    JsonResponse,
)
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler


class FieldErrorSerializer(serializers.Serializer[Any]):
    field = serializers.CharField(
        allow_blank=True, help_text="A path such as unit.picks.2.quantity."
    )
    message = serializers.CharField()


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()
    errors = FieldErrorSerializer(many=True)  # type: ignore[assignment]


ERRORS = {"4XX": ErrorSerializer}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if (
        isinstance(error, django_exceptions.ValidationError)
        and getattr(error, "code", "") == "throttled"
    ):
        error = exceptions.Throttled(detail=error.message)
    elif isinstance(error, django_exceptions.ValidationError):
        error = exceptions.ValidationError(serializers.as_serializer_error(error))
    elif isinstance(error, django_exceptions.PermissionDenied):
        error = exceptions.PermissionDenied(str(error) or None)
    elif isinstance(error, Http404):
        error = exceptions.NotFound()
    response = exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return response
    errors = field_errors(error.detail) if isinstance(error, exceptions.ValidationError) else []
    first = errors[0] if errors else {"field": "", "message": str(error.detail)}
    message = f"{first['field']}: {first['message']}" if first["field"] else first["message"]
    response.data = {"code": error.default_code, "message": message, "errors": errors}
    return response


def field_errors(detail: object) -> list[dict[str, str]]:
    return list(_flatten(detail, ()))


def _flatten(detail: object, path: tuple[str, ...]) -> Iterator[dict[str, str]]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            whole = key in ("non_field_errors", django_exceptions.NON_FIELD_ERRORS)
            yield from _flatten(value, path if whole else (*path, str(key)))
    elif isinstance(detail, list):
        for index, value in enumerate(detail):
            yield from _flatten(value, path if isinstance(value, str) else (*path, str(index)))
    else:
        yield {"field": _printable(".".join(path)), "message": _printable(str(detail))}


def _printable(text: str) -> str:
    """Replace half characters, which JSON can carry into a message and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def plain_error(status: int, code: str, message: str) -> JsonResponse:
    """Answer with an error that arose outside a view."""
    return JsonResponse({"code": code, "message": message, "errors": []}, status=status)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    if request.path.endswith("/"):
        return plain_error(404, "not_found", "Not found.")
    if request.method == "GET":
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
    # Most clients would follow a redirect with a GET, and without their body.
    return plain_error(404, "not_found", "Not found. The API's addresses end in a slash.")
