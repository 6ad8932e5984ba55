"""How an import ends, in plain words: above its preview, and on its page afterwards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.importing.checking import CheckedGame
from games.importing.planning import Plan
from games.rules import Result
from games.wording import Words
from games.wording.headlines import headline
from games.wording.imports import words_for
from players.counts import Count
from players.models import Log
from players.names import name_key

_VERSION = 1
_WHY_NOTHING: dict[str, Words] = {
    "question": gettext_lazy("Nothing can be added until you have answered."),
    "unreadable": gettext_lazy("No games could be read."),
    "refused": gettext_lazy("Every game is impossible or unreadable."),
    "skipped": gettext_lazy("Everything is left out."),
    "empty": gettext_lazy("There are no games in it."),
}


def outcome_of(plans: Sequence[Plan], *, removed: int = 0, kept: int = 0) -> dict[str, Any]:
    """As `Import.outcome` keeps it."""
    cause = _cause(plans)
    new = [game for plan in plans for game in plan.new]
    left_out = [row for plan in plans for row in plan.file.refused or plan.file.skipped]
    reasons = Counter(" ".join(row.reasons) for row in left_out)
    has_reason = cause in ("unreadable", "refused", "skipped")
    return {
        "version": _VERSION,
        "added": len(new),
        "results": _own_results(new),
        "mended": 0,
        "removed": removed,
        "kept": kept,
        "cause": cause,
        "reason": reasons.most_common(1)[0][0] if has_reason else "",
    }


def why_nothing(outcome: Mapping[str, Any] | None, log: Log) -> str:
    words = words_for(log)
    causes = _WHY_NOTHING | {"there": words.all_there, "others_there": words.others_there}
    return str(causes[outcome["cause"]]) if outcome else ""


def _cause(plans: Sequence[Plan]) -> str:
    files = [plan.file for plan in plans]
    has_refusals = any(file.refused for file in files)
    if any(plan.already_there for plan in plans):
        return "others_there" if has_refusals else "there"
    if has_refusals:
        return "refused" if any(file.readable and file.refused for file in files) else "unreadable"
    return "skipped" if any(file.skipped for file in files) else "empty"


def tally(games: Sequence[CheckedGame]) -> str:
    results = _own_results(games)
    others = len(games) - sum(results.values())
    sentences = [
        ngettext("%(count)s game.", "%(count)s games.", len(games)) % {"count": Count(len(games))}
    ]
    if not results:
        return " ".join([*sentences, _("None of them counts as yours.")])
    sentences.append(_results_in_words(results))
    if others:
        text = ngettext(
            "%(count)s was between other players.", "%(count)s were between other players.", others
        )
        sentences.append(text % {"count": Count(others)})
    return " ".join(sentences)


def club_tally(games: Sequence[CheckedGame]) -> str:
    names = {side.name for game in games for side in game.record.sides}
    text = ngettext(
        "%(count)s game between %(players)s players.",
        "%(count)s games between %(players)s players.",
        len(games),
    )
    return text % {"count": Count(len(games)), "players": Count(len(set(map(name_key, names))))}


def results_added(outcome: Mapping[str, Any] | None) -> str:
    results = (outcome or {}).get("results")
    return _results_in_words(results) if results else ""


def _own_results(games: Sequence[CheckedGame]) -> dict[str, int]:
    """Empty if the user played in none of them."""
    counts = Counter(side.result for game in games for side in game.record.sides if side.me)
    if not counts:
        return {}
    return {"wins": counts[Result.WIN], "draws": counts[Result.DRAW], "losses": counts[Result.LOSS]}


def _results_in_words(results: Mapping[str, int]) -> str:
    counts = {result: Count(count) for result, count in results.items()}
    return _("You won %(wins)s, drew %(draws)s and lost %(losses)s.") % counts


def in_words(game: CheckedGame) -> str:
    record = game.record
    if record.date is None:
        return headline(record)
    return f"{date_format(record.date, 'j F Y')}: {headline(record)}"


def which_files(names: Sequence[str]) -> str:
    others = len(names) - 1
    if not others:
        return names[0]
    text = ngettext(
        "%(name)s and %(count)s other file", "%(name)s and %(count)s other files", others
    )
    return text % {"name": names[0], "count": Count(others)}
