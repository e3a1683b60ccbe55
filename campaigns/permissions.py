"""Load a campaign, or a part of one, for someone. Outsiders get a 404."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Event, Force, Formation, Member, Round
from config.accounts.models import User
from rules import engine
from rules.engine import Experience


@dataclass(frozen=True, slots=True)
class CampaignAccess:
    campaign: Campaign
    user: User
    is_host: bool
    table: Collection[int] = ()
    """The two forces of a tracker at which this person sits, who need be no member."""

    @property
    def rules(self) -> engine.Edition:
        return self.campaign.edition.rules

    @property
    def experience(self) -> Experience:
        return self.rules.experience

    @property
    def is_open(self) -> bool:
        return self.campaign.closed_at is None

    def runs(self, force: Force) -> bool:
        """Tell whether this person is a host or the force's player, and so sees it whole."""
        return self.is_host or force.player_id == self.user.pk or force.pk in self.table

    def sees_formations(self, force: Force) -> bool:
        return self.runs(force) or not self.campaign.hides_lists

    def force(self, force_id: int) -> Force:
        """Find a force that this person runs."""
        force = get_object_or_404(self.campaign.forces.select_related("army"), pk=force_id)
        self.check_runs(force)
        return force

    def check_runs(self, force: Force) -> None:
        if not self.runs(force):
            raise PermissionDenied("Only a force's player, or a host, can do that.")

    def formation(self, formation_id: int) -> Formation:
        formation = get_object_or_404(Formation, pk=formation_id, force__campaign=self.campaign)
        formation.force = self.force(formation.force_id)
        return formation

    def battles(self) -> QuerySet[Event]:
        """Return the battles. One never confirmed is only for the hosts and those who fought it."""
        battles = self.campaign.events.filter(type=Event.Type.BATTLE)
        if not self.is_host:
            own = Q(sides__force__player=self.user) | Q(sides__force__in=self.table)
            mine = battles.filter(own).values("pk")
            battles = battles.exclude(status__in=Event.UNCONFIRMED) | battles.filter(pk__in=mine)
        return battles

    def battle(self, battle_id: int) -> Event:
        return get_object_or_404(self.battles().select_related("edition", "actor"), pk=battle_id)

    def rounds(self) -> QuerySet[Round]:
        """Return the rounds. A draft is only for the hosts."""
        rounds = self.campaign.rounds.all()
        return rounds if self.is_host else rounds.exclude(published_at=None)


def load_campaign(
    user: User, campaign_id: UUID, *, as_host: bool = False, lock: bool = False
) -> CampaignAccess:
    campaigns = (
        Campaign.objects.select_for_update() if lock else Campaign.objects.select_related("edition")
    )
    campaign = get_object_or_404(campaigns, pk=campaign_id)
    member = get_object_or_404(Member, campaign=campaign, user=user)
    if as_host and not member.is_host:
        raise PermissionDenied("Only the campaign's hosts can do that.")
    return CampaignAccess(campaign, user, member.is_host)


def lock_for_table(user: User, campaign_id: UUID, table: Collection[int]) -> CampaignAccess:
    """Let someone tell of one table's game. Its tracker has checked that they sit there."""
    campaign = get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)
    return CampaignAccess(campaign, user, is_host=False, table=table)


def load_force(user: User, force_id: int) -> tuple[CampaignAccess, Force]:
    force = get_object_or_404(Force.objects.select_related("army", "player"), pk=force_id)
    return load_campaign(user, force.campaign_id), force


def load_formation(user: User, formation_id: int) -> tuple[CampaignAccess, Force]:
    return load_force(user, get_object_or_404(Formation, pk=formation_id).force_id)
