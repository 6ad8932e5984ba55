"""What a game brought to each of its players."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.models import Game
from players.faces import Face
from players.models import Player
from stratego_stats.dashboards.figures.milestones.catalogue import collect
from stratego_stats.dashboards.figures.milestones.rules import Trophy
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.ruleset_ratings import LiveRatings
from stratego_stats.dashboards.figures.tally import current_streak, tally
from stratego_stats.dashboards.panels.milestones import Medal, medal, trophy_medal
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.running_score import RunningScore, tally_after
from stratego_stats.dashboards.trophies import Trophies


@dataclass(frozen=True)
class Effect:
    player: Player
    medals: list[Medal]
    wins: int
    games: int
    wins_in_a_row: int
    rating: int | None  # after the game
    rating_change: int
    ruleset: str
    ruleset_rating: int | None  # after the game, where its ruleset has a rating of its own

    @property
    def rating_step(self) -> int:
        return abs(self.rating_change)


def effects_of(game: Game, me: Player) -> dict[str, Any]:
    history = read_history(me.log)
    sides = sorted(game.sides.all(), key=lambda side: side.result != "win")
    players = {side.player_id: side.player for side in sides}
    by_ruleset = LiveRatings(history)
    effects = []
    for player in players.values():
        plays = _up_to(game, history.plays_of(player.pk))
        if not plays:  # deleted or edited at this very moment
            return {}
        opponent = players.get(plays[-1].opponent or 0)
        trophies = Trophies(me).of(player) if game.event else []
        medals = _medals(plays, trophies, opponent)
        effects.append(_effect(player, plays, medals, by_ruleset))
    if game.win_condition:
        return {"effects": effects}
    # The reader stands on the left or, if they did not play, the winner.
    first, second = sorted(sides, key=lambda side: side.player != me)
    score = RunningScore(
        first=Face.of(first.player),
        second=Face.of(second.player),
        tally=tally_after(game, history, first.player_id, second.player_id),
        result=first.result,
    )
    return {"effects": effects, "score": score}


def _up_to(game: Game, plays: Sequence[Play]) -> Sequence[Play]:
    """With the game as the last, or none if it is not among them."""
    for count in range(len(plays), 0, -1):
        if plays[count - 1].game == game.pk:
            return plays[:count]
    return []


def _medals(
    plays: Sequence[Play], trophies: Sequence[Trophy], opponent: Player | None
) -> list[Medal]:
    """Those that the last of these games brought."""
    return [
        trophy_medal(milestone, earned_in)
        if isinstance(earned_in, Trophy)
        else medal(milestone, opponent.name if opponent else "")
        for milestone, earned_in in collect(plays, trophies).earned
        if earned_in.game == plays[-1].game
    ]


def _effect(
    player: Player, plays: Sequence[Play], medals: list[Medal], by_ruleset: LiveRatings
) -> Effect:
    play = plays[-1]
    change = play.rating_change or 0
    return Effect(
        player=player,
        medals=medals,
        wins=tally(plays).wins,
        games=len(plays),
        wins_in_a_row=current_streak(plays).length if play.result == "win" else 0,
        rating=None if play.rating is None else play.rating + change,
        rating_change=change,
        ruleset=play.ruleset,
        ruleset_rating=by_ruleset.after(play),
    )
