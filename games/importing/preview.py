"""What the preview page shows of an import's files, as plain data that is stored with it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from django.utils.formats import date_format
from django.utils.translation import get_language

from games.formats import DateOrder, Options
from games.formats.csv_text import write_table
from games.formats.layouts import MOST_COLUMNS, REASON_TITLE, ROLES, lasting_title
from games.importing.checking import CheckedFile, CheckedGame, Refusal
from games.importing.planning import Plan
from games.models import Import, ImportFile
from games.wording.headlines import headline
from players.models import Player
from players.names import name_key, one_line

# Raise it when the shape changes: a preview of another version is made anew.
_VERSION = 1
_MOST_NAMES = 300
_MOST_ROWS = 100
_ANSWER = re.compile(r"(me|opponent|order|column-\d+)-\d+")
NOBODY = "?"  # the answer to "who are you?" of someone who is not in the file

Row = TypeVar("Row", CheckedGame, Refusal)


def answers_in(data: Mapping[str, Any]) -> dict[str, str]:
    """The fields of the preview's form that say how to read the files."""
    return {name: one_line(data[name])[:200] for name in data if _ANSWER.fullmatch(name)}


def options_for(upload: ImportFile, answers: Mapping[str, str]) -> Options:
    def answer(name: str) -> str | None:
        return answers.get(f"{name}-{upload.pk}")

    roles = {number: answer(f"column-{number}") for number in range(MOST_COLUMNS)}
    return Options(
        me=answer("me") or "",
        file_name=upload.name,
        date_order=next((order for order in DateOrder if order == answer("order")), None),
        opponent=answer("opponent") or "",
        columns={number: role for number, role in roles.items() if role == "" or role in ROLES},
    )


def make_preview(
    me: Player, uploads: Sequence[ImportFile], plans: Sequence[Plan], answers: Mapping[str, str]
) -> dict[str, Any]:
    known_keys = set(me.log.players.values_list("key", flat=True))
    return {
        "version": _VERSION,
        "language": get_language(),
        "new": sum(len(plan.new) for plan in plans),
        "known": sum(len(plan.already_there) for plan in plans),
        "awaits_date_order": any(plan.file.needs_date_order for plan in plans),
        "files": [
            _file_preview(upload.pk, plan, options_for(upload, answers), known_keys)
            for upload, plan in zip(uploads, plans, strict=True)
        ],
    }


def has_preview(import_: Import) -> bool:
    """One that this version of the site can show, in the reader's language."""
    preview = import_.preview or {}
    return preview.get("version") == _VERSION and preview["language"] == get_language()


def changes_nothing(import_: Import, answers: Mapping[str, str]) -> bool:
    """Whether the form came back as the preview showed it, so that what was read still holds."""
    if not import_.preview or not has_preview(import_):
        return False
    shown: dict[str, str] = {}
    for file in import_.preview["files"]:
        shown |= {f"{name}-{file['key']}": value for name, value in file["said"].items()}
        for number, column in enumerate(file["columns"]):
            shown[f"column-{number}-{file['key']}"] = column["role"]
    return all(shown.get(name) == value for name, value in answers.items())


def rows_to_mend(file: CheckedFile) -> str:
    """A sheet's refused rows as they stood, with the reason beside each."""
    rows = [[" ".join(row.reasons), *row.cells] for row in file.refused if row.cells]
    header = [REASON_TITLE, *map(lasting_title, file.columns)]
    return "".join(write_table([header, *rows])) if rows else ""


def _file_preview(key: int, plan: Plan, said: Options, known_keys: set[str]) -> dict[str, Any]:
    file = plan.file
    names = _names(file)
    own = next((s.name for game in file.games for s in game.record.sides if s.me), "")
    me = next((name for name in names if name_key(name) == name_key(own)), "")
    is_move_record = bool(file.games) and file.games[0].place.unit == "file"
    return {
        "key": key,
        "name": file.name,
        "is_readable": file.readable,
        "fault": "" if file.readable or file.needs_date_order else file.refused[0].reasons[0],
        "needs_date_order": file.needs_date_order,
        "remarks": file.remarks,
        "said": {
            "me": (me or NOBODY) if said.me else "",
            "order": said.date_order or "",
            "opponent": said.opponent,
        },
        "names": names,
        "me": me,
        "others": [
            {"name": name, "is_known": name_key(name) in known_keys} for name in names if name != me
        ],
        "red": file.games[0].record.sides[0].name if is_move_record else "",
        "columns": [column._asdict() for column in file.columns],
        "shows_columns": not file.games or bool(file.remarks or said.columns),
        "has_rows_to_mend": any(refusal.cells for refusal in file.refused),
        "refused": _listed(file.refused, lambda row: " ".join(row.reasons)),
        "new": _listed(plan.new, _in_words),
        "warned": _listed([g for g in file.games if g.warnings], lambda g: " ".join(g.warnings)),
        "already_there": _listed(plan.already_there, _in_words),
        "skipped": _listed(file.skipped, lambda row: " ".join(row.reasons)),
    }


def _names(file: CheckedFile) -> list[str]:
    """The most frequent first, since that is usually the user."""
    names = Counter(side.name for game in file.games for side in game.record.sides)
    first_spelling: dict[str, str] = {}
    games: Counter[str] = Counter()
    for name, count in names.items():
        games[first_spelling.setdefault(name_key(name), name)] += count
    return [name for name, _count in games.most_common(_MOST_NAMES)]


def _listed(rows: Sequence[Row], words: Callable[[Row], str]) -> dict[str, Any]:
    first = [{"where": row.where, "text": words(row)} for row in rows[:_MOST_ROWS]]
    return {"count": len(rows), "rows": first}


def _in_words(game: CheckedGame) -> str:
    record = game.record
    day = f", {date_format(record.date, 'SHORT_DATE_FORMAT')}" if record.date else ""
    return f"{headline(record)}{day}"
