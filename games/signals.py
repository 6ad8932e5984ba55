"""For programs written against 0.2.0. Nothing in this project listens to them.

Sending one yourself delivers nothing: `games.changes.record_saved` notes a game for delivery.
"""

from collections.abc import Sequence

from django.dispatch import Signal

from games.models import Change, Game
from players.writing import in_any_order

# Both are sent inside the transaction, with `log` and `games`.
games_saved = Signal()
games_moved = Signal()  # first, for games that got other players or another day


def tell_listeners(changes: Sequence[Change]) -> None:
    for change in changes:
        for signal in (games_moved, games_saved) if change.has_moved else (games_saved,):
            if signal.has_listeners(Game):
                games = list(Game.objects.filter(pk__in=change.games or []).order_by("pk"))
                with in_any_order():
                    signal.send(Game, log=change.log, games=games)
