"""What a link's reader may know. The page, its tags, the picture and the email all start here, so
what is hidden is absent from each of them."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.rules import Colour, Ending, GameRecord, Result, Setup
from games.setups.noted import record_with_setups
from games.wording.headlines import headline
from games.wording.labels import ENDING_NAMES, ruleset_title
from players.access import own_player
from players.faces import Face, Faces
from players.models import Player
from stratego_stats.clubs.tables import Rung, ladder
from stratego_stats.dashboards.figures.tally import Tally, tally
from stratego_stats.dashboards.links import Links
from stratego_stats.dashboards.numbers import counts_of, games_text, percent
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.running_score import RunningScore, tally_after
from stratego_stats.dashboards.selection import Selection, select
from stratego_stats.sharing import titles
from stratego_stats.sharing.club_content import SharedEvent, SharedSeason, ShownNames
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import filter_of, ladder_filter_of
from stratego_stats.sharing.setup_snapshot import thaw_setup
from stratego_stats.sharing.snapshot import thaw


class MakersSetup(NamedTuple):
    name: str
    colour: Colour | None
    setup: Setup


@dataclass(frozen=True)
class SharedGame:
    record: GameRecord
    wins_so_far: Tally | None = None  # of the first side against the second, with this game
    makers_setup: MakersSetup | None = None

    @classmethod
    def of(cls, share: Share, record: GameRecord) -> Self:
        """Without the place, notes and board, unless the link shows them.

        A tournament tells where someone was, so it counts as a place.
        """
        shown = replace(
            record,
            place=record.place if share.show_place else "",
            event=record.event if share.show_place else "",
            round=record.round if share.show_place else None,
            notes=record.notes if share.show_notes else "",
            board=record.board if share.show_board else None,
        )
        return cls(shown)

    @property
    def score(self) -> RunningScore | None:
        """The winner first. A face comes from the name that the link shows, and nothing else."""
        if self.wins_so_far is None:
            return None
        first, second = self.record.sides
        record = self.wins_so_far
        if second.result is Result.WIN:
            first, second = self.record.swapped().sides
            record = Tally(wins=record.losses, draws=record.draws, losses=record.wins)
        return RunningScore(
            Face.of_name(first.name), Face.of_name(second.name), record, first.result
        )

    @property
    def title(self) -> str:
        return headline(self.record)

    @property
    def scope(self) -> list[str]:
        record = self.record
        parts = (
            record.date and date_format(record.date),
            ruleset_title(record),
            record.place,
            record.event,
        )
        return [str(part) for part in parts if part]

    @property
    def description(self) -> str:
        record = self.record
        facts = [] if record.ending is Ending.UNKNOWN else [str(ENDING_NAMES[record.ending])]
        for side in record.sides:
            if side.lost is not None:
                count = sum(side.lost.values())
                text = ngettext(
                    "%(name)s lost %(count)d piece", "%(name)s lost %(count)d pieces", count
                )
                facts.append(text % {"name": side.name, "count": count})
        if score := self.score:
            standing = titles.versus_title(
                score.first.name,
                score.second.name,
                wins=score.tally.wins,
                losses=score.tally.losses,
            )
            facts.append(_("Running score: %(score)s") % {"score": standing})
        return " · ".join([*self.scope, *facts])


@dataclass(frozen=True)
class SharedFigures:
    kind: str
    selection: Selection
    filters: list[str]  # in words, less those that name a player
    year: int | None
    is_nameless: bool = False  # the figures are of someone whose name is hidden

    @property
    def scope(self) -> list[str]:
        return titles.figures_scope(self.kind, self._opponent, self.filters)

    @property
    def title(self) -> str:
        name = self.selection.name
        if self.kind == Share.Kind.VERSUS:
            record = tally(self.selection.plays)
            return titles.versus_title(name, self._opponent, wins=record.wins, losses=record.losses)
        if self.is_nameless:
            return titles.nameless_title(self.kind, self.year)
        return titles.figures_title(self.kind, name, self.year)

    @property
    def _opponent(self) -> str:
        return self.selection.names[self.selection.opponent] if self.selection.opponent else ""

    @property
    def description(self) -> str:
        record = tally(self.selection.plays)
        if not record.games:
            return " · ".join([games_text(0), *self.scope])
        text = _("%(games)s: %(wins)s won, %(draws)s drawn, %(losses)s lost. Win rate %(rate)s")
        values = {"games": games_text(record.games), "rate": percent(record.win_rate)}
        return " · ".join([text % (values | counts_of(record)), *self.scope])


@dataclass(frozen=True)
class SharedLadder:
    club: str
    rungs: list[Rung]
    filters: list[str]  # in words

    @property
    def title(self) -> str:
        return titles.ladder_title(self.club)

    @property
    def scope(self) -> list[str]:
        return titles.ladder_scope(len(self.rungs), self.filters)

    @property
    def description(self) -> str:
        return " · ".join([*self.scope, *(f"{rung.place}. {rung.name}" for rung in self.rungs[:3])])


@dataclass(frozen=True)
class SharedSetup:
    name: str
    maker: str
    setup: Setup

    @classmethod
    def of(cls, share: Share) -> Self:
        name, setup = thaw_setup(share.frozen_setup or {})
        return cls(name, share.player.name, setup)

    @property
    def title(self) -> str:
        return self.name

    @property
    def scope(self) -> list[str]:
        count = sum(self.setup.pieces().values())
        return [
            _("A Stratego set-up, shared by %(name)s") % {"name": self.maker},
            ngettext("%(count)d piece", "%(count)d pieces", count) % {"count": count},
        ]

    @property
    def description(self) -> str:
        return " · ".join(self.scope)


Content = SharedGame | SharedFigures | SharedLadder | SharedSetup | SharedSeason | SharedEvent


def content_of(share: Share) -> Content:
    if share.kind == Share.Kind.LADDER:
        return _ladder(share)
    if share.event:
        return SharedEvent.of(share, share.event)
    if share.kind == Share.Kind.SEASON:
        return SharedSeason.of(share)
    if share.kind == Share.Kind.SETUP:
        return SharedSetup.of(share)
    maker = own_player(share.maker)
    return _game(share, maker) if share.game_id else _figures(share, maker)


def makers_setup(share: Share) -> MakersSetup | None:
    """Of their own side in the link's game. What they noted of another side is never shared."""
    if not share.game_id:
        return None
    game = Game.objects.with_sides().get(pk=share.game_id)
    record = record_with_setups(game, own_player(share.maker))
    for side in record.sides:
        if side.me and (setup := record.setup_of(side)):
            return MakersSetup(side.name, side.colour, setup)
    return None


def _stand_ins(count: int) -> list[str]:
    if count == 1:
        return [_("Opponent")]
    return [_("Player %(number)d") % {"number": number + 1} for number in range(count)]


def _ladder(share: Share) -> SharedLadder:
    chosen = ladder_filter_of(share)
    names = ShownNames(share)
    rungs = [r._replace(name=names.of(r.player, r.name)) for r in ladder(share.log, chosen)]
    return SharedLadder(share.log.name, rungs, chosen.words)


def _game(share: Share, maker: Player) -> SharedGame:
    game = Game.objects.with_sides().get(pk=share.game_id or 0)
    record = game.record(maker)
    others = [side for side in record.sides if not side.me]
    stand_ins = iter(_stand_ins(len(others)))
    sides = tuple(
        replace(side, me=False, name=side.name if side.me or share.show_names else next(stand_ins))
        for side in record.sides
    )
    shared = SharedGame.of(share, replace(record, sides=sides))
    if share.show_setup:
        shared = replace(shared, makers_setup=makers_setup(share))
    if not share.show_score or record.is_party:
        return shared
    first, second = game.sides.all()
    wins_so_far = tally_after(game, read_history(share.log), first.player_id, second.player_id)
    return replace(shared, wins_so_far=wins_so_far)


def _figures(share: Share, maker: Player) -> SharedFigures:
    chosen = filter_of(share)
    if share.frozen_on:
        selection = thaw(share.snapshot or {})
        archived = share.log.players.filter(is_archived=True).values_list("pk", flat=True)
        left_out = frozenset(pk for pk in archived if pk != selection.opponent)
        selection = replace(selection, archived=left_out)
        names = {**selection.names, **dict(share.log.players.values_list("pk", "name"))}
    else:
        selection = select(chosen)
        names = dict(selection.names)
    appearing = [
        selection.player,
        selection.opponent,
        *(pk for p in selection.plays for pk in p.others),
    ]
    names = {pk: names[pk] for pk in appearing if pk}
    if not share.show_names:
        others = [pk for pk in names if pk != maker.pk]
        names.update(zip(others, _stand_ins(len(others)), strict=True))

    scope = titles.filter_words(share, chosen)
    selection = replace(selection, names=names, reader=None, links=Links(), faces=Faces())
    # Milestones would tell of games outside the link's filter.
    selection = replace(selection, career=(), trophies=tuple)
    is_nameless = not share.show_names and selection.player != maker.pk
    return SharedFigures(share.kind, selection, scope, chosen.active.get("year"), is_nameless)
