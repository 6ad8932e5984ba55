"""A game of one log in the terms of another: its players, and no place, notes or set-up."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from django.db.models import Q

from games.models import Game
from games.rules import GameRecord
from games.source_keys import source_key
from players.models import Log, Player
from players.services import add_player
from stratego_stats.friends.models import Alias

_SHARED_COLUMNS = ("date", "ruleset", "house_rules", "ending", "moves", "minutes", "win_condition")


def facts(game: Game, players: Mapping[int, Player | None] | None = None) -> str:
    """A hash of what two logs must agree on; with `players`, as it would be in the other log.

    Hashes are stored, so an own army and an edition are in it only where a game has them.
    """
    sides = []
    for side in game.sides.all():
        player = side.player if players is None else players[side.player_id]
        lost = None if side.lost is None else bytes(side.lost)
        army = [bytes(side.army)] if side.army else []
        sides.append(
            source_key(
                player and player.pk, side.result, side.colour, lost, side.flags_taken, *army
            )
        )
    columns = [getattr(game, column) for column in _SHARED_COLUMNS]
    edition = [game.edition] if game.edition else []
    return source_key(sorted(sides), *columns, *edition)


class PlayerMapping:
    """Who some players of one log are in another."""

    def __init__(self, ours: Collection[Player], target: Log) -> None:
        self._target = target
        aliases = Alias.objects.filter(source__in=ours).select_related("target").order_by("pk")
        self._aliases = {
            alias.source_id: alias.target for alias in aliases if alias.target.log_id == target.pk
        }
        known = list(self._aliases.values())
        if strangers := [player for player in ours if not self._has_alias(player)]:
            users = [player.user_id for player in strangers if player.user_id]
            names = [player.key for player in strangers]
            known += Player.objects.filter(
                Q(log=target, user__in=users) | Q(log=target, key__in=names)
            )
        self._by_user = {player.user_id: player for player in known if player.user_id}
        self._by_name = {player.key: player for player in known}

    def players(self, game: Game) -> dict[int, Player | None]:
        return {side.player_id: self.find(side.player) for side in game.sides.all()}

    def record(self, game: Game) -> GameRecord:
        record = game.record()
        players = self.players(game).values()
        sides = tuple(
            replace(
                side,
                name=player.name,
                me=bool(player.user_id) and player.user_id == self._target.owner_id,
            )
            if player
            else side
            for side, player in zip(record.sides, players, strict=True)
        )
        return replace(record, sides=sides, place="", notes="", board=None)

    def introduce(self, game: Game) -> list[Player]:
        """The game's players in the target. Makes those that it lacks, and notes who is who."""
        for side in game.sides.all():
            ours = side.player
            theirs = self.find(ours) or add_player(log=self._target, name=ours.name)
            if self._aliases.get(ours.pk) != theirs:
                self._aliases[ours.pk] = theirs
                Alias.objects.bulk_create(
                    [Alias(source=ours, target=theirs), Alias(source=theirs, target=ours)]
                )
        return [self._aliases[side.player_id] for side in game.sides.all()]

    def find(self, player: Player) -> Player | None:
        if linked := self._by_user.get(player.user_id or 0):
            return linked
        alias = self._aliases.get(player.pk)
        namesake = self._by_name.get(player.key)
        if alias and not (alias.user_id and player.user_id):
            return alias
        # In a club a member's name means that member, as it does in the club's own form.
        means_a_member = self._target.is_club and not player.user_id
        return namesake if namesake and (means_a_member or not namesake.user_id) else None

    def _has_alias(self, player: Player) -> bool:
        """One that settles it: a player with an account is whoever has that account there."""
        alias = self._aliases.get(player.pk)
        return alias is not None and player.user_id in (None, alias.user_id)
