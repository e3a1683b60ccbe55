"""The one reader of what people upload or paste: archives and spreadsheets."""

from rules.uploads.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    read_amount,
    read_yes_or_no,
    tidy,
)
from rules.uploads.delimited import delimited_readings
from rules.uploads.files import (
    MAX_ARCHIVE_MEMBERS,
    MAX_FILE_BYTES,
    MAX_UNZIPPED_BYTES,
    check_size,
    is_archive,
    read_upload,
    unzip,
)
from rules.uploads.forms import MAX_CARRIED, FileOrTextForm, ForeignFileForm, carry, take_back
from rules.uploads.workbooks import Merged, Sheet, read_workbook, titled_sheets, workbook_sheets

__all__ = [
    "MAX_ARCHIVE_MEMBERS",
    "MAX_CARRIED",
    "MAX_COLUMNS",
    "MAX_FILE_BYTES",
    "MAX_ROWS",
    "MAX_UNZIPPED_BYTES",
    "FileOrTextForm",
    "ForeignFileForm",
    "Merged",
    "Row",
    "Sheet",
    "carry",
    "check_size",
    "delimited_readings",
    "is_archive",
    "read_amount",
    "read_upload",
    "read_workbook",
    "read_yes_or_no",
    "take_back",
    "tidy",
    "titled_sheets",
    "unzip",
    "workbook_sheets",
]
