"""Making one player of two."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import ManyToOneRel

from games.changes import deliver_after_commit, record_saved
from games.models import Change, Game, GameQuerySet
from games.player_notes import merge_notes
from games.services import purge_games
from games.tournaments import tournaments
from players.face_services import merge_faces
from players.models import Player
from players.spellings import remember_spelling
from players.writing import writing


class CannotMergeError(Exception):
    """Its text, if it has one, tells the user why."""


@dataclass(frozen=True)
class Merge:
    """`gone` is to become `kept`, under the latter's name."""

    gone: Player
    kept: Player

    @property
    def moved(self) -> GameQuerySet:
        return Game.objects.counted().filter(sides__player=self.gone)

    @property
    def between_them(self) -> GameQuerySet:
        """These stand in the way, since nobody plays themselves."""
        return self.moved.filter(sides__player=self.kept)

    @property
    def are_two_accounts(self) -> bool:
        return bool(self.gone.user_id and self.kept.user_id)

    @cached_property
    def obstacle(self) -> str:
        """A sentence on the tournament that stands in the way, if one does."""
        return tournaments().merge_obstacle(gone=self.gone, kept=self.kept)

    @property
    def is_possible(self) -> bool:
        is_a_pair = self.gone != self.kept and self.gone.log_id == self.kept.log_id
        if not is_a_pair or self.are_two_accounts:
            return False
        return not self.between_them.exists() and not self.obstacle


def merge_players(*, gone: Player, kept: Player) -> None:
    with writing(kept.log):
        deliver_after_commit(make_one_player(gone=gone, kept=kept))


def make_one_player(*, gone: Player, kept: Player) -> list[Change]:
    """The merge itself, in one transaction. The caller has its changes delivered."""
    log = kept.log
    with writing(log):
        players = log.players.in_bulk([gone.pk, kept.pk])
        if len(players) < 2:
            raise CannotMergeError
        gone = players[gone.pk]
        kept = players[kept.pk]
        moved = set(gone.sides.values_list("game", flat=True))
        stayed = set(kept.sides.values_list("game", flat=True))
        if Merge(gone, kept).are_two_accounts:
            raise CannotMergeError
        if moved & stayed:
            _purge_games_between(gone, kept)

        tournaments().merge_entrants(gone=gone, kept=kept)
        merge_faces(gone=gone, kept=kept)
        merge_notes(gone=gone, kept=kept)
        # Every table that names a player, so that one added later is not forgotten.
        for relation in Player._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel):
                name = relation.field.name
                relation.field.model._default_manager.filter(**{name: gone}).update(**{name: kept})
        gone.delete()
        remember_spelling(kept, gone.name)
        if gone.user_id:
            kept.user_id = gone.user_id
            kept.save(update_fields=["user"])
        changes = record_saved(log, sorted(moved - stayed), has_moved=True, is_merge=True)
        if gone.user_id:  # these are that user's games now, too
            changes += record_saved(log, sorted(stayed - moved), is_merge=True)
        return changes


def _purge_games_between(one: Player, other: Player) -> None:
    """Those in the bin may go. Any other is in the way."""
    games = Game.objects.filter(sides__player=one).filter(sides__player=other)
    if games.filter(deleted_at=None).exists():
        raise CannotMergeError
    purge_games(games)
