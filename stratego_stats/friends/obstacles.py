"""What has happened since an answer may stand in the way of undoing one of its effects."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from uuid import UUID

from games.formats.game_json import game_from_json
from games.models import Game
from games.rules import GameRecord
from games.services import with_present_names
from players.access import player_in
from players.models import Player
from stratego_stats.friends.copying import is_possible
from stratego_stats.friends.models import Answer, Effect


class Obstacle(StrEnum):
    CHANGED = "changed"  # undoing would take back a later edit too
    WITHDRAWN = "withdrawn"  # nobody could offer the game again, so a copy would be lost for good


def obstacles(answer: Answer, effects: Sequence[Effect]) -> dict[Effect, Obstacle]:
    """For those of the effects that have to stay."""
    on_offer = _still_on_offer(answer, effects)
    found = {}
    for effect in effects:
        is_about_the_offer = effect.deed == Effect.Deed.ADDED or answer.kind in Answer.REFUSALS
        if _has_changed(answer, effect):
            found[effect] = Obstacle.CHANGED
        elif is_about_the_offer and effect.other and effect.other.common_key not in on_offer:
            found[effect] = Obstacle.WITHDRAWN
    return found


def former_record(effect: Effect, me: Player) -> GameRecord:
    """The game before it was changed, with its players as they are called now."""
    record = game_from_json(effect.details["record"])
    keys = effect.details["players"]
    names = dict(me.log.players.filter(pk__in=keys).values_list("pk", "name"))
    # One who has been merged since is found by the name that they had.
    sides = tuple(
        replace(side, name=names.get(key, side.name))
        for key, side in zip(keys, record.sides, strict=True)
    )
    return with_present_names(me, replace(record, sides=sides))


def _has_changed(answer: Answer, effect: Effect) -> bool:
    if effect.deed not in (Effect.Deed.ADDED, Effect.Deed.CHANGED, Effect.Deed.BINNED):
        return False
    game = effect.own_game
    if answer.log.is_club and not game.may_be_changed_by(answer.user):
        return True
    if effect.deed == Effect.Deed.BINNED:
        return False
    if game.is_staged or not effect.is_the_latest:
        return True
    if effect.deed == Effect.Deed.ADDED:
        return game.photos.exists()
    me = player_in(answer.user, answer.log)
    return not is_possible(me, former_record(effect, me))  # as when its players are one now


def _still_on_offer(answer: Answer, effects: Sequence[Effect]) -> set[UUID]:
    keys = [effect.other.common_key for effect in effects if effect.other]
    senders = set(answer.log.channels_in.values_list("source", flat=True))
    copies = Game.objects.counted().filter(common_key__in=keys).values_list("common_key", "log")
    return {key for key, log in copies if log in senders}
