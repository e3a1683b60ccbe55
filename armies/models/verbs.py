"""What a write is called in an army's history. The values are stored, so they never change."""

from enum import StrEnum


class Verb(StrEnum):
    CREATE_ARMY = "create_army"
    CHANGE_ARMY = "change_army"
    REPLACE_ARMY = "replace_army"
    MOVE_TO_EDITION = "move_to_edition"
    DELETE_ARMY = "delete_army"
    RESTORE_ARMY = "restore_army"
    RESTORE_REVISION = "restore_revision"
    UNDO = "undo"
    ADD_UNIT = "add_unit"
    REPLACE_UNIT = "replace_unit"
    RECRUIT_UNIT = "recruit_unit"
    TAKE_ADVICE = "take_advice"
    CHANGE_UNIT = "change_unit"
    DUPLICATE_UNIT = "duplicate_unit"
    COPY_UNIT = "copy_unit"
    MOVE_UNIT = "move_unit"
    REMOVE_UNIT = "remove_unit"
    RESTORE_UNIT = "restore_unit"
    HOLD = "hold"
    CHANGE_LOOKS = "change_looks"
