"""Two games that a merge or a correction has made alike, after each was entered by someone else."""

from games import services
from games.changes import games_in
from games.models import Change, Game
from players.models import User
from players.writing import writing
from stratego_stats.friends.look_alikes import Candidates, games_around, outlines
from stratego_stats.friends.models import Twins


def notice_twins(change: Change) -> None:
    """Ask about the games that the change has moved, and drop the earlier questions on them."""
    outdated = Twins.objects.about(change.games or [])
    found = _twins_in(change) if change.log.channels_in.exists() else []
    if found or outdated.exists():
        with writing(change.log):
            outdated.delete()
            Twins.objects.bulk_create(found, ignore_conflicts=True)


def _twins_in(change: Change) -> list[Twins]:
    games = outlines(Game.objects.counted().filter(pk__in=change.games or []))
    dated = [game for game in games if game.date]
    near = games_around(change.log, [game.date for game in dated])
    authors = {game.author for game in dated}
    if len(authors) == 1:
        near = near.exclude(entered_by=authors.pop())
    if not (others := outlines(near)):
        return []
    # Games that moved together were told apart before.
    moved = games_in(change.log.changes.filter(version=change.version, has_moved=True))
    candidates = Candidates(other for other in others if other.key not in moved)
    return [
        Twins(one_id=min(game.key, other.key), other_id=max(game.key, other.key))
        for game in dated
        for other in candidates.like(game.date, game.players)
        if other.author != game.author
    ]


def spare(twins: Twins) -> Game:
    """The one that fewer logs have. Every log that holds both comes to the same answer."""
    return min(
        twins.one,
        twins.other,
        key=lambda game: (Game.objects.filter(common_key=game.common_key).count(), game.common_key),
    )


def keep_one(*, twins: Twins, by: User) -> Game:
    """Put the spare one in the bin, and return it."""
    with writing(twins.one.log):
        game = spare(twins)
        services.delete_game(game=game, by=by)
        twins.delete()
    return game


def keep_both(*, twins: Twins) -> None:
    with writing(twins.one.log):
        twins.delete()
