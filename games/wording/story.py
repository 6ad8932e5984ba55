"""A game's story in words, to "you" where a side is marked `me`."""

from django.utils.translation import gettext_lazy as _

from games.rules import GameRecord, Rank, SideRecord, Strike, StrikeResult
from games.rules.story import Plot, Verdict
from games.wording import Words
from games.wording.labels import RANK_NAMES
from players.counts import whole_percent

_CLOSE_THROUGHOUT = _("It was close all the way.")
_BACK_AND_FORTH = _("It went back and forth, and nobody got far ahead.")
_STILL_EVEN = _("It ended before the pieces favoured either side.")
_NEVER_CLOSE = _("By the pieces left, it was never close.")
_CLOSE = _("By the pieces left, it was close.")
# For each plot: about you, and about someone else.
_VERDICTS = {
    Plot.SNATCHED_FLAG: (
        _("You snatched the flag with a chance of only %(chance)s."),
        _("%(name)s snatched the flag with a chance of only %(chance)s."),
    ),
    Plot.COMEBACK: (
        _("You came back to win from a chance of %(chance)s."),
        _("%(name)s came back to win from a chance of %(chance)s."),
    ),
    Plot.TURNED_AROUND: (
        _("You were down to %(chance)s, and turned it around."),
        _("%(name)s was down to %(chance)s, and turned it around."),
    ),
    Plot.NEVER_BEHIND: (
        _("You took the lead, and were never in trouble."),
        _("%(name)s took the lead, and was never in trouble."),
    ),
    Plot.AHEAD_FROM_THE_START: (
        _("You began with the stronger army, and were never in trouble."),
        _("%(name)s began with the stronger army, and was never in trouble."),
    ),
    Plot.CLOSE_THROUGHOUT: (_CLOSE_THROUGHOUT, _CLOSE_THROUGHOUT),
    Plot.BACK_AND_FORTH: (_BACK_AND_FORTH, _BACK_AND_FORTH),
    Plot.STILL_EVEN: (_STILL_EVEN, _STILL_EVEN),
    Plot.LEAD_DRAWN: (
        _("Your chance reached %(chance)s, but it ended in a draw."),
        _("%(name)s’s chance reached %(chance)s, but it ended in a draw."),
    ),
    Plot.WON_FROM_BEHIND: (_("You won from behind."), _("%(name)s won from behind.")),
    Plot.NEVER_CLOSE: (_NEVER_CLOSE, _NEVER_CLOSE),
    Plot.CLOSE: (_CLOSE, _CLOSE),
    Plot.DRAWN_FROM_BEHIND: (
        _("You saved a draw from behind."),
        _("%(name)s saved a draw from behind."),
    ),
}
_STRIKES = {
    StrikeResult.ATTACKER_WINS: _("%(attacker)s took %(defender)s"),
    StrikeResult.DEFENDER_WINS: _("%(attacker)s struck %(defender)s and fell"),
    StrikeResult.BOTH_FALL: _("%(attacker)s and %(defender)s both fell"),
}
_SPECIAL_STRIKES: dict[tuple[Rank | None, StrikeResult], Words] = {
    (Rank.BOMB, StrikeResult.ATTACKER_WINS): _("%(attacker)s defused %(defender)s"),
    (Rank.BOMB, StrikeResult.DEFENDER_WINS): _("%(attacker)s ran into %(defender)s"),
    (Rank.FLAG, StrikeResult.ATTACKER_WINS): _("%(attacker)s captured %(defender)s"),
}


def chance_text(chance: float) -> str:
    return f"{whole_percent(chance)}%"


def chance_title(side: SideRecord) -> str:
    title = _("Your chance of winning") if side.me else _("%(name)s’s chance of winning")
    return title % {"name": side.name}


def verdict_sentence(record: GameRecord, verdict: Verdict) -> str:
    side = record.sides[verdict.seat]
    about_you, about_another = _VERDICTS[verdict.plot]
    chance = "" if verdict.chance is None else chance_text(verdict.chance)
    return (about_you if side.me else about_another) % {"name": side.name, "chance": chance}


def final_chance_sentence(side: SideRecord, chance: float) -> str:
    if side.me:
        sentence = _("The pieces at the end gave you a chance of %(chance)s.")
    else:
        sentence = _("The pieces at the end gave %(name)s a chance of %(chance)s.")
    return sentence % {"name": side.name, "chance": chance_text(chance)}


def strike_clause(record: GameRecord, strike: Strike) -> str:
    """It follows a colon, so it has no capital of its own."""
    clause = _SPECIAL_STRIKES.get((strike.defender, strike.result), _STRIKES[strike.result])
    return str(clause) % {
        "attacker": _piece_of(record.sides[strike.seat], strike.attacker),
        "defender": _piece_of(record.sides[1 - strike.seat], strike.defender),
    }


def piece_name(rank: Rank | None) -> str:
    return RANK_NAMES[rank].lower() if rank else str(_("hidden piece"))


def _piece_of(side: SideRecord, rank: Rank | None) -> str:
    if rank is None:
        return str(_("a hidden piece"))
    phrase = _("your %(piece)s") if side.me else _("%(name)s’s %(piece)s")
    return phrase % {"name": side.name, "piece": piece_name(rank)}
