"""Fields that several requests have."""

from typing import Any

from rest_framework import serializers


def id_field(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **kwargs)


def roll_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Thrown at the table. Left out, the server rolls.",
    )
