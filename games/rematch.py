from django.urls import reverse

from games.forms.defaults import rematch_fragment
from games.models import Game
from games.rules import GameRecord


def rematch_url(game: Game, record: GameRecord) -> str:
    """The form for the same players, in the game's own log."""
    query = "&".join(part for part in (game.log.query, f"rematch={game.uuid}") if part)
    return f"{reverse(_route(record))}?{query}#{rematch_fragment(record)}"


def _route(record: GameRecord) -> str:
    """A rematch is entered in the way that this game was."""
    if record.is_party:
        return "new_party"
    if record.strikes and not record.board:
        return "track_game"
    return "new_game"
