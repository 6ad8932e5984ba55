from collections.abc import Sequence
from functools import cached_property
from uuid import UUID

from games.changes import games_in
from games.models import Game
from players.models import Log
from stratego_stats.friends.look_alikes import look_alikes
from stratego_stats.friends.player_mapping import PlayerMapping, facts


class Comparison:
    """Some games of one log, beside what another log has of them.

    It takes the same few queries for one game as for a hundred.
    """

    def __init__(self, source: Log, target: Log, keys: Sequence[int]) -> None:
        self.source = source
        self.target = target
        self.games = list(Game.objects.counted().filter(pk__in=keys).order_by("pk").with_sides())

    @cached_property
    def mapping(self) -> PlayerMapping:
        players = {side.player for game in self.games for side in game.sides.all()}
        return PlayerMapping(players, self.target)

    def copy_of(self, game: Game) -> Game | None:
        """Also one in the bin."""
        return self._copies.get(game.common_key)

    def has_purged(self, game: Game) -> bool:
        return game.common_key in self._purged

    def facts_there(self, game: Game) -> str:
        """What the facts of a faithful copy are."""
        return facts(game, self.mapping.players(game))

    def is_as_offered(self, game: Game, offered_facts: str) -> bool:
        """Not if the game has changed since, and that change is still on its way."""
        return facts(game) == offered_facts or game.pk not in self._undelivered_in_source

    def leaves_out(self, game: Game) -> bool:
        """Whether the target's owner has a copy, and has been corrected out of the game."""
        copy = self.copy_of(game)
        if copy is None or self.target.is_club:
            return False
        owner = self.target.owner_id
        players = self.mapping.players(game).values()
        is_in_it = any(player and player.user_id == owner for player in players)
        return not is_in_it and any(side.player.user_id == owner for side in copy.sides.all())

    def look_alikes(self, game: Game) -> list[int]:
        """The keys of the target's own games that may be this one, newest first."""
        return self._look_alikes.get(game.pk, [])

    @cached_property
    def _undelivered_in_source(self) -> set[int]:
        return games_in(self.source.changes.filter(is_pending=True))

    @cached_property
    def _copies(self) -> dict[UUID, Game]:
        copies = Game.objects.filter(common_key__in=self._common_keys, log=self.target)
        return {copy.common_key: copy for copy in copies.with_sides()}

    @cached_property
    def _purged(self) -> set[UUID]:
        purged = self.target.purged_games.filter(common_key__in=self._common_keys)
        return set(purged.values_list("common_key", flat=True))

    @cached_property
    def _look_alikes(self) -> dict[int, list[int]]:
        new = [game for game in self.games if self.copy_of(game) is None]
        return look_alikes(new, self.target, self.mapping)

    @property
    def _common_keys(self) -> list[UUID]:
        return [game.common_key for game in self.games]
