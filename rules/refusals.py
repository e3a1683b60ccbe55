import itertools
from collections import defaultdict
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from rules.engine import RETIRED, InputError

ERRORS_NAMED = 100


def refuse(errors: Iterable[InputError]) -> None:
    """Turn away input that no form would send, naming each field."""
    messages = defaultdict(list)
    refused = (error for error in errors if error.code != RETIRED)
    for error in itertools.islice(refused, ERRORS_NAMED):
        messages[error.field].append(error.message)
    if messages:
        raise ValidationError(dict(messages))
