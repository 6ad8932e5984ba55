"""Every milestone, from the commonest to the rarest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.rulesets import gettext_noop
from stratego_stats.dashboards.figures.milestones import feats, rules
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.rows import order_of_play


@dataclass(frozen=True)
class Milestone:
    key: str  # also the name of its picture in static/dashboards/medals
    name: str
    line: str  # how to earn it
    rule: rules.Rule
    name_against: str = ""  # if it is earned against each person, or in each tournament


MILESTONES = (
    Milestone(
        "first_game",
        gettext_noop("Reporting for duty"),
        gettext_noop("Play a first game."),
        rules.games_played(1),
    ),
    Milestone(
        "first_win",
        gettext_noop("First victory"),
        gettext_noop("Win a game."),
        rules.first_win,
    ),
    Milestone(
        "first_flag",
        gettext_noop("First flag"),
        gettext_noop("Win by capturing the flag."),
        rules.a_win(feats.captured_the_flag),
    ),
    Milestone(
        "beaten",
        gettext_noop("A new conquest"),
        gettext_noop("Beat someone for the first time."),
        rules.against_each(rules.beats_them),
        name_against=gettext_noop("First win against %(name)s"),
    ),
    Milestone(
        "marshal_captured",
        gettext_noop("The crown falls"),
        gettext_noop("Capture the other side’s marshal."),
        rules.a_game_with_pieces(feats.captured_the_marshal),
    ),
    Milestone(
        "three_in_a_day",
        gettext_noop("From dawn to dusk"),
        gettext_noop("Play three games in one day."),
        rules.games_in_a_day(3),
    ),
    Milestone(
        "both_colours",
        gettext_noop("Red and blue"),
        gettext_noop("Win once with red and once with blue."),
        rules.a_win_with_each_colour,
    ),
    Milestone(
        "ten_games",
        gettext_noop("Earning your stripes"),
        gettext_noop("Play ten games."),
        rules.games_played(10),
    ),
    Milestone(
        "hundred_pieces",
        gettext_noop("A box full"),
        gettext_noop("Capture a hundred pieces, in all your games together."),
        rules.pieces_in_total(100, feats.pieces_captured),
    ),
    Milestone(
        "streak",
        gettext_noop("On fire"),
        gettext_noop("Win three games in a row."),
        rules.wins_in_a_row(3),
    ),
    Milestone(
        "draw",
        gettext_noop("A truce"),
        gettext_noop("Play a game that ends in a draw."),
        rules.a_game(feats.is_drawn),
    ),
    Milestone(
        "no_move",
        gettext_noop("No way out"),
        gettext_noop("Win because the other side cannot move."),
        rules.a_win(feats.left_no_move),
    ),
    Milestone(
        "no_marshal",
        gettext_noop("Who needs a marshal?"),
        gettext_noop("Win without your marshal."),
        rules.a_win_with_pieces(feats.had_no_marshal),
    ),
    Milestone(
        "lead",
        gettext_noop("Into the lead"),
        gettext_noop("Get more wins than someone who was ahead of you."),
        rules.against_each(rules.takes_the_lead),
        name_against=gettext_noop("Overtaking %(name)s"),
    ),
    Milestone(
        "revenge",
        gettext_noop("Never give up"),
        gettext_noop("Beat someone who has just beaten you three times in a row."),
        rules.a_win_after_losing(3),
    ),
    Milestone(
        "outnumbered",
        gettext_noop("Small but mighty"),
        gettext_noop("Start with fewer pieces than the other side, and win."),
        rules.a_win_with_pieces(feats.began_with_fewer_pieces),
    ),
    Milestone(
        "few_losses",
        gettext_noop("Hardly a scratch"),
        gettext_noop("Win, and lose no more than a quarter of your pieces."),
        rules.a_win_with_pieces(feats.lost_a_quarter_at_most),
    ),
    Milestone(
        "scout_flag",
        gettext_noop("Lucky horseshoe"),
        gettext_noop("Capture the flag with a scout, in a tracked game."),
        rules.a_tracked_game(feats.scout_took_the_flag),
    ),
    Milestone(
        "spy",
        gettext_noop("Master spy"),
        gettext_noop("Take the marshal with your spy, in a tracked game."),
        rules.a_tracked_game(feats.spy_took_the_marshal),
    ),
    Milestone(
        "every_bomb",
        gettext_noop("Bomb squad"),
        gettext_noop("Defuse every bomb of the other side in one game."),
        rules.a_game_with_pieces(feats.defused_every_bomb),
    ),
    Milestone(
        "last_miner",
        gettext_noop("The last miner"),
        gettext_noop("Capture the flag with your very last miner, in a tracked game."),
        rules.a_tracked_game(feats.last_miner_took_the_flag),
    ),
    Milestone(
        "hundred_games",
        gettext_noop("The hundredth game"),
        gettext_noop("Play a hundred games."),
        rules.games_played(100),
    ),
    Milestone(
        "champion",
        gettext_noop("Champion"),
        gettext_noop("Win a tournament of your club or family."),
        rules.each_tournament_won,
        name_against=gettext_noop("Winner of %(name)s"),
    ),
)


class Earned(NamedTuple):
    milestone: Milestone
    play: Play | rules.Trophy


class UnderWay(NamedTuple):
    milestone: Milestone
    progress: rules.Progress


class Collection(NamedTuple):
    earned: list[Earned]  # the newest first, and those of one game in the order of the catalogue
    under_way: list[UnderWay]  # in the order of the catalogue


def collect(plays: Sequence[Play], trophies: Sequence[rules.Trophy] = ()) -> Collection:
    """From all of one player's games, in order of play."""
    career = rules.Career(plays, trophies)
    earned = []
    under_way = []
    for milestone in MILESTONES:
        found = milestone.rule(career)
        earned += [Earned(milestone, play) for play in found.earned_in]
        under_way += [UnderWay(milestone, progress) for progress in found.under_way]
    earned.sort(key=lambda one: order_of_play(one.play), reverse=True)
    return Collection(earned, under_way)
