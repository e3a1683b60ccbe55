import itertools
from collections import defaultdict
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from rules.engine import RETIRED, InputError

FAULTS_NAMED = 100


def refuse(faults: Iterable[InputError]) -> None:
    """Turn away input that no form would send, naming each field."""
    messages = defaultdict(list)
    refused = (fault for fault in faults if fault.code != RETIRED)
    for fault in itertools.islice(refused, FAULTS_NAMED):
        messages[fault.field].append(fault.message)
    if messages:
        raise ValidationError(dict(messages))
