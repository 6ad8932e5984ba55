"""What a user typed is kept with one copy of a game. This passes it on before that copy goes.

All of it runs inside `writing`. Whoever typed a set-up stays the only one who sees it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Game, NotedSetups
from games.setups.noted import better_known
from games.setups.seats import seated_in_reverse
from jobs.batches import ROWS_A_STEP, in_batches
from players.models import Log, User


class Filled(NamedTuple):
    """A seat that had no set-up until one was handed over. It names no square."""

    note: int
    seat: str  # "first" or "second"


def hand_to_other_copies(games: QuerySet[Game]) -> None:
    """To each copy that the one who typed it can open."""
    _hand_on(NotedSetups.objects.filter(game__in=games))


def take_along(user: User, club: Log) -> None:
    """For a member who leaves. What they have no other copy of waits for their return."""
    handed_on = _hand_on(NotedSetups.objects.filter(noted_by=user, game__log=club))
    for batch in in_batches(handed_on, ROWS_A_STEP):
        NotedSetups.objects.filter(pk__in=batch).delete()


def hand_to_twin(spare: Game, kept: Game) -> list[Filled]:
    """To the game that takes another's place in one log, for each member of that log."""
    notes = NotedSetups.objects.filter(
        game__common_key=spare.common_key, noted_by__memberships__log=kept.log_id
    )
    return _copy([(note, kept.pk) for note in notes])


def take_back(filled: Iterable[Filled]) -> None:
    """Undo `hand_to_twin`. A note that was typed again since is a new row, and so it stays."""
    for note, seat in filled:
        NotedSetups.objects.filter(pk=note).update(**{seat: ""})
        NotedSetups.objects.filter(pk=note, first="", second="").delete()


def with_noted_setups(log: Log) -> QuerySet[Game]:
    """Its games of which a member has typed a set-up, on whichever copy."""
    notes = NotedSetups.objects.filter(noted_by__memberships__log=log)
    return log.games.filter(common_key__in=notes.values("game__common_key"))


def _hand_on(notes: QuerySet[NotedSetups]) -> list[int]:
    """Says which notes found another copy."""
    handed_on = []
    for keys in in_batches(list(notes.values_list("pk", flat=True)), ROWS_A_STEP):
        batch = NotedSetups.objects.filter(pk__in=keys)
        copies = Game.objects.filter(
            common_key__in=batch.values("game__common_key"), is_staged=False
        )
        can_open = defaultdict(list)
        for copy, key, user in copies.values_list("pk", "common_key", "log__memberships__user"):
            can_open[key, user].append(copy)
        moves = [
            (note, copy)
            for note in batch.select_related("game")
            for copy in can_open[note.game.common_key, note.noted_by_id]
            if copy != note.game_id
        ]
        _copy(moves)
        handed_on += [note.pk for note, _copy_key in moves]
    return handed_on


def _copy(moves: Sequence[tuple[NotedSetups, int]]) -> list[Filled]:
    """Each note to a game, where it takes only the seats of which less is known."""
    in_reverse = seated_in_reverse([(note.game_id, game) for note, game in moves])
    present = NotedSetups.objects.filter(game__in={game for _note, game in moves})
    targets = {(target.game_id, target.noted_by_id): target for target in present}
    filled = []
    for note, game in moves:
        blank = NotedSetups(game_id=game, noted_by_id=note.noted_by_id)
        target = targets.setdefault((game, note.noted_by_id), blank)
        squares = [note.first, note.second]
        if (note.game_id, game) in in_reverse:
            squares.reverse()
        was_empty = [seat for seat in ("first", "second") if not getattr(target, seat)]
        target.first = better_known(target.first, squares[0])
        target.second = better_known(target.second, squares[1])
        target.save()
        filled += [Filled(target.pk, seat) for seat in was_empty if getattr(target, seat)]
    return filled
