"""An army's color and pictures. They make a revision, so that open pages follow them."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, Sum
from django.utils import timezone

from armies.models import Army, Picture, Unit, Verb
from armies.writes.path import ArmyWrite, army_write
from config.accounts import rate_limits
from config.accounts.models import User
from config.lib.images import SmallImage
from config.lib.merge import merge

LONGEST_SIDE = 1000
QUOTA = 50 * 2**20
"""Bytes of stored pictures for each person who uploads them."""


@army_write(Verb.CHANGE_LOOKS)
def set_color(write: ArmyWrite, color: str, base: str) -> None:
    army = write.view.army
    if _takes_effect(write, "color", base, color, army.color):
        army.color = color
        army.save(update_fields=["color"])


@army_write(Verb.CHANGE_LOOKS, locks_actor=True)
def set_picture(
    write: ArmyWrite, image: SmallImage | None, unit_key: str = "", base: str | None = None
) -> None:
    """Set or remove a picture. ``base`` is the id of the one that its author was looking at."""
    holder: Army | Unit = write.view.army
    if unit_key:
        holder = write.view.rows[write.view.unit(unit_key).id]
    actor = write.request.actor
    old_id = holder.picture_id
    picture = None
    if image:
        picture = Picture(uploader=actor, size=len(image.content), **image._asdict())

    old = str(old_id or "")
    new = str(picture.pk) if picture else ""
    field = f"picture:{unit_key}" if unit_key else "picture"
    if not _takes_effect(write, field, old if base is None else base, new, old):
        return
    if picture:
        rate_limits.spend_bytes(actor, picture.size)
        picture.save(force_insert=True)
    holder.picture = picture
    holder.save(update_fields=["picture"])
    Picture.objects.filter(pk__in=[old_id]).unused().delete()
    if picture and bytes_used(actor) > QUOTA:
        raise ValidationError(
            f"Your pictures would take more than {QUOTA // 2**20} MiB. "
            "Remove some under “Your pictures” first."
        )


def _takes_effect(write: ArmyWrite, field: str, base: str, mine: str, theirs: str) -> bool:
    merged = merge({field: base}, {field: mine}, {field: theirs})
    if merged.conflicts:
        raise ValidationError(
            f"The {field.partition(':')[0]} was changed since you opened this page. "
            "It is shown below. To replace it, choose again."
        )
    if merged.document[field] != theirs:
        write.looks[field] = (theirs, mine)
    return bool(write.looks)


def bytes_used(user: User) -> int:
    return user.pictures.aggregate(used=Sum("size"))["used"] or 0


def copy_looks(original: Army, copy: Army) -> None:
    """Give a copy the color, and those pictures that are its owner's to pass on."""
    own = set(copy.owner.pictures.values_list("pk", flat=True))
    copy.color = original.color
    copy.picture_id = original.picture_id if original.picture_id in own else None
    copy.save(update_fields=["color", "picture"])

    pictures = dict(original.units.filter(picture__in=own).values_list("key", "picture"))
    units = list(copy.units.filter(key__in=pictures))
    for unit in units:
        unit.picture_id = pictures[unit.key]
    Unit.objects.bulk_update(units, ["picture"])


@transaction.atomic
def erase_picture(picture: Picture) -> None:
    """Take a picture off every army that shows it. Its uploader may, member or not."""
    showing = Q(picture=picture) | Q(pk__in=picture.units.values("army"))
    Army.objects.filter(showing).update(updated_at=timezone.now())
    picture.delete()
