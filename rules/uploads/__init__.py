from rules.uploads.cells import MAX_COLUMNS, MAX_ROWS, Row, read_amount, read_yes_or_no, tidy
from rules.uploads.delimited import delimited_readings
from rules.uploads.workbooks import Merged, Sheet, read_workbook, titled_sheets

__all__ = [
    "MAX_COLUMNS",
    "MAX_ROWS",
    "Merged",
    "Row",
    "Sheet",
    "delimited_readings",
    "read_amount",
    "read_workbook",
    "read_yes_or_no",
    "tidy",
    "titled_sheets",
]
