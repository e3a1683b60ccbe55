from collections import defaultdict
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from rules.engine.shape import RETIRED, Fault


def refuse(faults: Iterable[Fault]) -> None:
    """Turn away input that no form would send, naming each field."""
    messages = defaultdict(list)
    for fault in faults:
        if fault.code != RETIRED:
            messages[fault.field].append(fault.message)
    if messages:
        raise ValidationError(dict(messages))
