"""Why a game is left out of a figure. It never counts as zero. Fill each with a `Count`."""

from django.utils.translation import ngettext_lazy

DATE = ngettext_lazy("%s game without a date is left out.", "%s games without a date are left out.")
COLOUR = ngettext_lazy(
    "%s game without colours is left out.", "%s games without colours are left out."
)
ENDING = ngettext_lazy(
    "%s game without a recorded ending is left out.",
    "%s games without a recorded ending are left out.",
)
PLACE = ngettext_lazy(
    "%s game without a place is left out.", "%s games without a place are left out."
)
EVENT = ngettext_lazy(
    "%s game outside a tournament is left out.", "%s games outside a tournament are left out."
)
ROUND = ngettext_lazy(
    "%s game without a round is left out.", "%s games without a round are left out."
)
LENGTH = ngettext_lazy(
    "%s game without a recorded length is left out.",
    "%s games without a recorded length are left out.",
)
PIECES = ngettext_lazy(
    "%s game without recorded pieces is left out.", "%s games without recorded pieces are left out."
)
ARMY = ngettext_lazy(
    "%s game without recorded pieces, or whose army lacks them, is left out.",
    "%s games without recorded pieces, or whose army lacks them, are left out.",
)
NO_ARMIES = ngettext_lazy(
    "%s game with cards or of another edition is left out.",
    "%s games with cards or of another edition are left out.",
)
BOMBS = ngettext_lazy(
    "%s game without recorded pieces, or with one-time or movable bombs, is left out.",
    "%s games without recorded pieces, or with one-time or movable bombs, are left out.",
)
RATING = ngettext_lazy(
    "%s game with cards or of another edition is left out, as it is not rated.",
    "%s games with cards or of another edition are left out, as they are not rated.",
)
STRIKES = ngettext_lazy(
    "%s game that was not tracked is left out.", "%s games that were not tracked are left out."
)
SETUP = ngettext_lazy(
    "%s game in which this is not known of the set-up is left out.",
    "%s games in which this is not known of the set-up are left out.",
)
NO_CHANCE = ngettext_lazy(
    "%s game under rules for which the chance of winning is unknown is left out.",
    "%s games under rules for which the chance of winning is unknown are left out.",
)
NOT_BEHIND = ngettext_lazy(
    "%s game with no big setback is left out.",
    "%s games with no big setback are left out.",
)
NOT_AHEAD = ngettext_lazy(
    "%s game without a clear lead is left out.", "%s games without a clear lead are left out."
)
NO_COMEBACK = ngettext_lazy(
    "%s game that was no comeback, or was won by forfeit, is left out.",
    "%s games that were no comeback, or were won by forfeit, are left out.",
)
OTHER_RULES = ngettext_lazy(
    "%s game with other rules, or a forfeit, is left out.",
    "%s games with other rules, or forfeits, are left out.",
)
PARTY = ngettext_lazy(
    "%s card game of three or more is left out.", "%s card games of three or more are left out."
)
