"""Set-ups for Insights, as one user knows them. Nothing here may go to anyone else."""

from dataclasses import replace

from django.db.models import Q

from games.models import Game, GameQuerySet, Side
from games.setups.noted import known_setups
from players.models import Player, User
from stratego_stats.dashboards.selection import Selection


def with_known_setups(selection: Selection, user: User, games: GameQuerySet) -> Selection:
    """The plays are copied, since all who can open the log share the originals."""
    known = known_setups(user, games)
    plays = [
        replace(play, setup=known[play.game][play.seat]) if play.game in known else play
        for play in selection.plays
    ]
    return replace(selection, plays=plays)


def knows_a_setup(user: User, player: Player) -> bool:
    """Whether the user has any of that player's, in the player's log. It takes one query."""
    # The user may have typed it in another log, where the same person is another player.
    is_theirs = Q(player__user=player.user_id) if player.user_id else Q(player__key=player.key)
    typed = Side.objects.filter(
        is_theirs,
        Q(seat=0, game__noted_setups__first__gt="") | Q(seat=1, game__noted_setups__second__gt=""),
        game__noted_setups__noted_by=user,
    )
    games = Game.objects.counted().filter(log=player.log_id, sides__player=player)
    return games.filter(~Q(setup=b"") | Q(common_key__in=typed.values("game__common_key"))).exists()
