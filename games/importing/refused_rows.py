"""A sheet's refused rows as they stood, with the reason beside each, to mend and bring again."""

from games.formats.csv_text import write_table
from games.formats.sheets.columns import lasting_title
from games.formats.sheets.titles import REASON_TITLE
from games.importing.checking import CheckedFile


def rows_to_mend(file: CheckedFile) -> str:
    rows = [[" ".join(row.reasons), *row.cells] for row in file.refused if row.cells]
    header = [REASON_TITLE, *map(lasting_title, file.columns)]
    return "".join(write_table([header, *rows])) if rows else ""
