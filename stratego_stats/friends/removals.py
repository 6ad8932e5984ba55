"""A game that one log has deleted, while others have a copy. They are asked, and decide."""

from games import services
from games.models import Change, Game
from players.models import Log, User
from players.writing import writing
from stratego_stats.friends.answers import about_to_bin, remember
from stratego_stats.friends.models import Answer, Effect, Removal


def tell_of_removal(change: Change) -> None:
    deleted = Game.objects.filter(pk__in=change.games or []).exclude(deleted_at=None)
    copies = Game.objects.counted().filter(
        common_key__in=deleted.values("common_key"), log__channels_in__source=change.log_id
    )
    for copy in copies.select_related("log"):
        if _has_a_say(change.log, copy):
            with writing(copy.log):
                Removal.objects.update_or_create(game=copy, defaults={"source": change.log})


def _has_a_say(source: Log, copy: Game) -> bool:
    """A member who tidies their own log does not put a question to their club's admins."""
    if source.is_club:
        return True
    if copy.log.is_club:
        return copy.entered_by_id == source.owner_id
    return copy.sides.filter(player__user=source.owner_id).exists()


def remove_too(*, removal: Removal, by: User) -> Answer:
    game = removal.game
    with writing(game.log):
        binned = about_to_bin(game)
        services.delete_game(game=game, by=by)
        return remember(Answer.Kind.REMOVED, by, game.log, game.record(), [binned])


def keep(*, removal: Removal, by: User) -> Answer:
    game = removal.game
    with writing(game.log):
        Removal.objects.filter(pk=removal.pk).update(is_kept=True)
        kept = Effect(deed=Effect.Deed.KEPT, own=game)
        return remember(Answer.Kind.KEPT, by, game.log, game.record(), [kept])
