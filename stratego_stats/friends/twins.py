"""Two games that a merge or a correction has made alike, after each was entered by someone else."""

from games import services
from games.changes import deliver_after_commit, games_in
from games.models import Change, Game
from games.photos import move_photos
from games.setups.handing_over import hand_to_twin
from players.access import player_in
from players.models import User
from players.writing import writing
from stratego_stats.friends.answers import about_to_bin, about_to_change, remember
from stratego_stats.friends.combining import combinations
from stratego_stats.friends.copying import is_possible
from stratego_stats.friends.look_alikes import games_around, outlines
from stratego_stats.friends.models import Answer, Effect, Twins
from stratego_stats.friends.pairing import pair_up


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
        near = near.exclude(entered_by=next(iter(authors)))
    if not (others := outlines(near)):
        return []
    # Games that moved together were told apart before.
    moved = games_in(change.log.changes.filter(version=change.version, has_moved=True))
    stayed = [other for other in others if other.key not in moved]
    return [
        Twins(one_id=min(game.key, other.key), other_id=max(game.key, other.key))
        for author in authors
        for game, other in pair_up(
            (game for game in dated if game.author == author),
            (other for other in stayed if other.author != author),
        )
    ]


def kept_and_spare(twins: Twins) -> tuple[Game, Game]:
    """The spare is the one that fewer logs have. Every log that holds both comes to the same."""
    spare, kept = sorted(
        (twins.one, twins.other),
        key=lambda game: (Game.objects.filter(common_key=game.common_key).count(), game.common_key),
    )
    return kept, spare


def keep_one(*, twins: Twins, by: User) -> Answer:
    """One takes over the other's details, and the other goes to the bin.

    The question stays, and is open again if that game is restored.
    """
    log = twins.one.log
    me = player_in(by, log)
    with writing(log):
        kept, spare = kept_and_spare(Twins.objects.open().get(pk=twins.pk))
        before = kept.record()
        binned = about_to_bin(spare)
        binned.details["photos"] = move_photos(photos=spare.photos.all(), to=kept)
        binned.details["setups"] = hand_to_twin(spare, kept)
        effects = [binned]
        services.delete_game(game=spare, by=by)
        attempts = combinations(before, spare.record())
        record = next((record for record in attempts if is_possible(me, record)), before)
        if record != before:
            effects.append(about_to_change(kept, from_twin=spare))
            deliver_after_commit(services.receive_change(me=me, game=kept, record=record))
        return remember(Answer.Kind.KEPT_ONE, by, log, record, effects)


def keep_both(*, twins: Twins, by: User) -> Answer:
    log = twins.one.log
    with writing(log):
        twins.delete()
        told_apart = Effect(deed=Effect.Deed.TOLD_APART, own=twins.one, other=twins.other)
        return remember(Answer.Kind.KEPT_BOTH, by, log, twins.one.record(), [told_apart])
