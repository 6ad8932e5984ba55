"""What the reader of sheets assumes and asks, in a player's words."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from games.formats import FileFault
from games.wording import Words

SHEET_SENTENCES: dict[StrEnum, Words] = {
    FileFault.NO_LAYOUT: _(
        "The columns do not show both who played and who won. Say what they hold; on the command "
        "line, as in --column B=opponent --column C=winner."
    ),
    FileFault.CROSS_TABLE: _(
        "This is a cross table, which does not say when each game was played or how many there "
        "were. Bring a sheet with a row a game."
    ),
    FileFault.COUNTS: _(
        "This is a sheet of counts (%(columns)s), and not of single games. "
        "Bring a sheet with a row a game."
    ),
    FileFault.COLUMN_TAKEN_FOR: _("The column “%(column)s” is taken for: %(role)s."),
    FileFault.COLUMN_IS_ABOUT: _("The column “%(column)s” is taken to be about “%(player)s”."),
    FileFault.SAME_NAME: _("“%(text)s” is taken to be %(name)s."),
    FileFault.OWNER_IS_THE_WINNER: _(
        "%(name)s wins games and is never the opponent, so that is taken to be you."
    ),
    FileFault.ONLY_TWO_PLAYERS: _(
        "Only winners are named, so every game is taken to be between %(first)s and %(second)s."
    ),
    FileFault.GAMES_TWICE: _(
        "Games stand twice, once from each side, as the column “%(column)s” shows. "
        "Each is counted once."
    ),
    FileFault.POINTS: _(
        "Under “%(column)s”, %(win)s is taken for a win, %(draw)s for a draw and %(loss)s for a "
        "loss."
    ),
    FileFault.TAKEN_FOR_A_DRAW: _("Under “%(column)s”, %(text)s is taken for a draw."),
    FileFault.DRAWS_BESIDE: _("A row that says draw under “%(column)s” is taken for one."),
    FileFault.EMPTY_IS_NO: _("An empty cell under “%(column)s” is taken for no."),
    FileFault.EMPTY_IS_ME: _("An empty cell under “%(column)s” is taken to be you."),
    FileFault.OPEN_QUESTION: _("%(question)s On the command line, say so with %(readings)s."),
    FileFault.ASSUMED_READING: _("%(question)s Taken to be: %(reading)s."),
    FileFault.WHOSE_SCORE: _("You played Blue in a game that says %(text)s. Whose score is first?"),
    FileFault.WHOSE_RESULT: _("Whose result is under “%(column)s”?"),
    FileFault.ZERO_AND_ONE: _("The winner under “%(column)s” is 0 or 1. What does 0 mean?"),
    FileFault.NUMBER_OR_POINTS: _("What do the 1 and 2 under “%(column)s” mean?"),
    FileFault.MAY_BE_TWICE: _(
        "The rows come in pairs with the players swapped. Does each game stand twice, once from "
        "each side?"
    ),
    FileFault.EQUAL_SCORES: _("Row %(number)s has a winner, but equal scores. Is that a draw?"),
    FileFault.SCORES_OR_PLACES: _("The players have nothing but 1 and 2. Who won?"),
    FileFault.EMPTY_EVENT: _("Row %(number)s leaves its tournament or round empty. Which is it?"),
}

READING_NAMES = {
    "own-score-first": _("My own score comes first"),
    "red-score-first": _("Red’s score comes first, as in chess"),
    "first-players-result": _("That of the first player in the row"),
    "my-result": _("My own"),
    "zero-is-first": _("The first player won, and 1 is the second"),
    "zero-is-second": _("The second player won, and 1 is the first"),
    "zero-is-draw": _("A draw, and 1 is the first player"),
    "number-of-winner": _("Which player won"),
    "two-points-a-win": _("The first player’s points: 2 for a win and 1 for a draw"),
    "each-game-twice": _("Yes, count each pair once"),
    "each-row-a-game": _("No, each row is a game"),
    "winner-stands": _("No, the winner won"),
    "equal-is-draw": _("Yes, equal scores are a draw"),
    "higher-wins": _("Whoever has 2: they are points"),
    "first-wins": _("Whoever has 1: they are places"),
    "empty-is-as-above": _("The same as in the row above"),
    "empty-is-none": _("It has none"),
}
