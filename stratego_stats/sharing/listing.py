"""A user's links as their own list shows them: with every name, and without drawing any."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.http import QueryDict
from django.utils import timezone

from games.forms.filters import PERIODS, GameFilter
from games.models import Game
from players.access import own_player
from players.models import Player, User
from players.names import name_key
from stratego_stats.clubs.tables import ladder_size
from stratego_stats.dashboards.figures.history import HeadToHeads, tallies_against
from stratego_stats.dashboards.figures.rows import GameRow
from stratego_stats.dashboards.figures.tally import NO_GAMES, Tally
from stratego_stats.dashboards.reading import read_history
from stratego_stats.sharing import titles
from stratego_stats.sharing.content import SharedGame, SharedSetup
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import ladder_filter_of, season_of
from stratego_stats.sharing.snapshot import Summary


class ListedLink(NamedTuple):
    share: Share
    title: str
    scope: list[str]


def listed(maker: User, shares: Sequence[Share]) -> list[ListedLink]:
    lister = _Lister(own_player(maker), shares)
    return [lister.describe(share) for share in shares]


class _Lister:
    """Reads what the links need once for them all, and only if one of them needs it."""

    def __init__(self, me: Player, shares: Sequence[Share]) -> None:
        self._me = me
        self._shares = shares
        self._filters: dict[str, GameFilter] = {}
        self._ladder_scopes: dict[tuple[int, str], list[str]] = {}

    def describe(self, share: Share) -> ListedLink:
        if share.game_id:
            return self._game(share, self._games[share.game_id])
        if share.kind == Share.Kind.LADDER:
            return self._ladder(share)
        if event := share.event:
            return ListedLink(
                share, event.name, titles.event_scope(share.log.name, event.first_day)
            )
        if share.kind == Share.Kind.SEASON:
            return ListedLink(share, titles.season_title(share.log.name, season_of(share).name), [])
        if share.kind == Share.Kind.SETUP:
            content = SharedSetup.of(share)
            return ListedLink(share, content.title, content.scope)
        return self._figures(share)

    def _game(self, share: Share, game: Game) -> ListedLink:
        content = SharedGame.of(share, game.record())
        return ListedLink(share, content.title, content.scope)

    def _ladder(self, share: Share) -> ListedLink:
        key = (share.log_id, share.query)
        if key not in self._ladder_scopes:
            chosen = ladder_filter_of(share)
            self._ladder_scopes[key] = titles.ladder_scope(ladder_size(chosen), chosen.words)
        return ListedLink(share, titles.ladder_title(share.log.name), self._ladder_scopes[key])

    def _figures(self, share: Share) -> ListedLink:
        if share.query not in self._filters:
            self._filters[share.query] = GameFilter(QueryDict(share.query), me=self._me)
        chosen = self._filters[share.query]
        frozen: Summary | None = share.frozen_summary
        if frozen:
            # A player who was merged away since then keeps the name that they had.
            name = self._names.get(frozen["player"], frozen["player_name"])
            opponent = self._names.get(frozen["opponent"] or 0, frozen["opponent_name"] or "")
        else:
            name = share.player.name
            opponent = share.opponent.name if share.opponent else ""

        if share.kind != Share.Kind.VERSUS:
            title = titles.figures_title(share.kind, name, chosen.active.get("year"))
        elif frozen:
            title = titles.versus_title(
                name, opponent, wins=frozen["wins"], losses=frozen["losses"]
            )
        else:
            record = self._record(share, chosen)
            title = titles.versus_title(name, opponent, wins=record.wins, losses=record.losses)
        scope = titles.figures_scope(share.kind, opponent, titles.filter_words(share, chosen))
        return ListedLink(share, title, scope)

    def _record(self, share: Share, chosen: GameFilter) -> Tally:
        opponent = share.opponent_id or 0
        games = _passing(
            chosen, share.player_id, self._head_to_heads.games(share.player_id, opponent)
        )
        return tallies_against(share.player_id, games).get(opponent, NO_GAMES)

    @cached_property
    def _games(self) -> dict[int, Game]:
        keys = [share.game_id for share in self._shares if share.game_id]
        return Game.objects.with_sides().in_bulk(keys)

    @cached_property
    def _names(self) -> dict[int, str]:
        return dict(self._me.log.players.values_list("pk", "name"))

    @cached_property
    def _head_to_heads(self) -> HeadToHeads:
        return HeadToHeads(read_history(self._me.log).games_of_two())


def _passing(chosen: GameFilter, player: int, games: list[GameRow]) -> list[GameRow]:
    """What `GameFilter.games` would keep. Twenty such queries of a large log take too long."""
    active = chosen.active
    if "ruleset" in active:
        games = [row for row in games if row.ruleset == active["ruleset"]]
    if "ending" in active:
        games = [row for row in games if row.ending == active["ending"]]
    if "event" in active:
        games = [row for row in games if name_key(row.event) == name_key(active["event"])]
    if "round" in active:
        games = [row for row in games if row.round == active["round"]]
    if chosen.leaves_out_handicaps:
        games = [row for row in games if not row.is_at_a_handicap]
    if "period" in active:
        _label, days = PERIODS[active["period"]]
        first, last = days(timezone.localdate())
        games = [row for row in games if row.date and first <= row.date <= last]
    if "year" in active:
        games = [row for row in games if row.date and row.date.year == active["year"]]
    if "since" in active:
        games = [row for row in games if row.date and row.date >= active["since"]]
    if "until" in active:
        games = [row for row in games if row.date and row.date <= active["until"]]
    if "colour" in active:
        games = [
            row
            for row in games
            for side in row.sides
            if side.player == player and side.colour == active["colour"]
        ]
    return games
