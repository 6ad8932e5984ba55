from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Game, Side
from players.faces import Faces
from players.models import Player

_RECENT_GAMES = 40


def known_players(me: Player) -> QuerySet[Player]:
    """Those with a game in the log or an account, and so not a typo that has been corrected."""
    plays = Side.objects.filter(player=OuterRef("pk"), game__deleted_at=None, game__is_staged=False)
    return me.log.players.filter(Exists(plays) | Q(user__isnull=False)).order_by("key")


def known_names(me: Player) -> QuerySet[Player, str]:
    return known_players(me).filter(is_archived=False).values_list("name", flat=True)


def recent_opponents(me: Player, limit: int = 6) -> list[str]:
    recent = Game.objects.counted().filter(log=me.log).newest_first()[:_RECENT_GAMES]
    sides = (
        Side.objects.filter(game__in=recent)
        .exclude(player=me)
        .exclude(player__is_archived=True)
        .order_by("-game_id")
    )
    linked = me.log.players.filter(user__isnull=False, is_archived=False).exclude(pk=me.pk)
    names = [
        *sides.values_list("player__name", flat=True),
        *linked.values_list("name", flat=True)[:limit],
    ]
    return list(dict.fromkeys(names))[:limit]


def faces_in(games: Iterable[Game]) -> Faces:
    """Without a query, for games of one log that have their sides loaded."""
    return Faces(side.player for game in games for side in game.sides.all())
