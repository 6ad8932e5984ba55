from typing import Any

from games.models import Game
from players.models import Player
from stratego_stats.dashboards.figures.tally import current_streak, tally
from stratego_stats.dashboards.reading import read_history


def effects_of(game: Game, me: Player) -> dict[str, Any]:
    """Where the game left the reader or, if they did not play in it, its winner."""
    sides = sorted(game.sides.all(), key=lambda side: side.result != "win")
    players = {side.player_id: side.player for side in sides}
    player = players.get(me.pk) or next(iter(players.values()))
    plays = read_history(me.log).plays_of(player.pk)
    position = next((n for n, play in enumerate(plays, 1) if play.game == game.pk), 0)
    if not position:  # deleted at this very moment
        return {}
    plays = plays[:position]
    play = plays[-1]
    return {
        "player": player,
        "log": me.log,
        "is_me": player == me,
        "opponent": players.get(play.opponent or 0),
        "overall": tally(plays),
        "against": tally(other for other in plays if other.opponent == play.opponent),
        "streak": current_streak(plays),
        "change": play.rating_change,
        "rating": play.rating and play.rating + (play.rating_change or 0),
    }
