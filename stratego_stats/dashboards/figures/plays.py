import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules import (
    RULESETS,
    Army,
    Colour,
    Ending,
    GameRecord,
    HouseRule,
    Result,
    Setup,
    SideRecord,
)
from games.rules.army import differ_in_worth
from games.rules.packing import unpack_losses
from stratego_stats.dashboards.figures.rating_run import Means
from stratego_stats.dashboards.figures.ratings import POINTS, START
from stratego_stats.dashboards.figures.rows import GameRow


class OtherPlayer(NamedTuple):
    player: int
    result: str


@dataclass(slots=True)
class Play:
    """One game as one of its players saw it. Like a `GameRow`, it must not be changed."""

    game: int
    date: datetime.date | None
    ruleset: str
    house_rules: str
    ending: str
    moves: int | None
    minutes: int | None
    place: str
    strikes: bytes
    win_condition: str
    player: int
    result: str
    colour: str
    lost: bytes | None
    army: Army | None
    opponent: int | None = None  # None in a card game of three or more
    captured: bytes | None = None
    opponent_army: Army | None = None
    seat: int = 0
    # Before the game, and what the game did to it. None for a game that is not rated.
    rating: int | None = None
    opponent_rating: int | None = None
    rating_change: int | None = None
    party: Sequence[OtherPlayer] = ()  # only in a card game of three or more
    edition: str = ""
    event: str = ""
    round: int | None = None
    # One user's secret, so it is only on the copies that `with_known_setups` makes.
    setup: Setup | None = None

    @property
    def others(self) -> list[int]:
        return [self.opponent] if self.opponent else [other.player for other in self.party]

    @property
    def is_at_a_handicap(self) -> bool:
        return differ_in_worth(self.army, self.opponent_army)

    @property
    def lead(self) -> int | None:
        """By how many points the player was the favourite."""
        if self.rating is None or self.opponent_rating is None:
            return None
        return self.rating - self.opponent_rating

    def record(self, names: Mapping[int, str], me: int | None) -> GameRecord:
        def side(
            player: int,
            result: Result,
            colour: Colour | None = None,
            lost: bytes | None = None,
            army: Army | None = None,
        ) -> SideRecord:
            own_army = None if army is RULESETS[self.ruleset].army else army
            losses = unpack_losses(lost)
            return SideRecord(names[player], result, colour, losses, me=player == me, army=own_army)

        result = Result(self.result)
        colour = Colour(self.colour) if self.colour else None
        sides = [side(self.player, result, colour, self.lost, self.army)]
        if self.opponent:
            their_colour = colour.opposite if colour else None
            sides.append(
                side(
                    self.opponent, result.opposite, their_colour, self.captured, self.opponent_army
                )
            )
        sides += [side(other.player, Result(other.result)) for other in self.party]
        return GameRecord(
            sides=tuple(sides),
            date=self.date,
            ruleset=self.ruleset,
            house_rules=frozenset(map(HouseRule, self.house_rules.split())),
            ending=Ending(self.ending),
            moves=self.moves,
            minutes=self.minutes,
            place=self.place,
            edition=self.edition,
            # A link has no reader, and shows no event.
            event=self.event if me else "",
            round=self.round if me else None,
        )


def play_of(player: int, row: GameRow, means: Means) -> Play | None:
    """The game as that player saw it, or None if they did not play in it."""
    for own in row.sides:
        if own.player == player:
            break
    else:
        return None
    # By position, since keywords would double what a large log takes after an edit.
    play = Play(
        row.game,
        row.date,
        row.ruleset,
        row.house_rules,
        row.ending,
        row.moves,
        row.minutes,
        row.place,
        row.strikes,
        row.win_condition,
        own.player,
        own.result,
        own.colour,
        own.lost,
        own.army,
    )
    play.event = row.event
    play.round = row.round
    if row.win_condition:
        play.party = [OtherPlayer(s.player, s.result) for s in row.sides if s is not own]
        return play

    first, other = row.sides
    if own is not first:
        other = first
        play.seat = 1
    play.opponent = other.player
    play.captured = other.lost
    play.opponent_army = other.army
    play.edition = row.edition
    if means:
        if own is first:
            before, opponents_before, after, _ = means
        else:
            opponents_before, before, _, after = means
        points = round(POINTS * before)
        play.rating = START + points
        play.opponent_rating = START + round(POINTS * opponents_before)
        play.rating_change = round(POINTS * after) - points
    return play
