"""Keep a match open for each pairing that is still to be played, on the campaign's terms."""

from armies.matches import arranging
from armies.matches.arranging import Entrant
from armies.models import Match
from campaigns.models import Campaign, Event, Force, Pairing


def lock_matches(campaign: Campaign) -> None:
    """Lock the matches before their armies, in the order in which sealing does."""
    arranged = Pairing.objects.published(campaign).values("match")
    sealing = Match.objects.filter(pk__in=arranged, stage=Match.Stage.SEALING)
    list(sealing.select_for_update().order_by("pk").values_list("pk"))


def keep_matches_in_step(campaign: Campaign) -> None:
    published = Pairing.objects.published(campaign)
    if not published.exists():
        return
    due = published.to_be_played().exclude(battles__status=Event.Status.REPORTED)
    due = due.filter(
        round__campaign__closed_at=None, first__army__isnull=False, second__army__isnull=False
    )
    needless = published.filter(match__stage=Match.Stage.SEALING).exclude(pk__in=due.values("pk"))
    arranging.call_off(list(needless.values_list("match", flat=True)))

    hosts = campaign.members.filter(is_host=True).values_list("user", flat=True)
    pairings = due.select_related("first__army", "second__army", "match")
    for pairing in pairings.prefetch_related("match__seats"):
        match = pairing.match
        if match and match.revealed:
            continue
        pairing.match = arranging.arrange(
            match if match and match.stage == Match.Stage.SEALING else None,
            edition=campaign.edition,
            format=campaign.format,
            cap=campaign.cap,
            entrants=[_entrant(campaign, force, set(hosts)) for force in pairing.forces],
        )
        if pairing.match != match:
            pairing.save(update_fields=["match"])


def _entrant(campaign: Campaign, force: Force, hosts: set[int]) -> Entrant:
    """Seat the army's owner, since it is hers to seal. For an unclaimed force that is a host."""
    assert force.army  # noqa: S101
    owner_id = force.army.owner_id
    return Entrant(owner_id, force.name, force.army.pk, campaign.cap_of(force), owner_id in hosts)
