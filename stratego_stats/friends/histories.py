"""The new games that one log offers, beside the games that the other has logged itself."""

from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Game
from players.models import Log
from stratego_stats.friends.look_alikes import Candidates, outlines
from stratego_stats.friends.models import Offer, Twins
from stratego_stats.friends.pairing import Outline, Pair, pair_up
from stratego_stats.friends.player_mapping import PlayerMapping


@dataclass(frozen=True)
class Match:
    """In each pair `one` is the offered game, and `other` the target's own."""

    pairs: list[Pair]
    clear: list[Pair]  # the same day, rules and result
    new: list[Outline]  # like nothing that the target has, once the clear pairs are tied
    unclear: list[Outline]


def new_offers(target: Log) -> QuerySet[Offer]:
    new = Offer.objects.filter(target=target, state=Offer.State.WAITING, is_change=False)
    # Of two that their sender is being asked about, the later one needs a look.
    return new.connected().exclude(game__in=Twins.objects.open().values("other"))


def match_histories(source: Log, target: Log, among: Q | None = None) -> Match:
    """`among` narrows the games of both logs."""
    games = Game.objects.counted().filter(among or Q())
    waiting = games.filter(Exists(new_offers(target).filter(game=OuterRef("pk"))), log=source)
    offered = _in_terms_of(target, outlines(waiting), source)
    held = Game.objects.filter(common_key=OuterRef("common_key"), log=source)
    own = outlines(games.filter(log=target).exclude(Exists(held)))

    pairs = pair_up(offered, own)
    clear = [pair for pair in pairs if pair.is_clear]
    tied = {game.key for pair in clear for game in pair}
    untied = Candidates(game for game in own if game.key not in tied)
    match = Match(pairs, clear, new=[], unclear=[])
    for game in offered:
        if game.key not in tied:
            has_look_alike = any(untied.like(game.date, game.results))
            (match.unclear if has_look_alike else match.new).append(game)
    return match


def _in_terms_of(target: Log, games: list[Outline], source: Log) -> list[Outline]:
    """With the target's players. One whom it does not know keeps their key, which matches none."""
    ours = source.players.in_bulk({player for game in games for player in game.results})
    mapping = PlayerMapping(ours.values(), target)
    theirs = {key: (mapping.find(player) or player).pk for key, player in ours.items()}
    return [
        replace(game, results={theirs[player]: result for player, result in game.results.items()})
        for game in games
    ]
