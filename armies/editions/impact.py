"""What a change of rules would do to the armies that play by them."""

from dataclasses import dataclass, field
from typing import Self

from django.db.models import QuerySet

from armies.access.army_view import ArmyView, units_by_army
from armies.editions.updates import Comparison, problems_only_in
from armies.models import Army, Role
from config.accounts.models import User
from rules import engine

BATCH = 200
NAMED_AT_MOST = 100


@dataclass
class Impact:
    checked: int = 0
    repriced: int = 0
    made_illegal: int = 0
    made_legal: int = 0
    named: list[Comparison] = field(default_factory=list)
    """Affected armies that the organizer may see, those that become illegal first."""
    unnamed: int = 0

    @classmethod
    def on(cls, armies: QuerySet[Army], rules: engine.Edition, organizer: User) -> Self:
        """Compare each army with its own edition, as its players will be shown."""
        impact = cls()
        shared = set(Army.objects.open_to(organizer).values_list("pk", flat=True))
        ids = list(armies.values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            units = units_by_army(batch)
            for army in Army.objects.filter(pk__in=batch).select_related("edition", "owner"):
                comparison = Comparison(ArmyView.of(army, Role.OWNER, units[army.pk]), rules)
                impact._count(comparison, may_name=army.is_public or army.pk in shared)
            impact.named.sort(key=lambda comparison: not comparison.becomes_illegal)
            impact.unnamed += len(impact.named[NAMED_AT_MOST:])
            del impact.named[NAMED_AT_MOST:]
        return impact

    def _count(self, comparison: Comparison, *, may_name: bool) -> None:
        old = comparison.view.report
        new = comparison.report
        self.checked += 1
        if old.total != new.total:
            self.repriced += 1
        if comparison.becomes_illegal:
            self.made_illegal += 1
        if new.legal and not old.legal:
            self.made_legal += 1
        if (old.total, old.legal) == (new.total, new.legal) and not problems_only_in(new, old):
            return
        if may_name:
            # An organizer is told no more than a viewer, who never learns the missions.
            comparison.hides_secrets = True
            self.named.append(comparison)
        else:
            self.unnamed += 1
