"""Games that wait in a friend's inbox stay there when their sender deletes their account.

They are copied into a parcel, with only what the friend was offered, and wait from there.
"""

from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import services
from games.changes import GAMES_A_CHANGE
from games.erasing import start_erasing
from games.models import BIN_TIME, Game, Side
from jobs.batches import batches_of
from jobs.models import Job
from jobs.work import Steps
from players.models import Log
from players.writing import writing
from stratego_stats.friends.copying import obeys_the_rules
from stratego_stats.friends.delivery import deliver_now
from stratego_stats.friends.inbox import name_of
from stratego_stats.friends.models import Alias, Channel, Effect, Offer, Parcel
from stratego_stats.friends.player_mapping import PlayerMapping


def start_parcel(source: Log, target: Log) -> Log | None:
    """Call it before the two part, while the target still knows who the source's players are."""
    seats = Side.objects.filter(game__in=_waiting(source, target).values("game"))
    players = list(source.players.filter(pk__in=seats.values("player")))
    if not players:
        return None
    parcel = Log.objects.create(name=name_of(source, target))
    Parcel.objects.create(log=parcel)
    Channel.objects.create(source=parcel, target=target)
    mapping = PlayerMapping(players, target)
    for player in players:
        user = player.user_id if player.user_id == target.owner_id else None
        namesake = parcel.players.create(name=player.name, key=player.key, user_id=user)
        if theirs := mapping.find(player):
            Alias.objects.create(source=namesake, target=theirs)
    return parcel


def fill_parcel(key: int, source: Log, job: Job) -> Steps:
    channel = Channel.objects.filter(source=key).select_related("source", "target").first()
    if channel is None:  # its reader has been deleted too
        return
    parcel = channel.source
    for offers in batches_of(_waiting(source, channel.target), GAMES_A_CHANGE):
        with writing(parcel):
            games = Game.objects.filter(offers__in=offers).order_by("pk").with_sides()
            records = {
                game: replace(game.record(), place="", notes="", board=None)
                for game in games
                if obeys_the_rules(game)
            }
            copies = services.receive_copies(log=parcel, source=source, records=records, players=[])
            offers.delete()
            job.report()
        yield
        deliver_now(copies.changes)


def forget_parcels() -> None:
    """Those without a reader, and old ones in which nothing waits or was answered lately."""
    long_ago = timezone.now() - BIN_TIME
    recent_effects = Effect.objects.filter(answer__created_at__gt=long_ago)
    has_reader = Exists(Channel.objects.filter(source=OuterRef("log")))
    has_waiting = Exists(Offer.objects.open().filter(game__log=OuterRef("log")))
    has_recent_answer = Exists(recent_effects.filter(other__log=OuterRef("log")))
    is_spent = Q(created_at__lte=long_ago) & ~has_waiting & ~has_recent_answer
    for parcel in Parcel.objects.filter(~has_reader | is_spent):
        with transaction.atomic():
            parcel.delete()
            start_erasing(parcel.log)


def _waiting(source: Log, target: Log) -> QuerySet[Offer]:
    offers = Offer.objects.open().filter(target=target, is_change=False)
    return offers.filter(game__log=source, game__deleted_at=None, game__is_staged=False)
