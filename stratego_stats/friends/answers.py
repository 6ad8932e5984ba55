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
    earlier.filter(answer__kind__in=Answer.REFUSALS).delete()
    for effect in effects:
        effect.answer = answer
    Effect.objects.bulk_create(effects)


def added(copy: Game, original: Game) -> Effect:
    details = {"version": copy.version}
    return Effect(deed=Effect.Deed.ADDED, own=copy, other=original, details=details)


def about_to_change(game: Game, *, from_twin: Game | None = None) -> Effect:
    """What came from a twin can be taken out again only for as long as the twin exists."""
    details = {
        "record": game_as_json(game.record()),
        "players": [side.player_id for side in game.sides.all()],
        **_versions(game),
    }
    return Effect(deed=Effect.Deed.CHANGED, own=game, other=from_twin, details=details)


def about_to_bin(game: Game) -> Effect:
    return Effect(deed=Effect.Deed.BINNED, own=game, details=_versions(game))


def _versions(game: Game) -> dict[str, int]:
    return {"former_version": game.version, "version": game.version + 1}


def forget_old_answers() -> None:
    """They last as long as the bin does. A game that was left out can always be taken after all."""
    old = Answer.objects.filter(created_at__lte=timezone.now() - BIN_TIME)
    effects = Effect.objects.filter(answer__in=old).exclude(answer__kind=Answer.Kind.LEFT_OUT)
    for batch in batches_of(effects):
        batch.delete()
    old.exclude(Exists(Effect.objects.filter(answer=OuterRef("pk")))).delete()
