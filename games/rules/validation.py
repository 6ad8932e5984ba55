"""Whether a recorded outcome could have happened.

Under the standard strike these checks are exact, as a search over all sequences of strikes shows
in the tests. A stricter check would refuse real games.
"""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from games.rules.army import MOST_PIECES, Army
from games.rules.deck import MOST_PLAYERS, party_problems
from games.rules.events import first_impossible
from games.rules.pieces import Losses, Rank
from games.rules.problems import Fault, Problem
from games.rules.record import Ending, GameRecord, Result
from games.rules.replay import board_problems
from games.rules.rulesets import DECK_OPTIONS, RULESETS, HouseRule, Rules
from games.rules.setups import setup_problems
from players.names import MAX_NAME_LENGTH, name_key

EARLIEST_DATE = datetime.date(1900, 1, 1)
MAX_LENGTHS = {"place": 120, "notes": 5_000, "edition": 80, "event": 120}
MAX_COUNTS = {"moves": 100_000, "minutes": 1_000_000, "flags_agreed": 255, "round": 999}
MAX_CARDS_OF_A_RANK = 255


def validate(record: GameRecord, *, today: datetime.date) -> list[Problem]:
    """Every problem with the record, warnings included. `today` is where the player lives."""
    record = record.completed()
    problems = [*_date(record, today), *_limits(record)]
    if record.ruleset not in RULESETS:
        problems.append(Problem(Fault.UNKNOWN_RULESET, "ruleset", values={"text": record.ruleset}))
        return problems
    ruleset = record.rules.ruleset
    most_sides = MOST_PLAYERS if ruleset.is_card_deck else 2
    if not 2 <= len(record.sides) <= most_sides:
        return [*problems, Problem(Fault.NOT_TWO_SIDES, "sides")]
    problems += [*_players(record), *_card_deck(record), *_edition(record), *_own_armies(record)]
    if not ruleset.has_pieces:
        return [*problems, *_result(record)]
    problems += _setups(record)
    recorded = [
        (seat, side.lost) for seat, side in enumerate(record.sides) if side.lost is not None
    ]
    for seat, lost in recorded:
        problems += count_problems(record, seat, lost)
    if record.is_party:
        return [*problems, *party_problems(record)]
    problems += _result(record)
    for seat, lost in recorded:
        problems += [*_flag(record, seat, lost), *_mobility(record, seat, lost)]
    return [
        *problems,
        *_moves(record),
        *(board_problems(record) if record.board else _strikes(record)),
    ]


def army_problems(army: Army, rules: Rules, seat: int | None = None) -> Iterator[Problem]:
    """What keeps a side from playing with this army."""
    flags = army.get(Rank.FLAG, 0)
    if flags != 1:
        yield Problem(Fault.NOT_ONE_FLAG, "army", seat, {"rank": Rank.FLAG, "count": flags})
    if not rules.movable_left({}, army):
        yield Problem(Fault.ARMY_CANNOT_MOVE, "army", seat)
    if army.size > MOST_PIECES:
        values = {"count": army.size, "limit": MOST_PIECES}
        yield Problem(Fault.ARMY_TOO_LARGE, "army", seat, values)


def _date(record: GameRecord, today: datetime.date) -> Iterator[Problem]:
    if record.date is None:
        return
    if record.date > today:
        yield Problem(Fault.FUTURE_DATE, "date", values={"date": record.date})
    if record.date < EARLIEST_DATE:
        yield Problem(Fault.ANCIENT_DATE, "date", values={"year": record.date.year})


def _limits(record: GameRecord) -> Iterator[Problem]:
    for field, limit in MAX_LENGTHS.items():
        if len(getattr(record, field)) > limit:
            yield Problem(Fault.TOO_LONG, field, values={"limit": limit})
    for field, limit in MAX_COUNTS.items():
        if not 0 <= (getattr(record, field) or 0) <= limit:
            yield Problem(Fault.OUT_OF_RANGE, field, values={"limit": limit})


def _players(record: GameRecord) -> Iterator[Problem]:
    keys = [name_key(side.name) for side in record.sides]
    for seat, side in enumerate(record.sides):
        if not keys[seat]:
            yield Problem(Fault.NO_NAME, "name", seat)
        if len(side.name) > MAX_NAME_LENGTH:
            yield Problem(Fault.TOO_LONG, "name", seat, {"limit": MAX_NAME_LENGTH})
        for key, earlier in zip(keys, record.sides[:seat], strict=False):
            if (key and key == keys[seat]) or (earlier.me and side.me):
                yield Problem(Fault.SAME_PLAYER, "name", seat, {"name": earlier.name})
            if side.colour and side.colour == earlier.colour:
                yield Problem(Fault.SAME_COLOUR, "colour", seat)


def _result(record: GameRecord) -> Iterator[Problem]:
    first, second = record.sides
    if first.result.opposite is not second.result:
        yield Problem(Fault.RESULTS_DISAGREE, "result", 1)
    elif record.winner and record.ending.is_draw:
        yield Problem(Fault.WINNER_IN_DRAW, "ending", values={"ending": record.ending})
    elif not record.winner and record.ending.is_win:
        yield Problem(Fault.NO_WINNER, "ending", values={"ending": record.ending})


def _card_deck(record: GameRecord) -> Iterator[Problem]:
    of_a_party = (
        record.win_condition
        or record.flags_agreed
        or any(s.flags_taken is not None for s in record.sides)
    )
    if not record.rules.ruleset.is_card_deck:
        if of_a_party or record.house_rules & {*DECK_OPTIONS}:
            yield Problem(Fault.OPTION_NEEDS_DECK, "house_rules")
        return
    if not record.is_party and (of_a_party or HouseRule.PRIVATE_ATTACKS in record.house_rules):
        yield Problem(Fault.NEEDS_THREE_PLAYERS, "house_rules")
    if any(side.colour for side in record.sides):
        yield Problem(Fault.DECK_HAS_NO_COLOURS, "colour", 0)
    if record.house_rules - {*DECK_OPTIONS}:
        yield Problem(Fault.DECK_HAS_NO_HOUSE_RULES, "house_rules")
    if record.ending.needs_board:
        yield Problem(Fault.DECK_HAS_NO_IMMOBILIZATION, "ending")


def _edition(record: GameRecord) -> Iterator[Problem]:
    has_pieces = record.rules.ruleset.has_pieces
    if has_pieces and record.edition:
        yield Problem(Fault.EDITION_NEEDS_OTHER, "edition", values={"text": record.edition})
    if not has_pieces and (record.strikes or record.board):
        yield Problem(Fault.EDITION_HAS_NO_STRIKES, "strikes")


def _own_armies(record: GameRecord) -> Iterator[Problem]:
    for seat, side in enumerate(record.sides):
        if side.army is None:
            continue
        if record.rules.ruleset.is_card_deck:
            yield Problem(Fault.DECK_HAS_NO_ARMY, "army", seat)
        else:
            yield from army_problems(side.army, record.rules, seat)


def _setups(record: GameRecord) -> Iterator[Problem]:
    for seat, side in enumerate(record.sides):
        if side.setup is None:
            continue
        army = record.army_of(side)
        if army is None:
            yield Problem(Fault.SETUP_NEEDS_BOARD, "setup", seat)
        elif record.board:  # `completed` has dropped one that agrees with it
            yield Problem(Fault.SETUP_DISAGREES, "setup", seat)
        else:
            yield from setup_problems(side.setup, army, seat)


def count_problems(record: GameRecord, seat: int, lost: Losses) -> Iterator[Problem]:
    """The losses that this side's army cannot have had."""
    army = record.army_of(record.sides[seat])
    for rank, count in lost.items():
        limit = MAX_CARDS_OF_A_RANK if army is None else army.get(rank, 0)
        if count < 0:
            yield Problem(Fault.NEGATIVE_LOSS, "lost", seat, {"rank": rank, "count": count})
        elif not limit:
            values = {"rank": rank, "ruleset": record.ruleset}
            yield Problem(Fault.RANK_NOT_IN_ARMY, "lost", seat, values)
        elif count > limit:
            fault = Fault.TOO_MANY_CARDS if army is None else Fault.MORE_THAN_ARMY
            yield Problem(fault, "lost", seat, {"rank": rank, "count": count, "limit": limit})


def _flag(record: GameRecord, seat: int, lost: Losses) -> Iterator[Problem]:
    if lost.get(Rank.FLAG, 0) <= 0:
        return
    result = record.sides[seat].result
    values = {"rank": Rank.FLAG, "ending": record.ending}
    if result is Result.WIN:
        yield Problem(Fault.WINNER_LOST_FLAG, "lost", seat, values)
    elif result is Result.DRAW:
        yield Problem(Fault.FLAG_LOST_IN_DRAW, "lost", seat, values)
    elif record.ending not in (Ending.FLAG, Ending.UNKNOWN):
        yield Problem(Fault.FLAG_LOST_OTHER_ENDING, "lost", seat, values)


def _mobility(record: GameRecord, seat: int, lost: Losses) -> Iterator[Problem]:
    side = record.sides[seat]
    movable = record.rules.movable_left(lost, record.army_of(side))
    result = side.result
    if movable == 0 and result is Result.WIN:
        yield Problem(Fault.WINNER_CANNOT_MOVE, "lost", seat)
    could_not_move = (record.ending, result) in (
        (Ending.IMMOBILIZATION, Result.LOSS),
        (Ending.BOTH_IMMOBILE, Result.DRAW),
    )
    # With a move record there is no need to ask: replaying it shows whether the side was boxed in.
    if movable and could_not_move and not record.board:
        yield Problem(Fault.BOXED_IN, "lost", seat, {"count": movable})


def _moves(record: GameRecord) -> Iterator[Problem]:
    most_lost = max(sum((side.lost or {}).values()) for side in record.sides)
    if record.moves is not None and 0 <= record.moves < most_lost:
        values = {"moves": record.moves, "count": most_lost}
        yield Problem(Fault.TOO_FEW_MOVES, "moves", values=values)


def _strikes(record: GameRecord) -> Iterator[Problem]:
    if not record.strikes:
        return
    unrecorded = tuple(replace(side, lost=None) for side in record.sides)
    if problem := first_impossible(record.strikes, record.rules, record.armies):
        yield problem
    elif replace(record, sides=unrecorded).completed().sides != record.sides:
        yield Problem(Fault.STRIKES_DISAGREE, "strikes")
