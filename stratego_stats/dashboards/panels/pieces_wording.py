"""The sentence that opens the comparison of a player's pieces."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy, pgettext_lazy

from games.rules import Rank, Result
from players.counts import Count
from stratego_stats.dashboards.figures.shares import Shares, Standout
from stratego_stats.dashboards.numbers import percent
from stratego_stats.dashboards.panels.meters import Verdict
from stratego_stats.dashboards.selection import Selection

_PLURALS = {
    Rank.MARSHAL: pgettext_lazy("more or fewer", "marshals"),
    Rank.GENERAL: pgettext_lazy("more or fewer", "generals"),
    Rank.COLONEL: pgettext_lazy("more or fewer", "colonels"),
    Rank.MAJOR: pgettext_lazy("more or fewer", "majors"),
    Rank.CAPTAIN: pgettext_lazy("more or fewer", "captains"),
    Rank.LIEUTENANT: pgettext_lazy("more or fewer", "lieutenants"),
    Rank.SERGEANT: pgettext_lazy("more or fewer", "sergeants"),
    Rank.MINER: pgettext_lazy("more or fewer", "miners"),
    Rank.SCOUT: pgettext_lazy("more or fewer", "scouts"),
    Rank.SPY: pgettext_lazy("more or fewer", "spies"),
    Rank.BOMB: pgettext_lazy("more or fewer", "bombs"),
}
# Each is a pair: as said to the player, and as said about them.
_HABITS = {
    ("lost", "more"): (
        gettext_lazy("You lose more %(pieces)s than other players."),
        gettext_lazy("%(name)s loses more %(pieces)s than other players."),
    ),
    ("lost", "fewer"): (
        gettext_lazy("You lose fewer %(pieces)s than other players."),
        gettext_lazy("%(name)s loses fewer %(pieces)s than other players."),
    ),
    ("captured", "more"): (
        gettext_lazy("You capture more %(pieces)s than other players."),
        gettext_lazy("%(name)s captures more %(pieces)s than other players."),
    ),
    ("captured", "fewer"): (
        gettext_lazy("You capture fewer %(pieces)s than other players."),
        gettext_lazy("%(name)s captures fewer %(pieces)s than other players."),
    ),
}
_COSTS = {
    Result.WIN: (
        gettext_lazy("A win costs you about %(pieces)s."),
        gettext_lazy("A win costs %(name)s about %(pieces)s."),
    ),
    Result.LOSS: (
        gettext_lazy("A loss costs you about %(pieces)s."),
        gettext_lazy("A loss costs %(name)s about %(pieces)s."),
    ),
}
_EVIDENCE = {
    Result.WIN: ngettext_lazy(
        "%(rate)s of them in %(games)s win, where %(usual)s is usual.",
        "%(rate)s of them in %(games)s wins, where %(usual)s is usual.",
        "games",
    ),
    Result.LOSS: ngettext_lazy(
        "%(rate)s of them in %(games)s loss, where %(usual)s is usual.",
        "%(rate)s of them in %(games)s losses, where %(usual)s is usual.",
        "games",
    ),
}


def standout_verdict(selection: Selection, unusual: Standout) -> Verdict:
    share = unusual.share
    to_them, about_them = _HABITS[unusual.shares.fate, "more" if share.gap > 0 else "fewer"]
    sentence = to_them if selection.reader == selection.player else about_them
    evidence = {
        "rate": percent(share.rate),
        "usual": percent(share.usual_rate or 0),
        "games": Count(unusual.shares.games),
    }
    return Verdict(
        sentence % {"name": selection.name, "pieces": _PLURALS[unusual.rank]},
        _EVIDENCE[unusual.shares.result] % evidence,
        unusual.rank,
    )


def cost_verdict(selection: Selection, lost: Shares) -> Verdict:
    """For when no rank stands out."""
    army = lost.whole_army
    count = round(army.fell / lost.games)
    pieces = ngettext("%(count)s piece", "%(count)s pieces", count) % {"count": count}
    to_them, about_them = _COSTS[lost.result]
    sentence = to_them if selection.reader == selection.player else about_them
    detail = ""
    if army.usually_fall is not None:
        text = _("Usual is %(usual)s. No rank stands out so far: a gap below may be luck.")
        detail = text % {"usual": round(army.usually_fall / lost.games)}
    return Verdict(sentence % {"name": selection.name, "pieces": pieces}, detail)
