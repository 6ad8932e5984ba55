"""The flags that say how to read a sheet."""

import re
from argparse import ArgumentParser, ArgumentTypeError

from xlsxwriter.utility import xl_cell_to_rowcol

from games.formats.sheets.columns import ROLES
from games.rules import Result
from games.wording.readings import READING_NAMES


def add_sheet_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        type=_column,
        metavar="LETTER=ROLE",
        help="what a sheet's column holds, as in B=opponent; C= leaves one out",
    )
    parser.add_argument(
        "--reading",
        action="append",
        default=[],
        choices=list(READING_NAMES),
        metavar="ANSWER",
        help="the answer to a question about a sheet, as its message gives it",
    )
    parser.add_argument(
        "--result",
        action="append",
        default=[],
        type=_result,
        metavar="WORD=RESULT",
        help="what a sheet's own word means: win, draw or loss",
    )


def _column(text: str) -> tuple[int, str]:
    match = re.fullmatch(r"([A-Za-z]{1,2})=(\w*)", text)
    if not match or match[2] not in ("", *ROLES):
        raise ArgumentTypeError(f"give a column's letter, =, and one of: {', '.join(ROLES)}")
    _row, index = xl_cell_to_rowcol(f"{match[1].upper()}1")
    return index, match[2]


def _result(text: str) -> tuple[str, Result]:
    word, _, result = text.rpartition("=")
    if not word or result not in list(Result):
        raise ArgumentTypeError("give a word, =, and win, draw or loss")
    return word, Result(result)
