"""How the API reads a request's body."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import IO, Any

from django.conf import settings
from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import BaseParser


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"


class ExactJSONParser(BaseParser):
    """Reads 0.1 as one tenth, and not as the float nearest to it."""

    media_type = "application/json"

    @property
    def limit(self) -> int:
        return settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        limit = self.limit
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise TooLarge(f"The body is larger than {limit // 1024} KiB.")
        try:
            return json.loads(body, parse_float=Decimal, parse_constant=str)
        except RecursionError:
            raise ParseError("The body is nested too deeply.") from None
        except (ValueError, ArithmeticError) as error:
            raise ParseError(f"The body is not JSON: {error}") from None


class LargeJSONParser(ExactJSONParser):
    """Reads a whole army, which with every note at its longest is larger than other bodies."""

    @property
    def limit(self) -> int:
        return int(settings.MAX_BODY_BYTES)
