"""Change a campaign's map and its pins. ``seen`` is the id of the map that the host looked at."""

from django.core.exceptions import ValidationError

from campaigns.models import Map, Verb
from campaigns.writes.path import CampaignWrite, campaign_write
from config.accounts import rate_limits
from config.lib.images import SmallImage


@campaign_write(Verb.SET_MAP, as_host=True)
def set_map(write: CampaignWrite, image: SmallImage, seen: str) -> None:
    _begin(write, seen)
    rate_limits.spend_bytes(write.request.actor, len(image.content))
    Map.objects.filter(campaign=write.campaign).delete()
    Map.objects.create(campaign=write.campaign, **image._asdict())


@campaign_write(Verb.REMOVE_MAP, as_host=True)
def remove_map(write: CampaignWrite, seen: str) -> None:
    _begin(write, seen)
    Map.objects.filter(campaign=write.campaign).delete()
    write.campaign.pins.all().delete()


@campaign_write(Verb.PIN, as_host=True)
def pin(write: CampaignWrite, territory: str, x: float, y: float, seen: str) -> None:
    _begin(write, seen)
    if not seen:
        raise ValidationError("Upload a map first.")
    write.campaign.pins.update_or_create(territory=territory, defaults={"x": x, "y": y})


@campaign_write(Verb.UNPIN, as_host=True)
def unpin(write: CampaignWrite, territory: str, seen: str) -> None:
    _begin(write, seen)
    write.campaign.pins.filter(territory=territory).delete()


def _begin(write: CampaignWrite, seen: str) -> None:
    current = Map.objects.filter(campaign=write.campaign).values_list("pk", flat=True).first()
    if str(current or "") != seen:
        raise ValidationError("The map was changed since you opened this page. Look at it again.")
    write.watch(())  # no force's past changes, so none need be replayed afterwards
