"""The one reader of tables. A caller declares its columns in a ``Layout``."""

from config.lib.tables.grids import MAX_COLUMNS, MAX_ROWS, Grid, GridRow, tidy
from config.lib.tables.headers import Header, Layout, TableColumn, find_header
from config.lib.tables.reading import (
    CellError,
    Chosen,
    ColumnChoice,
    ParsedTable,
    RowKind,
    TableRow,
    grids_in,
    read_table,
    split_text,
)
from config.lib.tables.workbooks import read_workbook
