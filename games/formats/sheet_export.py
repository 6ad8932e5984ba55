"""Writing the game sheet."""

from collections.abc import Iterable, Iterator, Sequence

from games.formats.cells import counts_as_text
from games.formats.words import DRAWS
from games.rules import GameRecord
from players.names import name_key

COLUMNS = (
    "id", "date", "ruleset", "house_rules", "player", "opponent", "colour", "winner", "ending",
    "player_lost", "opponent_lost", "moves", "minutes", "place", "notes",
)  # fmt: skip
ARMY_COLUMNS = ("player_army", "opponent_army")
SETUP_COLUMNS = ("player_setup", "opponent_setup")
EDITION_COLUMNS = ("edition",)
EVENT_COLUMNS = ("event", "round")


def sheet_rows(
    games: Iterable[tuple[str, GameRecord]], columns: Sequence[str] = COLUMNS
) -> Iterator[Sequence[object]]:
    """From each game's id and record. A sheet has two sides, so larger games are left out."""
    yield columns
    for identity, record in games:
        if not record.is_party:
            cells = _cells(identity, record)
            yield [cells[column] for column in columns]


def _cells(identity: str, record: GameRecord) -> dict[str, object]:
    player, opponent = sorted(record.sides, key=lambda side: not side.me)
    names = {name_key(side.name) for side in record.sides}
    draw = next(word for word in DRAWS.split() if word not in names)
    return {
        "id": identity,
        "date": record.date,
        "ruleset": record.ruleset,
        "house_rules": " ".join(sorted(record.house_rules)),
        "player": player.name,
        "opponent": opponent.name,
        "colour": player.colour,
        "winner": record.winner.name if record.winner else draw,
        "ending": record.ending,
        "player_lost": counts_as_text(player.lost),
        "opponent_lost": counts_as_text(opponent.lost),
        "moves": record.moves,
        "minutes": record.minutes,
        "place": record.place,
        "notes": record.notes,
        "player_army": counts_as_text(player.army),
        "opponent_army": counts_as_text(opponent.army),
        "player_setup": str(record.setup_of(player) or ""),
        "opponent_setup": str(record.setup_of(opponent) or ""),
        "edition": record.edition,
        "event": record.event,
        "round": record.round,
    }
