"""Noting what an answer does, inside the transaction that does it. `undoing` reads these notes."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.formats.game_json import game_as_json
from games.models import BIN_TIME, Game
from games.rules import GameRecord
from jobs.batches import batches_of
from players.models import Log, User
from stratego_stats.friends.models import Answer, Effect

_REFUSALS = (Answer.Kind.LEFT_OUT, Answer.Kind.KEPT_VERSION, Answer.Kind.DISPUTED)


def remember(kind: str, by: User, log: Log, shown: GameRecord, effects: Sequence[Effect]) -> Answer:
    """An answer about one game."""
    result = replace(shown, place="", notes="", strikes=(), board=None)
    answer = Answer.objects.create(user=by, log=log, kind=kind, game=game_as_json(result))
    add_effects(answer, effects)
    return answer


def add_effects(answer: Answer, effects: Sequence[Effect]) -> None:
    """They take the place of an earlier no to the same offers, which is past undoing now."""
    offered = [effect.other_id for effect in effects if effect.other_id]
    earlier = Effect.objects.filter(other__in=offered, answer__log=answer.log_id)
    earlier.filter(answer__kind__in=_REFUSALS).delete()
    for effect in effects:
        effect.answer = answer
    Effect.objects.bulk_create(effects)


def changed(game: Game, before: GameRecord) -> Effect:
    """For a game that has just been given another record."""
    details = {"record": game_as_json(before), "version": game.version}
    return Effect(deed=Effect.Deed.CHANGED, own=game, details=details)


def forget_old_answers() -> None:
    """They last as long as the bin does. A game that was left out can always be taken after all."""
    old = Answer.objects.filter(created_at__lte=timezone.now() - BIN_TIME)
    effects = Effect.objects.filter(answer__in=old).exclude(answer__kind=Answer.Kind.LEFT_OUT)
    for batch in batches_of(effects):
        batch.delete()
    old.exclude(Exists(Effect.objects.filter(answer=OuterRef("pk")))).delete()
