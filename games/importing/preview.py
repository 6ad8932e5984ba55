"""What the preview page shows of an import's files, as plain data that is stored with it.

Its `fields` hold the value that the form shows in each field. See `answers`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import get_language

from games.importing.answers import YES, Answers
from games.importing.checking import CheckedFile, CheckedGame, Refusal
from games.importing.mending import may_mend
from games.importing.outcomes import (
    club_tally,
    in_words,
    outcome_of,
    tally,
    which_files,
    why_nothing,
)
from games.importing.planning import Plan, Proposal
from games.importing.preview_club import club_preview
from games.importing.preview_names import names_preview
from games.importing.preview_sheets import sheets_preview
from games.importing.reading import ReadFile
from games.importing.setups import has_more_setups
from games.models import Import
from games.rules import Result
from games.tournaments import count_changed, tournaments
from players.models import Player

# Raise it when the shape changes: a preview of another version is made anew.
_VERSION = 4
_MOST_ROWS = 100
_MOST_NOTES = 10
_MOST_EDITIONS = 50
_EXAMPLES = 3

Row = TypeVar("Row", CheckedGame, Refusal)


def make_preview(
    me: Player, files: Sequence[ReadFile], proposal: Proposal, answers: Answers
) -> dict[str, Any]:
    plans = proposal.plans
    games = [game for plan in plans for game in plan.file.games]
    outcome = outcome_of(plans)
    awaits_an_answer = any(read.awaits_an_answer for read in files)
    if awaits_an_answer:
        outcome["cause"] = "question"
    tally_of = club_tally if me.log.is_club else tally
    fields: dict[str, str] = {}
    editions = _editions(files, answers, fields)
    events = tournaments().preview_import(me, proposal) if me.log.is_club else None
    return {
        "version": _VERSION,
        "language": get_language(),
        "fields": fields,
        "file_count": len(files),
        "new": sum(len(plan.new) for plan in plans),
        "known": sum(len(plan.already_there) for plan in plans),
        "awaits_an_answer": awaits_an_answer,
        "has_only_move_records": _has_only_move_records(files),
        "why_nothing": why_nothing(outcome, me.log),
        "why_left_out": outcome["reason"] if outcome["cause"] == "skipped" and not editions else "",
        "may_mend": may_mend(me, [game for plan in plans for game in plan.already_there]),
        "has_more_setups": has_more_setups(me, plans),
        "events": events,
        "has_more_events": count_changed(events) > 0,
        "tally": tally_of(games) if games else "",
        "club": club_preview(me.log, files, plans, answers, fields) if me.log.is_club else None,
        "examples": [in_words(game) for game in _examples(games)],
        "faults": _across_files(files, _faults),
        "remarks": _across_files(files, lambda read: read.file.remarks),
        "upload_remarks": [read.upload_remark for read in files if read.upload_remark],
        "replacing": _replacing(proposal, fields),
        "editions": editions,
        "names": names_preview(me, proposal, answers, fields),
        **sheets_preview(me, files, answers, fields),
        **_lists(files, plans),
        **_skipped_lists(plans, has_events=events is not None),
    }


def is_current(import_: Import) -> bool:
    """Whether its preview and its parts are those of this version of the site."""
    return (import_.preview or {}).get("version") == _VERSION


def has_preview(import_: Import) -> bool:
    """One that this version of the site can show, in the reader's language."""
    return is_current(import_) and (import_.preview or {})["language"] == get_language()


def _has_only_move_records(files: Sequence[ReadFile]) -> bool:
    return all(
        read.file.is_move_record or not (read.file.games or read.file.columns) for read in files
    )


def _examples(games: Sequence[CheckedGame]) -> list[CheckedGame]:
    """The first of each result. The first in the file fill up, being easy to find there."""
    own = [game for game in games if any(side.me for side in game.record.sides)] or games
    first_places: dict[Result, int] = {}
    for place, game in enumerate(own):
        sides = game.record.sides
        side = next((side for side in sides if side.me), sides[0])
        first_places.setdefault(side.result, place)
    places = dict.fromkeys([*first_places.values(), *range(min(len(own), _EXAMPLES))])
    return [own[place] for place in sorted(list(places)[:_EXAMPLES])]


def _faults(read: ReadFile) -> Sequence[str]:
    return () if read.file.readable or read.awaits_an_answer else read.file.refused[0].reasons


def _across_files(
    files: Sequence[ReadFile], texts_of: Callable[[ReadFile], Sequence[str]]
) -> dict[str, Any]:
    """Each text once, with the files that it is about."""
    names = defaultdict(list)
    for read in files:
        for text in texts_of(read):
            names[text].append(read.file.name)
    rows = [
        {"where": which_files(about) if len(files) > 1 else "", "text": text}
        for text, about in names.items()
    ]
    return {"count": len(rows), "rows": rows[:_MOST_NOTES], "rest": rows[_MOST_NOTES:_MOST_ROWS]}


def _replacing(proposal: Proposal, fields: dict[str, str]) -> dict[str, Any] | None:
    replacement = proposal.replacement
    if not replacement.removed:
        return None
    fields["replace"] = YES if proposal.replaces else "no"
    latest = max((copy.import_ for copy in replacement.copies), key=lambda import_: import_.pk)
    return {
        "is_chosen": proposal.replaces,
        "title": latest.title,
        "date": date_format(localdate(latest.touched_at), "j F Y"),
        "removed": len(replacement.removed),
        "edited": sum(game.is_edited for game in replacement.removed),
        "kept": sum(not game.is_deleted for game in replacement.kept.values()),
    }


def _editions(
    files: Sequence[ReadFile], answers: Answers, fields: dict[str, str]
) -> list[dict[str, Any]]:
    plays: Counter[str] = Counter()
    for read in files:
        plays.update(read.file.editions)
    editions = []
    for title, count in plays.most_common(_MOST_EDITIONS):
        field = f"edition-{title}"
        fields[field] = YES if title in answers.editions else ""
        editions.append({"field": field, "value": fields[field], "title": title, "plays": count})
    return editions


def _skipped_lists(plans: Sequence[Plan], *, has_events: bool) -> dict[str, Any]:
    """A bye adds no game, but beside a tournament it would be wrong to call it left out."""

    def byes(plan: Plan) -> list[Refusal]:
        return [row for row in plan.file.skipped if has_events and row.is_bye]

    def left_out(plan: Plan) -> list[Refusal]:
        return [row for row in plan.file.skipped if not (has_events and row.is_bye)]

    return {"byes": _listed(plans, byes, _reasons), "left_out": _listed(plans, left_out, _reasons)}


def _lists(files: Sequence[ReadFile], plans: Sequence[Plan]) -> dict[str, Any]:
    return {
        "refused": _listed(plans, lambda plan: _refused_rows(plan.file), _reasons),
        "skipped": _listed(plans, lambda plan: plan.file.skipped, _reasons),
        "to_add": _listed(plans, lambda plan: plan.new, in_words),
        "already_there": _listed(plans, lambda plan: plan.already_there, in_words),
        "warned": _listed(plans, _warned, lambda game: " ".join(game.warnings)),
        "to_mend": [_to_mend(read) for read in files if read.has_rows_to_mend][:_MOST_NOTES],
    }


def _refused_rows(file: CheckedFile) -> Sequence[Refusal]:
    return file.refused if file.readable else ()


def _warned(plan: Plan) -> Sequence[CheckedGame]:
    return [game for game in plan.file.games if game.warnings]


def _reasons(row: Refusal) -> str:
    return " ".join(row.reasons)


def _to_mend(read: ReadFile) -> dict[str, str]:
    upload, _dot, member = read.key.partition(".")
    return {"name": read.file.name, "upload": upload, "member": member}


def _listed(
    plans: Sequence[Plan], rows_of: Callable[[Plan], Sequence[Row]], words: Callable[[Row], str]
) -> dict[str, Any]:
    count = 0
    first: list[dict[str, str]] = []
    for plan in plans:
        rows = rows_of(plan)
        count += len(rows)
        for row in rows[: _MOST_ROWS - len(first)]:
            where = _in_file(plan.file, row) if len(plans) > 1 else row.where
            first.append({"where": where, "text": words(row)})
    return {"count": count, "rows": first}


def _in_file(file: CheckedFile, row: CheckedGame | Refusal) -> str:
    return file.name if file.is_move_record else f"{file.name}, {row.where}"
