"""Every change to an army's design, for pages and the API alike."""

from armies.writes.armies import (
    change_army,
    copy_army,
    create_army,
    delete_army,
    fork_army,
    move_to_edition,
    replace_army,
    restore_army,
    start_army,
)
from armies.writes.locks import hand_over, lock_terms, unlock_terms
from armies.writes.looks import erase_picture, set_color, set_picture
from armies.writes.merging import DesignConflict
from armies.writes.path import ArmyWrite, Outdated, WriteRequest
from armies.writes.revisions import name_version, restore_revision, undo
from armies.writes.units import (
    UnitRemoved,
    add_unit,
    change_unit,
    copy_unit,
    duplicate_unit,
    move_unit,
    new_unit_key,
    recruit_unit,
    remove_unit,
    replace_unit,
    restore_unit,
    take_advice,
)
