"""The habits that are looked for.

To add one, add it to HABITS and to docs/statistics.md, and run `python -m fitting.habits`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.rules import Ending, HouseRule, Rank, Result
from games.wording import Words
from stratego_stats.dashboards.insights.findings.facts import Facts

_HIGH = (Rank.MARSHAL, Rank.GENERAL, Rank.COLONEL, Rank.MAJOR)


@dataclass(frozen=True)
class Scope:
    """The games in which a habit is counted."""

    includes: Callable[[Facts], bool]
    words: Words


GAMES = Scope(lambda game: True, _("%(count)s of %(total)s games"))
LOSSES = Scope(lambda game: game.result == Result.LOSS, _("%(count)s of %(total)s losses"))
LOST_FLAGS = Scope(
    lambda game: game.result == Result.LOSS and game.ending == Ending.FLAG,
    _("%(count)s of %(total)s losses by the flag"),
)
TRACKED = Scope(lambda game: bool(game.strikes), _("%(count)s of %(total)s tracked games"))


@dataclass(frozen=True, kw_only=True)
class Habit:
    key: str
    piece: Rank
    scope: Scope
    test: Callable[[Facts], bool | None]  # None where the army lacks the pieces for it
    title: Words
    of_you: Words
    of_another: Words
    advice: Words  # without "you", since it also stands on another player's page
    is_good: bool = False
    voided_by: HouseRule | None = None

    @property
    def subject(self) -> tuple[Rank, bool]:
        """Two habits with one subject mostly tell the same story."""
        return self.piece, self.is_good

    def shows_in(self, game: Facts) -> bool | None:
        """None for a game that does not count."""
        return self.test(game) if self.scope.includes(game) else None


def _officers_ahead(game: Facts) -> int:
    return game.took(Rank.COLONEL, Rank.MAJOR) - game.lost(Rank.COLONEL, Rank.MAJOR)


def _cleared_half_the_bombs(game: Facts) -> bool | None:
    bombs = game.army[Rank.BOMB]
    return 2 * game.took(Rank.BOMB) >= bombs if bombs > 1 else None


_ALL = (
    Habit(
        key="miners_gone",
        piece=Rank.MINER,
        scope=LOSSES,
        test=lambda game: game.lost(Rank.MINER) == game.army[Rank.MINER],
        title=_("Out of miners"),
        of_you=_("Your miners are all gone in %(games)s; usual is %(usual)s."),
        of_another=_("%(name)s’s miners are all gone in %(games)s; usual is %(usual)s."),
        advice=_(
            "Keep a miner or two on the back rows until the end. Without one, a flag behind bombs "
            "is out of reach."
        ),
    ),
    Habit(
        key="scouts_gone",
        piece=Rank.SCOUT,
        scope=GAMES,
        test=lambda game: game.lost(Rank.SCOUT) == game.army[Rank.SCOUT],
        title=_("Out of scouts"),
        of_you=_("Your scouts are all gone in %(games)s; usual is %(usual)s."),
        of_another=_("%(name)s’s scouts are all gone in %(games)s; usual is %(usual)s."),
        advice=_(
            "Save a scout or two. On an emptier board they can test a piece, or take the flag, "
            "from afar."
        ),
        voided_by=HouseRule.NO_SCOUT_STRIKE,
    ),
    Habit(
        key="spy_wasted",
        piece=Rank.SPY,
        scope=GAMES,
        test=lambda game: game.lost(Rank.SPY) > game.took(Rank.MARSHAL),
        title=_("The spy falls for nothing"),
        of_you=_("You lose your spy and never get their marshal in %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s loses the spy and never gets the other marshal in %(games)s; usual is "
            "%(usual)s."
        ),
        advice=_(
            "Keep the spy just behind the general, and out of open lanes, until the other marshal "
            "shows itself."
        ),
    ),
    Habit(
        key="marshal_lost",
        piece=Rank.MARSHAL,
        scope=GAMES,
        test=lambda game: game.lost(Rank.MARSHAL) > game.took(Rank.MARSHAL),
        title=_("The marshal falls alone"),
        of_you=_("Your marshal falls while theirs survives in %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s’s marshal falls while the other survives in %(games)s; usual is %(usual)s."
        ),
        advice=_(
            "Only a bomb or the spy can do that. Strike with the marshal at pieces that have "
            "moved, and keep a guard beside it."
        ),
    ),
    Habit(
        key="officers_lost",
        piece=Rank.COLONEL,
        scope=GAMES,
        test=lambda game: _officers_ahead(game) <= -2 if Rank.COLONEL in game.army else None,
        title=_("Colonels and majors go cheaply"),
        of_you=_(
            "You end two or more colonels and majors behind in %(games)s; usual is %(usual)s."
        ),
        of_another=_(
            "%(name)s ends two or more colonels and majors behind in %(games)s; usual is %(usual)s."
        ),
        advice=_(
            "Find the other marshal and general with small pieces first, and then attack on the "
            "other side."
        ),
    ),
    Habit(
        key="open_flag",
        piece=Rank.FLAG,
        scope=LOST_FLAGS,
        test=lambda game: not game.lost(Rank.BOMB),
        title=_("An open flag"),
        of_you=_(
            "Your flag is taken without one bomb being cleared in %(games)s; usual is %(usual)s."
        ),
        of_another=_(
            "%(name)s’s flag is taken without one bomb being cleared in %(games)s; usual is "
            "%(usual)s."
        ),
        advice=_("Put bombs next to the flag, or leave a strong piece at home to guard it."),
    ),
    Habit(
        key="marshal_taken",
        piece=Rank.MARSHAL,
        scope=GAMES,
        test=lambda game: game.took(Rank.MARSHAL) > game.lost(Rank.MARSHAL),
        title=_("Marshal hunter"),
        of_you=_("You get their marshal and keep your own in %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s gets the other marshal without giving one up in %(games)s; usual is "
            "%(usual)s."
        ),
        advice=_("Once it is gone, trade equal pieces: each trade makes the lead count for more."),
        is_good=True,
    ),
    Habit(
        key="officers_taken",
        piece=Rank.COLONEL,
        scope=GAMES,
        test=lambda game: _officers_ahead(game) >= 2 if Rank.COLONEL in game.army else None,
        title=_("Good trades"),
        of_you=_("You end two or more colonels and majors ahead in %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s ends two or more colonels and majors ahead in %(games)s; usual is %(usual)s."
        ),
        advice=_(
            "With that lead, trade marshals and generals, so that the colonels rule the board."
        ),
        is_good=True,
    ),
    Habit(
        key="miners_taken",
        piece=Rank.MINER,
        scope=GAMES,
        test=lambda game: game.took(Rank.MINER) == game.army[Rank.MINER],
        title=_("Miner hunter"),
        of_you=_("You take all their miners in %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s takes all the other side’s miners in %(games)s; usual is %(usual)s."
        ),
        advice=_("Make the most of it: a flag that is walled in by bombs can then never be taken."),
        is_good=True,
    ),
    Habit(
        key="bombs_cleared",
        piece=Rank.BOMB,
        scope=GAMES,
        test=_cleared_half_the_bombs,
        title=_("Bomb clearer"),
        of_you=_("You clear at least half of their bombs in %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s clears at least half of the other side’s bombs in %(games)s; usual is "
            "%(usual)s."
        ),
        advice=_(
            "Send a stronger piece along with each miner, since a sergeant often waits behind a "
            "bomb."
        ),
        is_good=True,
    ),
    Habit(
        key="marshal_to_spy",
        piece=Rank.MARSHAL,
        scope=TRACKED,
        test=lambda game: game.was_struck(Rank.SPY, Rank.MARSHAL),
        title=_("Caught by the spy"),
        of_you=_("Their spy takes your marshal in %(games)s; usual is %(usual)s."),
        of_another=_("The spy takes %(name)s’s marshal in %(games)s; usual is %(usual)s."),
        advice=_(
            "Once the marshal is known, never stop it next to an unknown piece. An easy catch is "
            "often bait."
        ),
    ),
    Habit(
        key="high_on_bombs",
        piece=Rank.BOMB,
        scope=TRACKED,
        test=lambda game: any(game.struck(rank, Rank.BOMB) for rank in _HIGH),
        title=_("High pieces on bombs"),
        of_you=_("You lose a major or higher on a bomb in %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s loses a major or higher on a bomb in %(games)s; usual is %(usual)s."
        ),
        advice=_("Let a scout or a miner try a piece that has never moved."),
        voided_by=HouseRule.SILENT_DEFENSE,
    ),
    Habit(
        key="spy_early",
        piece=Rank.SPY,
        scope=TRACKED,
        test=lambda game: game.lost_early(Rank.SPY),
        title=_("The spy falls early"),
        of_you=_("You lose your spy in the first strikes of %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s loses the spy in the first strikes of %(games)s; usual is %(usual)s."
        ),
        advice=_("Set the spy up behind a lake, where no scout can run at it."),
    ),
    Habit(
        key="general_early",
        piece=Rank.GENERAL,
        scope=TRACKED,
        test=lambda game: game.lost_early(Rank.GENERAL),
        title=_("The general falls early"),
        of_you=_("You lose your general in the first strikes of %(games)s; usual is %(usual)s."),
        of_another=_(
            "%(name)s loses the general in the first strikes of %(games)s; usual is %(usual)s."
        ),
        advice=_(
            "Open with smaller pieces, and bring the general out once the other marshal has been "
            "seen."
        ),
    ),
    Habit(
        key="spy_strikes",
        piece=Rank.SPY,
        scope=TRACKED,
        test=lambda game: game.struck(Rank.SPY, Rank.MARSHAL),
        title=_("A deadly spy"),
        of_you=_("Your spy takes their marshal in %(games)s; usual is %(usual)s."),
        of_another=_("%(name)s’s spy takes the marshal in %(games)s; usual is %(usual)s."),
        advice=_(
            "Regular opponents will learn where it waits, so give it a new place now and then."
        ),
        is_good=True,
    ),
)
HABITS = {habit.key: habit for habit in _ALL}
