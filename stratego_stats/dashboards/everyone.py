"""A log's games as nobody in particular saw them: what the home page and leaderboard start from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.text import Truncator

from games.forms.filters import GameFilter
from players.faces import FACE_FIELDS, Face, Faces
from stratego_stats.dashboards.figures.history import HeadToHeads, History, tallies_by_player
from stratego_stats.dashboards.figures.rows import GameRow
from stratego_stats.dashboards.figures.standings import Standing, ranked
from stratego_stats.dashboards.links import Links, OwnLinks
from stratego_stats.dashboards.selection import filtered_games

LONGEST_NAME = 18  # in a sentence


@dataclass(frozen=True)
class Everyone:
    rows: Sequence[GameRow]  # in order of play
    faces: Faces
    reader: int | None = None  # the player who is called "you"
    links: Links = Links()  # noqa: RUF009 (it has no state)
    archived: frozenset[int] = frozenset()  # in no table, though games against them count

    @cached_property
    def table(self) -> list[Standing]:
        """By wins, which a child can count."""
        faces = self.faces.by_key
        names = {pk: face.name for pk, face in faces.items() if pk not in self.archived}
        return ranked(tallies_by_player(self.rows), names)

    @cached_property
    def head_to_heads(self) -> HeadToHeads:
        return HeadToHeads(row for row in self.rows if not row.win_condition)

    def face(self, player: int) -> Face:
        return self.faces.by_key[player]

    def name(self, player: int) -> str:
        return self.face(player).name

    def page_of(self, player: int) -> str:
        return self.links.to("figures", player=self.name(player))

    def versus(self, player: int, opponent: int) -> str:
        return self.links.to("versus", player=self.name(player), opponent=self.name(opponent))


def everyone_in(history: History, chosen: GameFilter) -> Everyone:
    rows = history.rows
    wanted = filtered_games(chosen)
    if wanted is not None:
        rows = [row for row in rows if row.game in wanted]
    players = list(chosen.me.log.players.values_list(*FACE_FIELDS, "is_archived", named=True))
    return Everyone(
        rows=rows,
        faces=Faces(players),
        reader=chosen.me.pk,
        links=OwnLinks(chosen),
        archived=frozenset(player.pk for player in players if player.is_archived),
    )


def short(name: str) -> str:
    """So that two long names do not push all else off a phone's screen."""
    return Truncator(name).chars(LONGEST_NAME)
