from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from games.rules import RULESETS, Colour, Ending, GameRecord, HouseRule, Rank, Result, WinCondition

RANK_NAMES = {
    Rank.MARSHAL: pgettext_lazy("rank", "Marshal"),
    Rank.GENERAL: pgettext_lazy("rank", "General"),
    Rank.COLONEL: pgettext_lazy("rank", "Colonel"),
    Rank.MAJOR: pgettext_lazy("rank", "Major"),
    Rank.CAPTAIN: pgettext_lazy("rank", "Captain"),
    Rank.LIEUTENANT: pgettext_lazy("rank", "Lieutenant"),
    Rank.SERGEANT: pgettext_lazy("rank", "Sergeant"),
    Rank.MINER: pgettext_lazy("rank", "Miner"),
    Rank.SCOUT: pgettext_lazy("rank", "Scout"),
    Rank.SPY: pgettext_lazy("rank", "Spy"),
    Rank.BOMB: pgettext_lazy("rank", "Bomb"),
    Rank.FLAG: pgettext_lazy("rank", "Flag"),
}

_RANK_COUNTS = {
    Rank.MARSHAL: ngettext_lazy("%d marshal", "%d marshals"),
    Rank.GENERAL: ngettext_lazy("%d general", "%d generals"),
    Rank.COLONEL: ngettext_lazy("%d colonel", "%d colonels"),
    Rank.MAJOR: ngettext_lazy("%d major", "%d majors"),
    Rank.CAPTAIN: ngettext_lazy("%d captain", "%d captains"),
    Rank.LIEUTENANT: ngettext_lazy("%d lieutenant", "%d lieutenants"),
    Rank.SERGEANT: ngettext_lazy("%d sergeant", "%d sergeants"),
    Rank.MINER: ngettext_lazy("%d miner", "%d miners"),
    Rank.SCOUT: ngettext_lazy("%d scout", "%d scouts"),
    Rank.SPY: ngettext_lazy("%d spy", "%d spies"),
    Rank.BOMB: ngettext_lazy("%d bomb", "%d bombs"),
    Rank.FLAG: ngettext_lazy("%d flag", "%d flags"),
}

PIECE_LETTERS = {
    "S": pgettext_lazy("letter on the spy", "S"),
    "B": pgettext_lazy("letter on a bomb", "B"),
    "F": pgettext_lazy("letter on the flag", "F"),
}

RULESET_NAMES = {key: _(ruleset.name) for key, ruleset in RULESETS.items()}

HOUSE_RULE_NAMES = {
    HouseRule.AGGRESSOR_ADVANTAGE: _("Aggressor advantage"),
    HouseRule.SILENT_DEFENSE: _("Silent defense"),
    HouseRule.RESCUE: _("Rescue"),
    HouseRule.ONE_TIME_BOMBS: _("One-time bombs"),
    HouseRule.MOVABLE_BOMBS: _("Movable bombs"),
    HouseRule.NO_SCOUT_STRIKE: _("No scout strike"),
    HouseRule.MULTI_DECK: _("A deck each"),
    HouseRule.NO_MEMORY: _("No memory needed"),
    HouseRule.PRIVATE_ATTACKS: _("Private attacks"),
}

HOUSE_RULE_MEANINGS = {
    HouseRule.AGGRESSOR_ADVANTAGE: _("Between equal ranks, the striker wins."),
    HouseRule.SILENT_DEFENSE: _("The defender only says who won."),
    HouseRule.RESCUE: _(
        "On the far row, any piece but a scout brings one back: no bomb, and twice at most."
    ),
    HouseRule.ONE_TIME_BOMBS: _("A bomb goes with its victim."),
    HouseRule.MOVABLE_BOMBS: _("Bombs move and strike."),
    HouseRule.NO_SCOUT_STRIKE: _("A scout may not run and strike in one move."),
    HouseRule.MULTI_DECK: _("Every player draws from a deck of their own."),
    HouseRule.NO_MEMORY: _("A card that was revealed stays face up."),
    HouseRule.PRIVATE_ATTACKS: _("Only the two players in an attack see its cards."),
}

WIN_CONDITION_NAMES = {
    WinCondition.FIRST_FLAG: _("First flag"),
    WinCondition.LAST_STANDING: _("Last one standing"),
    WinCondition.LAST_STANDING_SPOILS: _("Last one standing, with spoils"),
    WinCondition.MOST_FLAGS: _("Most flags"),
}

ENDING_NAMES = {
    Ending.FLAG: _("Flag captured"),
    Ending.IMMOBILIZATION: _("No move left"),
    Ending.RESIGNATION: _("Resignation"),
    Ending.TIME: _("Out of time"),
    Ending.FORFEIT: _("Forfeit"),
    Ending.BOTH_IMMOBILE: _("Neither could move"),
    Ending.AGREED_DRAW: _("Draw agreed"),
    Ending.MOVE_LIMIT: _("Move or time limit"),
    Ending.UNKNOWN: _("Not recorded"),
}

COLOUR_NAMES = {Colour.RED: _("Red"), Colour.BLUE: _("Blue")}

RESULT_NAMES = {
    Result.WIN: pgettext_lazy("result", "Win"),
    Result.DRAW: pgettext_lazy("result", "Draw"),
    Result.LOSS: pgettext_lazy("result", "Loss"),
}

RESULT_LETTERS = {
    Result.WIN: pgettext_lazy("letter for a win", "W"),
    Result.DRAW: pgettext_lazy("letter for a draw", "D"),
    Result.LOSS: pgettext_lazy("letter for a loss", "L"),
}


def pieces(count: int, rank: Rank) -> str:
    """Such as "6 bombs"."""
    return _RANK_COUNTS[rank] % count


def ruleset_title(record: GameRecord) -> str:
    """What was played: the ruleset, or another edition by its name."""
    return record.edition or str(RULESET_NAMES[record.ruleset])


def occasion(record: GameRecord) -> str:
    """Such as "Spring Open, round 3". Empty for a game outside a tournament."""
    if not record.event or record.round is None:
        return record.event
    return _("%(event)s, round %(round)d") % {"event": record.event, "round": record.round}
