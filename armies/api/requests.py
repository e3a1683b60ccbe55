"""What the headers of a write say: who, once only, and on which revision."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request

from armies import writes
from config.api.views import actor_of
from config.web.live_forms import WRITE_ID_LENGTH, new_write_id

ONCE = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Your own text. A request that repeats it is answered, but not applied again.",
)
_REVISION = (
    "The army's `revision` as you read it, or its `ETag`. If it has moved on, the answer is 412."
)
IF_MATCH = OpenApiParameter("If-Match", location=OpenApiParameter.HEADER, description=_REVISION)
MUST_MATCH = OpenApiParameter(
    "If-Match", location=OpenApiParameter.HEADER, description=_REVISION, required=True
)


class PreconditionFailed(APIException):
    status_code = 412
    default_code = "precondition_failed"


class PreconditionRequired(APIException):
    status_code = 428
    default_code = "precondition_required"
    default_detail = "Send If-Match with the army's revision, so that nobody's edit is overwritten."


def write_id_of(request: Request) -> str:
    key = request.headers.get(ONCE.name) or new_write_id()
    if len(key) > WRITE_ID_LENGTH or not key.isprintable():
        raise ValidationError({ONCE.name: f"Use at most {WRITE_ID_LENGTH} printable characters."})
    return key


@contextmanager
def writing(
    request: Request, army_id: UUID, *, whole: bool = False
) -> Iterator[writes.WriteRequest]:
    header = request.headers.get(IF_MATCH.name, "").strip()
    if whole and not header:
        raise PreconditionRequired
    number = re.fullmatch(r'(?:W/)?"?([0-9]{1,10})"?', header)
    if header not in ("", "*") and not number:
        raise ValidationError({IF_MATCH.name: 'Give the army\'s revision, such as "3".'})
    try:
        yield writes.WriteRequest(
            actor_of(request), army_id, write_id_of(request), int(number[1]) if number else None
        )
    except writes.Outdated as error:
        raise PreconditionFailed(str(error)) from None
