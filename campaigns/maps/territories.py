"""Who holds each trait of which a campaign has one, and where it is pinned."""

from typing import NamedTuple

from campaigns.experience.summary import summary_of
from campaigns.models import Campaign, Force, Pin
from rules.engine import pack

NOBODYS_COLOR = "#fff"


class Territory(NamedTuple):
    number: int
    """It ties a pin to its row of the legend."""
    trait: pack.Trait
    holder: Force | None
    pin: Pin | None

    @property
    def color(self) -> str:
        return self.holder.color if self.holder else NOBODYS_COLOR

    @property
    def is_near_top(self) -> bool:
        return self.down < 12

    @property
    def across(self) -> float:
        return round(100 * self.pin.x, 2) if self.pin else 0

    @property
    def down(self) -> float:
        return round(100 * self.pin.y, 2) if self.pin else 0


def territories_of(campaign: Campaign) -> list[Territory]:
    of_forces = summary_of(campaign).forces.items()
    forces = campaign.forces.select_related("army").in_bulk()
    holders = {key: forces[pk] for pk, each in of_forces for key in each.traits}
    pins = {pin.territory: pin for pin in campaign.pins.all()}
    return [
        Territory(number, trait, holders.get(trait.key), pins.get(trait.key))
        for number, trait in enumerate(campaign.edition.rules.campaign.stakes, 1)
    ]
